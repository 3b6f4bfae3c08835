// Renders the table while the tablet is online. Every button is one that the server has offered.

import { cardGrid } from "../floorcall/cards.js";
import { buttonGroup, choiceButton, dialog, openDialog } from "../floorcall/dialogs.js";
import { h } from "../floorcall/dom.js";
import { titleOf } from "../floorcall/questions.js";
import { cardSelectionScreen } from "./card_selection.js";
import { felt } from "./felt.js";
import { tapsAt } from "./offered_taps.js";
import { actionButton, layout, undoButton } from "./controls.js";
import { oneTouchScreen } from "./one_touch_screen.js";
import { upCards } from "./optimistic.js";
import { saved, ui, gameContext, grayed, update } from "./store.js";
import { startTap, choiceId } from "./tap_flow.js";
import { t } from "../floorcall/i18n.js";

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
    touch: optimistic.running ? touchOnTheBoard : undefined,
    button: !pendingCount && straddleButton(),
  };
  // With `after`, the undo is refused if somebody else has changed the table since the dealer saw it.
  const undoTap = { label: t("Undo"), commands: [{ type: "undo_tap" }], after: table.seq };
  if (screen.undo?.floor) Object.assign(undoTap, { floor: true, consequence: screen.undo.label });
  const undo = undoButton(!pendingCount && screen.undo, () => startTap(undoTap));
  if (actions.some(({ name }) => name === "next_hand")) return oneTouchScreen(optimistic, undo, screen.prompt);

  if (screen.composes) return cardSelectionScreen(optimistic, undo, pendingCount > 0);

  const onCard = ui.picking && tapOnCard(ui.picking, optimistic);
  if (!onCard && !pendingCount) ui.picking = null;
  if (ui.picking) {
    return layout({
      optimistic,
      table: felt(optimistic, next),
      prompt: onCard?.label ?? screen.prompt,
      isWaiting: pendingCount > 0,
      main: cardPicker(optimistic, onCard, pendingCount > 0),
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
      ? cardGrid((card) => startTap(nextCard, { card }), { ...gameContext(), seen: grayed(optimistic.seen), disabled: !nextCard })
      : h(".actions", null, buttons),
    side: [undo, hasGrid && buttons],
  });
}

function touchOnTheBoard([code]) {
  const picked = ui.picking?.code === code;
  return { onclick: () => update({ picking: picked ? null : { place: "board", code } }), classes: { picked } };
}

/** Return the tap that a touch on this card has begun, if it is on offer. */
function tapOnCard({ place, seat, code }, { running, board }) {
  if (place !== "board") return tapsAt(place, seat)[0];
  return running && board.includes(code) && { label: t("Mend the board's card: touch the right one"), commands: [{ type: "replace_card", was: code }] };
}

/** Render the straddle in the middle, since a seat's menu is too slow for what happens on many hands. */
function straddleButton() {
  const taps = tapsAt("seat").filter(({ name }) => name === "straddle");
  if (!taps.length) return null;
  if (taps.length === 1) return actionButton({ ...taps[0], label: titleOf(taps[0]) }, false, () => startTap(taps[0]));
  taps.sort((a, b) => a.seat - b.seat);
  const seatButton = (tap) => choiceButton(`seat-${tap.seat}`, t("Seat {seat}", tap), () => startTap(tap));
  return actionButton(taps[0], false, () => openDialog(() => dialog(taps[0].label, buttonGroup(null, taps.map(seatButton)))));
}

/** Render the grid on which the dealer names the card that was touched at a seat or on the board. */
function cardPicker(optimistic, onCard, disabled) {
  const { place, position, code } = ui.picking;
  // A wrong card that is face up at another place was swapped with this one, and goes back the same way.
  const swappable = place === "down_card" ? [] : [...upCards(optimistic), ...optimistic.board].filter((other) => other !== code);
  const pick = (card) => {
    if (!swappable.includes(card)) return startTap(onCard, place === "card" ? { position, card } : { card });
    const [one, other] = [code, card].map(gameContext().game.cardName);
    return startTap({ label: t("Swap two cards"), commands: [{ type: "replace_card", was: code, card }], consequence: t("{one} and {other} change places.", { one, other }) });
  };
  return cardGrid(pick, { ...gameContext(), seen: grayed(optimistic.seen.filter((card) => !swappable.includes(card))), disabled });
}
