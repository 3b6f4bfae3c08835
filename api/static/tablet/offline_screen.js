// Renders the table while the tablet is offline. The dealer touches a seat and then an action or a card, and the server
// checks the taps later.

import { cardGrid } from "../floorcall/cards.js";
import { h } from "../floorcall/dom.js";
import { calledOff, felt } from "./felt.js";
import { menuButton, openSeatMenu } from "./menus.js";
import { offlineTaps } from "./offered_taps.js";
import { summaryTap } from "./summary_taps.js";
import { actionButton, layout, undoButton } from "./controls.js";
import { oneTouchScreen } from "./one_touch_screen.js";
import { upCards } from "./optimistic.js";
import { undoOffline, undoableTap } from "./queue.js";
import { saved, ui, gameContext, grayed } from "./store.js";
import { commandType, tapInWords } from "./taps.js";
import { startTap } from "./tap_flow.js";
import { t } from "../floorcall/i18n.js";

export function offlineScreen(optimistic) {
  const latest = undoableTap();
  const givesAStackAway = latest?.body.commands[0].stack;
  const undo = undoButton(latest && { label: tapInWords(latest), discreet_label: givesAStackAway && latest.label }, undoOffline);
  if (optimistic.running) return handScreen(optimistic, undo);
  if (saved.state.table.recording === "summary") return oneTouchScreen(optimistic, undo, t("Touch the seat that won"));
  const start = actionButton({ name: "start_hand", label: t("Next hand"), commands: [{ type: "start_hand" }] }, false);
  const main = h(".actions", null, start);
  return layout({ optimistic, table: felt(optimistic, { down: [] }, optimistic.isMisdeal ? calledOff({ phase: "misdeal" }) : []), prompt: t("Ready for the next hand"), main, side: [undo, menuButton(summaryTap(optimistic))] });
}

function handScreen(optimistic, undo) {
  const seat = ui.picking?.seat;
  const [card] = offlineTaps("grid", seat);
  const corrections = offlineTaps("card").map((tap) => correction(tap, optimistic, seat));
  const actions = [...offlineTaps("seat", seat), ...corrections].map((tap) => actionButton(tap, !seat));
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
    main: cardGrid((code) => startTap({ ...card, asks: [] }, { card: code }), { ...gameContext(), seen: seenCards(optimistic), disabled: !seat }),
    side: [undo, handButtons],
  });
}

// Only the server knows which cards an undo has freed.
const seenCards = ({ seen }) => (saved.queue.some((tap) => commandType(tap) === "undo_tap") ? [] : grayed(seen));

/** Fill in the tap that corrects a card with the question of which of the seat's up cards is wrong. */
function correction(tap, optimistic, seat) {
  const choices = upCards(optimistic, seat).map((was) => ({ label: gameContext().game.cardName(was), set: { was } }));
  return { ...tap, asks: [{ kind: "choice", title: t("Which card is wrong?"), choices }, ...tap.asks.map((ask) => ({ ...ask, seen: [] }))] };
}
