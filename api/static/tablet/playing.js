// The table with its referee: every button here is one that the server offered.

import { cardGrid } from "./cards.js";
import { h } from "./dom.js";
import { felt } from "./felt.js";
import { taps } from "./menus.js";
import { button, layout, undoButton } from "./pad.js";
import { kept, now, show } from "./store.js";
import { begin } from "./tapping.js";
import { money, t } from "./words.js";

const DOUBLE_TOUCH_MS = 1000;

export function playing(sight) {
  const { screen, table } = kept.state;
  const waiting = kept.queue.length;
  // The order of a deal is known ahead, so its cards need not wait for the server.
  const nextCard = kept.queue.every((tap) => tap.grid) ? taps("grid")[waiting] : undefined;
  const actions = taps("pad");
  const next = {
    seat: nextCard?.seat ?? (waiting ? null : screen.to_act),
    down: nextCard?.down ?? ((!waiting && actions[0]?.down) || []),
  };
  const undo = undoButton(screen.undo, table.seq);
  const big = actions.find(({ name }) => name === "next_hand");
  if (big) return summaryTable(sight, big, undo);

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
      main: cardGrid(pick, { seen, disabled: waiting > 0 }),
      side: h("button", { onclick: () => show({ picking: null }), "data-tap": "close" }, t("Cancel")),
    });
  }
  const buttons = actions.map((tap) => button(tap, waiting > 0));
  const hasGrid = taps("grid").length > 0;
  return layout({
    sight,
    table: felt(sight, next),
    prompt: nextCard?.label ?? screen.prompt,
    isWaiting: waiting > 0 && !nextCard,
    main: hasGrid
      ? cardGrid((card) => begin(nextCard, { card }), { seen, disabled: !nextCard })
      : h(".actions", null, buttons),
    side: [undo, hasGrid && buttons],
  });
}

export function summaryTable(sight, nextHand, undo, prompt = kept.state.screen.prompt) {
  const latest = kept.state.table.hand;
  const number = (latest?.number ?? 0) + sight.summaries;
  const collection = !sight.summaries && latest?.house > 0 && t("collection {amount}", { amount: money(latest.house) });
  const told = number > 0 && [t("Last: hand {number}", { number }), collection].filter(Boolean).join(" · ");
  const onclick = () => {
    now.resting = true;
    setTimeout(() => show({ resting: false }), DOUBLE_TOUCH_MS);
    begin(nextHand);
  };
  const big = h("button.go.huge", { onclick, disabled: now.resting, "data-tap": "next_hand" }, nextHand.label, h("small", null, told));
  const bare = { ...sight, hand: null };
  return layout({ sight, table: felt(bare, { down: [] }, big, true), prompt, side: undo });
}
