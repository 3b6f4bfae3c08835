// Holds and renders the cards and amounts that are read off the table, seat by seat.
//
// Its callers pass a `table` with the `game`, `deck` and `chip`, a `view()` of the table as the API gives it, and
// `send(commands, hand, onSilence)`, which resolves to an error message or to nothing.

import { cardGrid } from "./cards.js";
import { h } from "./dom.js";
import { choiceButton, closeDialog, dialog } from "./dialogs.js";
import { potName, runningHand } from "./hands.js";
import { alwaysHasBoard, mostBoardCards, mostSeatCards } from "./layouts.js";
import { renderQuestion } from "./questions.js";
import { update } from "./ui.js";
import { money, t } from "./i18n.js";

export const upCards = (seat) => seat.cards.filter((code) => code !== "??");

/** A draft's `active` is this, a seat's number, or null. */
export const BOARD = "board";

/** Return the board or the seat that was touched last. */
export const activeOf = (draft) => (draft.active === BOARD ? draft.board : draft.seats.get(draft.active));

const drafts = new Map();

/** Return the draft of this name. It outlasts Cancel and a refusal, until the table's next entry. */
export function draftFor(name, view, make) {
  const moment = `${view.id} ${view.seq}`;
  if (drafts.get(name)?.moment !== moment) drafts.set(name, { moment, seats: new Map(), board: { cards: [] }, active: null, ...make() });
  return Object.assign(drafts.get(name), { asking: null, error: null, isSending: false });
}

/** Return the seats of the running hand. Between hands, the cards may be the next hand's or the last summary's. */
function seatsInPlay({ hand, seats }) {
  if (runningHand({ hand })) return hand.live;
  const sittingIn = seats.filter(({ sitting_out }) => !sitting_out).map(({ seat }) => seat);
  return [...new Set([...sittingIn, ...(hand?.summary ? hand.live : [])])].sort((a, b) => a - b);
}

/** Render small cards, which can go inside a button. */
export function smallCards({ game }, { cards = [], wild } = {}) {
  return h("span.entered", null, cards.map((code) => game.card(code, { tag: "span", note: "", classes: { wild: code === "Jk" && wild } })));
}

/**
 * Render a button for each seat and for any board, with what has been entered for it. `captionOf(seat, number)` and
 * `boardCaption` add a line.
 */
export function seatButtons(draft, table, newSeat, captionOf, boardCaption) {
  const { layouts } = table.view();
  const entryButton = (name, key, title, entry, caption) => {
    const onclick = () => {
      if (!entry) draft.seats.set(key, newSeat());
      draft.active = key;
      draft.onChange();
    };
    return choiceButton(name, [title, smallCards(table, entry), h("small", null, caption)], onclick, { chosen: draft.active === key });
  };
  const button = (number) => {
    const seat = draft.seats.get(number);
    return entryButton(`seat-${number}`, number, t("Seat {seat}", { seat: number }), seat, seat && captionOf(seat, number));
  };
  const seats = seatsInPlay(table.view()).map(button);
  const board = (title) => entryButton("board", BOARD, title, draft.board, boardCaption);
  const buttons = alwaysHasBoard(layouts) ? [board(t("Board")), seats] : [seats, mostBoardCards(layouts) > 0 && board(t("Community card"))];
  return h(".entry-seats", { class: { wide: mostSeatCards(layouts) > 5 } }, buttons);
}

/** Render the grid that gives a seat or the board its cards. Touching one of its cards again takes it away. */
export function entryGrid(draft, table, entry) {
  const most = (entry === draft.board ? mostBoardCards : mostSeatCards)(table.view().layouts);
  const pick = (code, wild) => {
    const turnsTheJoker = code === "Jk" && entry.wild !== wild;
    const shown = entry.cards.length < most ? -1 : entry.cards.indexOf("??"); // a whole hand can only show a down card
    if (code === "Jk") entry.wild = wild;
    if (entry.cards.includes(code)) entry.cards = entry.cards.filter((other) => other !== code || turnsTheJoker);
    else if (upCards(entry).length < most) entry.cards = [...entry.cards.filter((_, at) => at !== shown), code];
    draft.onChange();
  };
  const seen = [draft.board, ...draft.seats.values()].filter((other) => other !== entry).flatMap(upCards);
  return cardGrid(pick, { ...table, seen, picked: entry?.cards, disabled: !entry, joker: { wild: entry?.wild } });
}

/** Put a question in the place of the cards, and pass its answer on. */
export function ask(draft, table, question, onAnswer) {
  draft.asking = renderQuestion({ ...table, field: "answer", ...question }, ({ answer }) => {
    draft.asking = null;
    onAnswer(answer);
    draft.onChange();
  });
  update();
}

/** Render a button that shows an amount, and asks for it when it is touched. */
export function amountButton(draft, table, { name, label, cents, set }) {
  const onclick = () => ask(draft, table, { kind: "amount", title: label, without: t("Nothing") }, (answer) => set(answer ?? 0));
  return choiceButton(name, [label, cents > 0 && ` ${money(cents)}`], onclick, { chosen: cents > 0 });
}

/** Render a button that removes each of the draft's side `pots`, and one that adds another among these `seats`. */
export function sidePotButtons(draft, table, seats, onAdded = () => {}) {
  const remove = (index) => () => (draft.pots.splice(index, 1), draft.onChange());
  const button = (pot, index) => choiceButton(`side_pot-${index}`, [`${potName(index + 1)} ${money(pot.amount)}`, h("small", null, t("Touch to remove"))], remove(index), { chosen: true });
  const who = { kind: "seats", title: t("Who is in this side pot?"), seats, least: 1 };
  const add = (pot) => (draft.pots.push(pot), onAdded(pot));
  const askForOne = () => ask(draft, table, { kind: "amount", title: t("Add a side pot") }, (amount) => ask(draft, table, who, (chosen) => add({ amount, seats: chosen })));
  return [...draft.pots.map(button), choiceButton("side_pot", t("Add a side pot"), askForOne)];
}

export async function submit(draft, table, commands, hand) {
  Object.assign(draft, { error: null, isSending: true });
  update();
  const onSilence = () => ((draft.error = t("No answer from the server yet. The tablet keeps trying.")), update());
  Object.assign(draft, { error: await table.send(commands, hand, onSilence), isSending: false });
  return draft.error ? update() : closeDialog();
}

export function entryDialog(title, draft, body) {
  const back = () => ((draft.asking = null), update());
  if (draft.asking) return dialog(title, draft.asking(), { onClose: back, closeLabel: t("Back"), tall: true });
  return dialog(title, body(), { closeLabel: t("Close"), tall: true });
}

export const errorOf = (draft) => draft.error && h("p.consequence.bad", { role: "alert" }, draft.error);
