// Reads a showdown that nobody logged: takes the contested hands, shows who wins and why, and keeps that with the hand.
//
// Besides what hand_entry.js needs, `table.read(body)` sends a showdown to the server.

import { h } from "./dom.js";
import { buttonGroup, choiceButton, openDialog } from "./dialogs.js";
import { BOARD, activeOf, amountButton, draftFor, entryDialog, entryGrid, errorOf, seatButtons, sidePotButtons, smallCards, submit } from "./hand_entry.js";
import { halvesInWords, potName, runningHand, sharesInWords } from "./hands.js";
import { sentenceOf } from "./http.js";
import { alwaysHasBoard, showdownLayout } from "./layouts.js";
import { update } from "./ui.js";
import { money, t } from "./i18n.js";

const LONG_VERDICT = 80; // characters

export function openShowdown(table) {
  const view = table.view();
  const board = runningHand(view)?.board ?? [];
  const active = alwaysHasBoard(view.layouts) ? BOARD : null;
  const draft = draftFor("showdown", view, () => ({ board: { cards: board }, active, pot: 0, pots: [], reading: null, isEditing: true }));
  draft.onChange = () => read(draft, table);
  openDialog(() => entryDialog(t("Read this showdown"), draft, () => body(draft, table)));
}

function entered(draft) {
  const hands = [...draft.seats].filter(([, { cards }]) => cards.length).map(([seat, hand]) => ({ seat, ...hand, wild: hand.wild && hand.cards.includes("Jk") }));
  return { hands, board: draft.board.cards, pots: draft.pot || draft.pots.length ? [{ amount: draft.pot }, ...draft.pots] : [] };
}

/** Ask the server as soon as the board and two or more hands are whole, and none is half entered. */
async function read(draft, table) {
  const { game, rules, button, layouts } = table.view();
  const showdown = (draft.asked = entered(draft));
  const due = showdownLayout(layouts, showdown.board.length);
  const isWhole = showdown.board.length === due.board && showdown.hands.length > 1 && showdown.hands.every(({ cards }) => cards.length === due.cards);
  Object.assign(draft, { reading: null, error: null, isEditing: !isWhole || !activeOf(draft).cards.length });
  update();
  if (!isWhole) return;
  const answer = await table.read({ game, rules, button: runningHand(table.view())?.button ?? button, ...showdown });
  if (draft.asked !== showdown) return;
  if (answer?.status === 200) draft.reading = answer.body;
  else draft.error = answer ? sentenceOf(answer.body) : t("No answer from the server. Touch a seat to try again.");
  update();
}

function body(draft, table) {
  const { reading, active } = draft;
  const seat = draft.seats.get(active);
  const caption = ({ bet }, number) => [reading?.hands[number]?.name, bet > 0 && money(bet)].filter(Boolean).join(" · ");
  const contested = entered(draft).hands.map((hand) => hand.seat).sort((a, b) => a - b);
  const amounts = [
    amountButton(draft, table, { name: "pot", label: t("Pot in the middle"), cents: draft.pot, set: (cents) => (draft.pot = cents) }),
    seat && amountButton(draft, table, { name: "bet", label: t("Seat {seat}'s bet or all-in", { seat: active }), cents: seat.bet, set: (cents) => (seat.bet = cents) }),
    ...sidePotButtons(draft, table, contested),
    choiceButton("change_cards", seat ? t("Change seat {seat}'s cards", { seat: active }) : t("Change the board"), () => ((draft.isEditing = true), update())),
  ];
  return [
    seatButtons(draft, table, () => ({ cards: [], wild: false, bet: 0 }), caption),
    errorOf(draft),
    draft.isEditing
      ? [h("h3", null, instruction(draft, table.view())), entryGrid(draft, table, activeOf(draft))]
      : [reading && answer(reading, table.view(), cardsThatPlay(draft, table)), h(".amounts", null, buttonGroup(null, amounts)), reading && buttonGroup(null, waysToKeep(draft, table))],
  ];
}

function instruction({ active, board }, { layouts }) {
  const due = showdownLayout(layouts, board.cards.length);
  if (active === BOARD && (!due.board || board.cards.length < due.board)) return t("Touch the board's cards, then a seat.");
  if (!active || active === BOARD) return t("Touch a seat that is in the showdown.");
  return board.cards.length < due.board ? t("Touch seat {seat}'s cards. The board is not whole yet.", { seat: active }) : t("Touch seat {seat}'s cards, then the next seat.", { seat: active });
}

/** Render the cards of the active seat's high and low hand, in a game in which it has others too. */
function cardsThatPlay({ reading, active, seats, board }, table) {
  const high = reading.hands[active];
  if (!high || high.cards.length === seats.get(active).cards.length + board.cards.length) return null;
  const hand = (one) => one && h("span", null, smallCards(table, one), one.name);
  return h("p.plays", null, t("Seat {seat} plays", { seat: active }), hand(high), hand(high.low));
}

function answer({ verdict, notes, rule, pots = [], uncalled = {} }, { fees }, plays) {
  const paid = (pot, index) => {
    const [name, halves] = [potName(index, pots.length), halvesInWords(pot)];
    return h("p.paid", null, halves ? [`${name} ${money(pot.amount)}`, halves.map((half) => [" ", h("span", null, half)])] : `${name}: ${sharesInWords(pot.won)}`);
  };
  return [
    h("p.consequence.verdict", { role: "status", class: { long: verdict.length > LONG_VERDICT } }, verdict),
    pots.map(paid),
    Object.keys(uncalled).length > 0 && h("p.paid", null, `${t("Uncalled bet")}: ${sharesInWords(uncalled)}`),
    pots.length > 0 && fees?.per === "pot" && h("p", null, t("The drop still comes out of the main pot.")),
    plays,
    notes.map((note) => h("p", null, note)),
    h("p.rule", null, rule.text, rule.house && ` ${rule.house}`),
  ];
}

function waysToKeep(draft, table) {
  const { hand } = table.view();
  const { winners, pots = [] } = draft.reading;
  const [winner, ...split] = new Set([...winners, ...pots.flatMap(({ won }) => Object.keys(won).map(Number))]);
  const summary = { winner, split, ...(draft.pot && { pot: pots.reduce((sum, { amount }) => sum + amount, 0) }) };
  const way = (name, label, commands, classes) => {
    const onclick = () => submit(draft, table, [...commands, { type: "read_showdown", ...draft.asked }], hand?.id);
    return h("button.choice", { onclick, disabled: draft.isSending, "data-tap": name, class: classes ?? {} }, label);
  };
  if (runningHand(table.view())) return [way("record_hand", t("Finish hand {number} as a summary", hand), [{ type: "finish_as_summary", ...summary }], { go: true })];
  return [
    way("record_hand", t("Record it as a new hand"), [{ type: "next_hand", ...summary }], { go: true }),
    hand?.summary && way("keep_with_last", [t("It was hand {number}, already recorded", hand), disagreement(hand.summary, [winner, ...split])], []),
  ];
}

/** Warn that the hand was recorded for other seats than these. Without its amounts, a side pot looks like that too. */
function disagreement({ winner, split = [] }, winners) {
  const recorded = [winner, ...split].sort();
  if (!winner || String(recorded) === String([...winners].sort())) return null;
  return h("small.error", null, t("It went to seat {seats}, so the audit will ask. For a side pot, enter the bets first.", { seats: recorded.join(", ") }));
}
