// Renders a hand of any poker game: each seat's cards and bet, the board and the pots.

import { boardCards, card } from "../cards.js";
import { h } from "../dom.js";
import { halvesInWords, potName } from "../hands.js";
import { money, t } from "../i18n.js";

const seatOf = (hand, number) => hand.seats.find(({ seat }) => seat === number);

export function wins(hand, number) {
  if (hand.paid_instead) return hand.paid_instead[number] > 0;
  return !hand.held && hand.pots.some(({ won }) => number in won);
}

/** Follow the bets and folds of a command that the server has not seen. `bets` and `actions` are Maps by seat. */
export function trackOffline({ bets, actions, folded, board }, { type, seat, to }, { big_blind = 0, bring_in }) {
  // The blinds of a hand that began offline lie at no seat, because only the server knows who posted them.
  const highest = Math.max(board.length ? 0 : big_blind, ...bets.values());
  // A street of down cards takes no touch, and shows only in a check or a bet that the last street would not allow.
  const opensAStreet = highest > 0 && (type === "check" || (type === "bet" && to <= highest));
  if (opensAStreet || ["deal", "deal_board", "turn_up"].includes(type)) [bets, actions].forEach((ofTheStreet) => ofTheStreet.clear());
  const total = to ?? { call: highest, straddle: 2 * highest, bring_in }[type];
  if (type === "fold") folded.add(seat);
  else if (total) bets.set(seat, total);
}

/** Render a seat's cards. `touch(position, code)` returns a card's `onclick` and `classes`. */
export function cards(hand, number, touch) {
  const seat = seatOf(hand, number);
  const note = seat.wild ? t("Wild") : t("Not wild");
  return seat.cards.map((code, index) => {
    const { onclick, classes } = touch(index + 1, code);
    return card(code, { onclick, note, seat: number, classes: { ...classes, wild: code === "Jk" && seat.wild } });
  });
}

export function status(hand, number) {
  const seat = seatOf(hand, number);
  const held = { check: t("Check"), call: t("Call"), bet: t("Bet or raise"), fold: t("Fold") }[seat.held_to];
  return [
    seat.bet > 0 && h("span.bet", null, money(seat.bet)),
    seat.name && h("span.named", { class: { "with-low": seat.low } }, seat.name, seat.low && [" · ", h("span.low", null, seat.low)]),
    seat.live && seat.all_in && !seat.name && h("span.tag", null, t("All-in")),
    held && h("span.tag", null, t("Held to: {action}", { action: held })),
  ];
}

/** Render the board and the pots. `touch([code])` returns a board card's `onclick` and `classes`. */
export function center(hand, touch) {
  const { board = [], showdown } = hand;
  if (!board.length && !hand.pots.some(({ low }) => low)) return pots(hand);
  return h(".middle", { class: { "shown-down": showdown } }, board.length > 0 && boardCards(board, touch), pots(hand));
}

function pots(hand) {
  const pot = ({ amount, seats, won, high, low }, index) => {
    const winners = Object.entries(hand.paid_instead ? {} : won).map(([seat, share]) =>
      share === amount ? t("to seat {seat}", { seat }) : t("{amount} to seat {seat}", { amount: money(share), seat }),
    );
    const name = potName(index, hand.pots.length);
    const halves = halvesInWords({ high, low })?.map((half) => h("span.half", null, half));
    const caption = winners.length ? (halves ?? winners.join(", ")) : hand.pots.length > 1 && t("seats {seats}", { seats: seats.join(", ") });
    return hand.held ? row(name, amount, t("held by the floor"), false) : row(name, amount, caption, winners.length > 0);
  };
  const uncalled = Object.entries(hand.uncalled).map(([seat, amount]) =>
    row(t("Uncalled bet"), amount, t("back to seat {seat}", { seat }), false),
  );
  const instead = Object.entries(hand.paid_instead ?? {}).map(([seat, amount]) => row(t("Paid instead"), amount, t("to seat {seat}", { seat }), true));
  const rows = [...hand.pots.map(pot), ...instead, ...uncalled];
  const verdict = hand.showdown && !hand.paid_instead && !hand.held && h("p.verdict", null, hand.showdown.verdict);
  const lines = rows.length + (verdict ? 1 : 0);
  return h(".pots", { class: { many: lines > 2, crowded: lines > 4 } }, verdict, rows);
}

function row(name, amount, caption, won) {
  return h(".pot", { class: { won } }, h("small", null, name), h("b", null, money(amount)), h("span", null, caption));
}
