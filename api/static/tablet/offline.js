// The table with no referee: a seat, then an action or a card. The server decides later.

import { cardGrid } from "./cards.js";
import { h } from "./dom.js";
import { felt } from "./felt.js";
import { openSeat, plainTaps } from "./menus.js";
import { button, layout, undoButton } from "./pad.js";
import { summaryTable } from "./playing.js";
import { has } from "./queue.js";
import { kept, now } from "./store.js";
import { begin } from "./tapping.js";
import { t } from "./words.js";

export function offline(sight) {
  const { screen } = kept.state;
  const latest = kept.queue.at(-1);
  const canUndo = latest ? latest.ofHand || has(latest)("next_hand") : screen.undo && !screen.undo.floor;
  const undo = undoButton(canUndo && { label: null }, null);
  if (!sight.running) {
    const nextHand = { label: t("Next hand"), commands: [{ type: "next_hand" }] };
    return summaryTable(sight, nextHand, undo, t("Touch once for each hand"));
  }
  const seat = now.picking?.seat;
  // Only the referee knows which cards an undo has freed.
  const isSure = sight.hand && !kept.queue.some((tap) => has(tap)("undo_tap"));
  const seen = [...(isSure ? screen.seen : []), ...[...sight.cards.values()].flat()];
  const [card] = plainTaps("grid", seat);
  const actions = plainTaps("seat", seat).map((tap) => button(tap, !seat));
  const more = h("button", { onclick: () => openSeat(seat), disabled: !seat, "data-tap": "seating" }, t("Seat and chips"));
  return layout({
    sight,
    table: felt(sight, { down: [] }, h(".actions.plain", null, actions, more)),
    prompt: seat ? t("Seat {seat}: touch its action or its card", { seat }) : t("Touch a seat. Down cards need no touch."),
    main: cardGrid((code) => begin({ ...card, asks: [] }, { card: code }), { seen, disabled: !seat }),
    side: [undo, plainTaps("hand").map((tap) => button(tap, false))],
  });
}
