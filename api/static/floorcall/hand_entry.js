// Holds and renders the cards and amounts that are read off the table, seat by seat.
//
// Its callers pass a `table` with the `game`, `deck` and `chip`, a `view()` of the table as the API gives it, and
// `send(commands, hand, onSilence)`, which resolves to an error message or to nothing.

import { cardGrid } from "./cards.js";
import { h } from "./dom.js";
import { choiceButton, closeDialog, dialog } from "./dialogs.js";
import { runningHand } from "./hands.js";
import { renderQuestion } from "./questions.js";
import { update } from "./ui.js";
import { money, t } from "./i18n.js";

export const upCards = (seat) => seat.cards.filter((code) => code !== "??");

const drafts = new Map();

/** Return the draft of this name. It outlasts Cancel and a refusal, until the table's next entry. */
export function draftFor(name, view, make) {
  const moment = `${view.id} ${view.seq}`;
  if (drafts.get(name)?.moment !== moment) drafts.set(name, { moment, seats: new Map(), active: null, ...make() });
  return Object.assign(drafts.get(name), { asking: null, error: null, isSending: false });
}

/** Return the seats of the running hand. Between hands, the cards may be the next hand's or the last summary's. */
function seatsInPlay({ hand, seats }) {
  if (runningHand({ hand })) return hand.live;
  const sittingIn = seats.filter(({ sitting_out }) => !sitting_out).map(({ seat }) => seat);
  return [...new Set([...sittingIn, ...(hand?.summary ? hand.live : [])])].sort((a, b) => a - b);
}

/** Render a button for each seat, with what has been entered for it. `captionOf(seat, number)` adds a line. */
export function seatButtons(draft, table, newSeat, captionOf) {
  const button = (number) => {
    const seat = draft.seats.get(number);
    const onclick = () => {
      if (!seat) draft.seats.set(number, newSeat());
      draft.active = number;
      draft.onChange();
    };
    const cards = seat?.cards.map((code) => table.game.card(code, { tag: "span", note: "", classes: { wild: code === "Jk" && seat.wild } }));
    const classes = { chosen: draft.active === number };
    return choiceButton(`seat-${number}`, [t("Seat {seat}", { seat: number }), h("span.entered", null, cards), h("small", null, seat && captionOf(seat, number))], onclick, classes);
  };
  return h(".entry-seats", null, seatsInPlay(table.view()).map(button));
}

/** Render the grid that gives the active seat its cards. Touching one of its cards again takes it away. */
export function entryGrid(draft, table) {
  const seat = draft.seats.get(draft.active);
  const most = table.view().cards_in_a_hand;
  const pick = (code, wild) => {
    const turnsTheJoker = code === "Jk" && seat.wild !== wild;
    if (code === "Jk") seat.wild = wild;
    if (seat.cards.includes(code)) seat.cards = seat.cards.filter((other) => other !== code || turnsTheJoker);
    else if (upCards(seat).length < most) seat.cards = [...(seat.cards.length < most ? seat.cards : upCards(seat)), code];
    draft.onChange();
  };
  const seen = [...draft.seats.values()].filter((other) => other !== seat).flatMap(upCards);
  return cardGrid(pick, { ...table, seen, picked: seat?.cards, disabled: !seat, joker: { wild: seat?.wild } });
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
