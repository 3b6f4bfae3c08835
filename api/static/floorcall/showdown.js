// Reads a showdown that nobody logged: takes the contested hands, shows who wins and why, and keeps that with the hand.
//
// Besides what hand_entry.js needs, `table.read(body)` sends a showdown to the server.

import { h } from "./dom.js";
import { buttonGroup, choiceButton, openDialog } from "./dialogs.js";
import { amountButton, draftFor, entryDialog, entryGrid, errorOf, seatButtons, submit } from "./hand_entry.js";
import { potName, runningHand } from "./hands.js";
import { sentenceOf } from "./http.js";
import { update } from "./ui.js";
import { money, t } from "./i18n.js";

export function openShowdown(table) {
  const draft = draftFor("showdown", table.view(), () => ({ pot: 0, reading: null, isEditing: true }));
  draft.onChange = () => read(draft, table);
  openDialog(() => entryDialog(t("Read this showdown"), draft, () => body(draft, table)));
}

function entered(draft) {
  const hands = [...draft.seats].filter(([, { cards }]) => cards.length).map(([seat, hand]) => ({ seat, ...hand, wild: hand.wild && hand.cards.includes("Jk") }));
  return { hands, pots: draft.pot ? [{ amount: draft.pot }] : [] };
}

/** Ask the server as soon as two or more hands are whole, and none is half entered. */
async function read(draft, table) {
  const { game, rules, button, cards_in_a_hand: size } = table.view();
  const showdown = (draft.asked = entered(draft));
  const isWhole = showdown.hands.length > 1 && showdown.hands.every(({ cards }) => cards.length === size);
  Object.assign(draft, { reading: null, error: null, isEditing: !isWhole || !draft.seats.get(draft.active).cards.length });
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
  const amounts = [
    amountButton(draft, table, { name: "pot", label: t("Pot in the middle"), cents: draft.pot, set: (cents) => (draft.pot = cents) }),
    amountButton(draft, table, { name: "bet", label: t("Seat {seat}'s bet or all-in", { seat: active }), cents: seat?.bet, set: (cents) => (seat.bet = cents) }),
    choiceButton("change_cards", t("Change seat {seat}'s cards", { seat: active }), () => ((draft.isEditing = true), update())),
  ];
  return [
    seatButtons(draft, table, () => ({ cards: [], wild: false, bet: 0 }), caption),
    errorOf(draft),
    draft.isEditing
      ? [h("h3", null, seat ? t("Touch seat {seat}'s cards, then the next seat.", { seat: active }) : t("Touch a seat that is in the showdown.")), entryGrid(draft, table)]
      : [reading && answer(reading, table.view()), buttonGroup(null, amounts), reading && buttonGroup(null, waysToKeep(draft, table))],
  ];
}

function answer({ verdict, notes, rule, pots = [], uncalled = {} }, { fees }) {
  const shares = (won) => Object.entries(won).map(([seat, amount]) => t("{amount} to seat {seat}", { amount: money(amount), seat })).join(", ");
  return [
    h("p.consequence.verdict", { role: "status" }, verdict),
    pots.map(({ won }, index) => h("p.paid", null, `${potName(index, pots.length)}: ${shares(won)}`)),
    Object.keys(uncalled).length > 0 && h("p.paid", null, `${t("Uncalled bet")}: ${shares(uncalled)}`),
    pots.length > 0 && fees?.per === "pot" && h("p", null, t("The drop still comes out of the main pot.")),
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
