// Renders the table while the tablet is offline. The dealer touches a seat and then an action or a card, and the server
// checks the taps later.

import { cardGrid } from "../floorcall/cards.js";
import { h } from "../floorcall/dom.js";
import { felt } from "./felt.js";
import { openSeatMenu, offlineTaps } from "./menus.js";
import { actionButton, layout, undoButton } from "./controls.js";
import { summaryScreen } from "./online_screen.js";
import { undoOffline, undoableTap } from "./queue.js";
import { saved, ui, gameContext } from "./store.js";
import { commandType } from "./unapplied.js";
import { startTap } from "./tap_flow.js";
import { t } from "../floorcall/i18n.js";

export function offlineScreen(optimistic) {
  const { screen } = saved.state;
  const latest = undoableTap();
  const [entered] = latest?.body.commands ?? [];
  const undo = undoButton(latest && { label: latest.label, seat: entered.seat, card: entered.card }, undoOffline);
  if (!optimistic.running) {
    const nextHand = { label: t("Next hand"), commands: [{ type: "next_hand" }] };
    return summaryScreen(optimistic, nextHand, undo, t("Touch once for each hand"));
  }
  const seat = ui.picking?.seat;
  // Only the server knows which cards an undo has freed.
  const isSure = optimistic.hand && !saved.queue.some((tap) => commandType(tap) === "undo_tap");
  const seen = [...(isSure ? screen.seen : []), ...[...optimistic.cards.values()].flat()];
  const [card] = offlineTaps("grid", seat);
  const actions = offlineTaps("seat", seat).map((tap) => actionButton(tap, !seat));
  const more = h("button", { onclick: () => openSeatMenu(seat), disabled: !seat, "data-tap": "seating" }, t("Seat and chips"));
  const handButtons = offlineTaps("hand").map((tap) => actionButton(tap, false));
  if (!card) {
    const prompt = seat ? t("Seat {seat}: touch its move", { seat }) : t("Touch a seat, then its move");
    const main = h(".actions.plain", null, actions, handButtons, more);
    return layout({ optimistic, table: felt(optimistic, { down: [] }, []), prompt, main, side: undo });
  }
  return layout({
    optimistic,
    table: felt(optimistic, { down: [] }, h(".actions.plain", null, actions, more)),
    prompt: seat ? t("Seat {seat}: touch its action or its card", { seat }) : t("Touch a seat. Down cards need no touch."),
    main: cardGrid((code) => startTap({ ...card, asks: [] }, { card: code }), { ...gameContext(), seen, disabled: !seat }),
    side: [undo, handButtons],
  });
}
