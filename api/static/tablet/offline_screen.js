// Renders the table while the tablet is offline. The dealer touches a seat and then an action or a card, and the server
// checks the taps later.

import { boardCards, cardGrid } from "../floorcall/cards.js";
import { h } from "../floorcall/dom.js";
import { alwaysHasBoard, mostBoardCards, mostSeatCards, mostUpCards } from "../floorcall/layouts.js";
import { calledOff, felt } from "./felt.js";
import { menuButton, openSeatMenu } from "./menus.js";
import { offlineBoardTap, offlineTaps } from "./offered_taps.js";
import { summaryTap } from "./summary_taps.js";
import { actionButton, layout, undoButton } from "./controls.js";
import { oneTouchScreen } from "./one_touch_screen.js";
import { optimisticTable, upCards } from "./optimistic.js";
import { undoOffline, undoableTap } from "./queue.js";
import { saved, ui, gameContext, grayed, layouts, update } from "./store.js";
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
  const hasBoard = alwaysHasBoard(layouts()) || optimistic.board.length > 0;
  const isBoardOpen = hasBoard && optimistic.board.length < mostBoardCards(layouts());
  const toTheBoard = hasBoard && h("button.action", { onclick: () => update({ picking: null }), "data-tap": "board" }, t("Board"));
  const middle = hasBoard && !seat ? boardCards(optimistic.board, touchOnTheBoard) : h(".actions.plain", null, actions, toTheBoard, more);
  const withoutASeat = isBoardOpen ? t("Touch a seat, or a card for the board.") : t("Touch a seat. Down cards need no touch.");
  const pick = (code) => (seat ? giveCard(card, code) : startTap({ ...offlineBoardTap(), asks: [] }, { card: code }));
  return layout({
    optimistic,
    table: felt(optimistic, { down: [] }, middle),
    prompt: seat ? t("Seat {seat}: touch its action or its card", { seat }) : withoutASeat,
    main: cardGrid(pick, { ...gameContext(), seen: seenCards(optimistic), disabled: !seat && !isBoardOpen }),
    side: [undo, handButtons],
  });
}

/** Record a seat's card. A seat that has begun to show its down cards stays picked for the rest of them. */
function giveCard(tap, card) {
  startTap({ ...tap, asks: [] }, { card });
  const count = upCards(optimisticTable(), tap.seat).length;
  if (count > mostUpCards(layouts()) && count < mostSeatCards(layouts())) update({ picking: { seat: tap.seat } });
}

function touchOnTheBoard([was]) {
  const [tap] = offlineTaps("card");
  return { onclick: () => startTap({ ...tap, asks: anyCard(tap) }, { was }) };
}

const anyCard = ({ asks }) => asks.map((ask) => ({ ...ask, seen: [] }));

// Only the server knows which cards an undo has freed.
const seenCards = ({ seen }) => (saved.queue.some((tap) => commandType(tap) === "undo_tap") ? [] : grayed(seen));

/** Fill in the tap that corrects a card with the question of which of the seat's up cards is wrong. */
function correction(tap, optimistic, seat) {
  const choices = upCards(optimistic, seat).map((was) => ({ label: gameContext().game.cardName(was), set: { was } }));
  return { ...tap, asks: [{ kind: "choice", title: t("Which card is wrong?"), choices }, ...anyCard(tap)] };
}
