// The table with its referee: every button here is one that the server offered.

import { cardGrid } from "../floorcall/cards.js";
import { h } from "../floorcall/dom.js";
import { composing } from "./composing.js";
import { felt } from "./felt.js";
import { taps } from "./menus.js";
import { button, layout, once, undoButton } from "./pad.js";
import { kept, now, pack, show } from "./store.js";
import { begin, choiceOf } from "./tapping.js";
import { money, t } from "../floorcall/words.js";

const DOUBLE_TOUCH_MS = 1000;

export function playing(sight) {
  const { screen, table } = kept.state;
  const inFlight = kept.queue.filter((tap) => !tap.path);
  const waiting = inFlight.length;
  // The order of a deal and the next turns are known ahead, so they need not wait for the server.
  const nextCard = inFlight.every((tap) => tap.grid) ? taps("grid")[waiting] : undefined;
  const ahead = inFlight.reduce((step, { choice }) => step?.taps.find((tap) => choiceOf(tap) === choice)?.then, screen);
  const actions = (ahead ?? screen).taps.filter(({ place }) => place === "pad");
  const next = {
    seat: nextCard?.seat ?? ahead?.to_act,
    down: nextCard?.down ?? ((!waiting && actions[0]?.down) || []),
  };
  // `after` makes sure that it takes back what the dealer saw, and not what somebody did since.
  const undoTap = { label: t("Undo"), commands: [{ type: "undo_tap" }], after: table.seq };
  if (screen.undo?.floor) Object.assign(undoTap, { floor: true, consequence: screen.undo.label });
  const undo = undoButton(!waiting && screen.undo, () => begin(undoTap));
  const big = actions.find(({ name }) => name === "next_hand");
  if (big) return summaryTable(sight, big, undo);

  if (screen.composes) return composing(sight, undo, waiting > 0);

  const seen = [...screen.seen, ...[...sight.cards.values()].flat()];
  const [onCard] = now.picking ? taps(now.picking.place, now.picking.seat) : [];
  if (!onCard && !waiting) now.picking = null;
  if (now.picking) {
    const { place, position } = now.picking;
    const pick = (card) => begin(onCard, place === "card" ? { position, card } : { card });
    return layout({
      sight,
      table: felt(sight, next),
      prompt: onCard?.label ?? screen.prompt,
      isWaiting: waiting > 0,
      main: cardGrid(pick, { ...pack(), seen, disabled: waiting > 0 }),
      side: h("button", { onclick: () => show({ picking: null }), "data-tap": "close" }, t("Cancel")),
    });
  }
  const buttons = actions.map((tap) => button(tap, !ahead));
  const hasGrid = taps("grid").length > 0;
  return layout({
    sight,
    table: felt(sight, next),
    prompt: nextCard?.label ?? (ahead ?? screen).prompt,
    isWaiting: !ahead && !nextCard,
    main: hasGrid
      ? cardGrid((card) => begin(nextCard, { card }), { ...pack(), seen, disabled: !nextCard })
      : h(".actions", null, buttons),
    side: [undo, hasGrid && buttons],
  });
}

export function summaryTable(sight, nextHand, undo, prompt = kept.state.screen.prompt) {
  const latest = kept.state.table.hand;
  const number = (latest?.number ?? 0) + sight.summaries;
  const collection = !sight.summaries && latest?.house > 0 && t("collection {amount}", { amount: money(latest.house) });
  const told = number > 0 && [t("Last: hand {number}", { number }), collection].filter(Boolean).join(" · ");
  const big = h("button.go.huge", once("next_hand", DOUBLE_TOUCH_MS, () => begin(nextHand)), nextHand.label, h("small", null, told));
  const bare = { ...sight, hand: null };
  return layout({ sight, table: felt(bare, { down: [] }, big, true), prompt, side: undo });
}
