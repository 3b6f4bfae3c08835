// The table with no referee: a seat, then an action or a card. The server decides later.

import { cardGrid } from "../floorcall/cards.js";
import { h } from "../floorcall/dom.js";
import { felt } from "./felt.js";
import { openSeat, plainTaps } from "./menus.js";
import { button, layout, undoButton } from "./pad.js";
import { summaryTable } from "./playing.js";
import { undoOffline, undoable } from "./queue.js";
import { kept, now, pack } from "./store.js";
import { kind } from "./unapplied.js";
import { begin } from "./tapping.js";
import { t } from "../floorcall/words.js";

export function offline(sight) {
  const { screen } = kept.state;
  const latest = undoable();
  const [entered] = latest?.body.commands ?? [];
  const undo = undoButton(latest && { label: latest.label, seat: entered.seat, card: entered.card }, undoOffline);
  if (!sight.running) {
    const nextHand = { label: t("Next hand"), commands: [{ type: "next_hand" }] };
    return summaryTable(sight, nextHand, undo, t("Touch once for each hand"));
  }
  const seat = now.picking?.seat;
  // Only the referee knows which cards an undo has freed.
  const isSure = sight.hand && !kept.queue.some((tap) => kind(tap) === "undo_tap");
  const seen = [...(isSure ? screen.seen : []), ...[...sight.cards.values()].flat()];
  const [card] = plainTaps("grid", seat);
  const actions = plainTaps("seat", seat).map((tap) => button(tap, !seat));
  const more = h("button", { onclick: () => openSeat(seat), disabled: !seat, "data-tap": "seating" }, t("Seat and chips"));
  const ofTheHand = plainTaps("hand").map((tap) => button(tap, false));
  if (!card) {
    const prompt = seat ? t("Seat {seat}: touch its move", { seat }) : t("Touch a seat, then its move");
    const main = h(".actions.plain", null, actions, ofTheHand, more);
    return layout({ sight, table: felt(sight, { down: [] }, []), prompt, main, side: undo });
  }
  return layout({
    sight,
    table: felt(sight, { down: [] }, h(".actions.plain", null, actions, more)),
    prompt: seat ? t("Seat {seat}: touch its action or its card", { seat }) : t("Touch a seat. Down cards need no touch."),
    main: cardGrid((code) => begin({ ...card, asks: [] }, { card: code }), { ...pack(), seen, disabled: !seat }),
    side: [undo, ofTheHand],
  });
}
