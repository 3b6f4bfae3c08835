// Renders the table while the tablet is online. Every button is one that the server has offered.

import { cardGrid } from "../floorcall/cards.js";
import { h } from "../floorcall/dom.js";
import { cardSelectionScreen } from "./card_selection.js";
import { felt } from "./felt.js";
import { tapsAt } from "./menus.js";
import { actionButton, layout, debounced, undoButton } from "./controls.js";
import { saved, ui, gameContext, update } from "./store.js";
import { startTap, choiceId } from "./tap_flow.js";
import { money, t } from "../floorcall/i18n.js";

const DOUBLE_TOUCH_MS = 1000;

export function onlineScreen(optimistic) {
  const { screen, table } = saved.state;
  const inFlight = saved.queue.filter((tap) => !tap.path);
  const pendingCount = inFlight.length;
  // The server sends the order of the deal and the next turns in advance, so the dealer need not wait for each answer.
  const nextCard = inFlight.every((tap) => tap.grid) ? tapsAt("grid")[pendingCount] : undefined;
  const predicted = inFlight.reduce((step, { choice }) => step?.taps.find((tap) => choiceId(tap) === choice)?.then, screen);
  const actions = (predicted ?? screen).taps.filter(({ place }) => place === "pad");
  const next = {
    seat: nextCard?.seat ?? predicted?.to_act,
    down: nextCard?.down ?? ((!pendingCount && actions[0]?.down) || []),
  };
  // With `after`, the undo is refused if somebody else has changed the table since the dealer saw it.
  const undoTap = { label: t("Undo"), commands: [{ type: "undo_tap" }], after: table.seq };
  if (screen.undo?.floor) Object.assign(undoTap, { floor: true, consequence: screen.undo.label });
  const undo = undoButton(!pendingCount && screen.undo, () => startTap(undoTap));
  const nextHandControl = actions.find(({ name }) => name === "next_hand");
  if (nextHandControl) return summaryScreen(optimistic, nextHandControl, undo);

  if (screen.composes) return cardSelectionScreen(optimistic, undo, pendingCount > 0);

  const seen = [...screen.seen, ...[...optimistic.cards.values()].flat()];
  const [onCard] = ui.picking ? tapsAt(ui.picking.place, ui.picking.seat) : [];
  if (!onCard && !pendingCount) ui.picking = null;
  if (ui.picking) {
    const { place, position } = ui.picking;
    const pick = (card) => startTap(onCard, place === "card" ? { position, card } : { card });
    return layout({
      optimistic,
      table: felt(optimistic, next),
      prompt: onCard?.label ?? screen.prompt,
      isWaiting: pendingCount > 0,
      main: cardGrid(pick, { ...gameContext(), seen, disabled: pendingCount > 0 }),
      side: h("button", { onclick: () => update({ picking: null }), "data-tap": "close" }, t("Cancel")),
    });
  }
  const buttons = actions.map((tap) => actionButton(tap, !predicted));
  const hasGrid = tapsAt("grid").length > 0;
  return layout({
    optimistic,
    table: felt(optimistic, next),
    prompt: nextCard?.label ?? (predicted ?? screen).prompt,
    isWaiting: !predicted && !nextCard,
    main: hasGrid
      ? cardGrid((card) => startTap(nextCard, { card }), { ...gameContext(), seen, disabled: !nextCard })
      : h(".actions", null, buttons),
    side: [undo, hasGrid && buttons],
  });
}

/** Render the screen of a table that logs one touch for each hand. */
export function summaryScreen(optimistic, nextHand, undo, prompt = saved.state.screen.prompt) {
  const latest = saved.state.table.hand;
  const number = (latest?.number ?? 0) + optimistic.summaries;
  const collection = !optimistic.summaries && latest?.house > 0 && t("collection {amount}", { amount: money(latest.house) });
  const caption = number > 0 && [t("Last: hand {number}", { number }), collection].filter(Boolean).join(" · ");
  const [full, modified] = saved.state.screen.drops ?? [];
  // Both buttons share one debounce, so that a double touch cannot record the hand as each.
  const button = (name, label, commands, ...lines) =>
    h("button.huge", { ...debounced("next_hand", DOUBLE_TOUCH_MS, () => startTap({ ...nextHand, label, commands })), "data-tap": name, class: { go: name === "next_hand" } }, label, lines);
  const drop = (amounts) => amounts && h("strong", null, t("Drop {amounts}", { amounts }));
  const nextHandControl = modified
    ? h(
        ".drops",
        null,
        button("next_hand", t("Full"), nextHand.commands, drop(full)),
        button("modified", t("Modified"), [{ type: "next_hand", reduced: true }], drop(modified)),
        h("small", null, caption),
      )
    : button("next_hand", nextHand.label, nextHand.commands, drop(full), h("small", null, caption));
  const bare = { ...optimistic, hand: null };
  return layout({ optimistic, table: felt(bare, { down: [] }, nextHandControl, true), prompt, side: undo });
}
