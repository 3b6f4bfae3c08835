// Renders a Mexican Poker hand: each seat's cards and bet, and the pots.

import { card } from "../cards.js";
import { h } from "../dom.js";
import { potName } from "../hands.js";
import { money, t } from "../i18n.js";

const seatOf = (hand, number) => hand.seats.find(({ seat }) => seat === number);

export function wins(hand, number) {
  if (hand.paid_instead) return hand.paid_instead[number] > 0;
  return !hand.held && hand.pots.some(({ won }) => number in won);
}

/** Follow the bets and folds of a command that the server has not seen. `bets` and `actions` are Maps by seat. */
export function trackOffline({ bets, actions, folded }, { type, seat, to }) {
  if (["deal", "turn_up"].includes(type)) [bets, actions].forEach((ofTheStreet) => ofTheStreet.clear());
  else if (type === "fold") folded.add(seat);
  else if (type === "call") bets.set(seat, Math.max(0, ...bets.values()));
  else if (to) bets.set(seat, to);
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
    seat.name && h("span.named", null, seat.name),
    seat.live && seat.all_in && !seat.name && h("span.tag", null, t("All-in")),
    held && h("span.tag", null, t("Held to: {action}", { action: held })),
  ];
}

export function center(hand) {
  const pot = ({ amount, seats, won }, index) => {
    const winners = Object.entries(hand.paid_instead ? {} : won).map(([seat, share]) =>
      share === amount ? t("to seat {seat}", { seat }) : t("{amount} to seat {seat}", { amount: money(share), seat }),
    );
    const name = potName(index, hand.pots.length);
    const caption = winners.length ? winners.join(", ") : hand.pots.length > 1 && t("seats {seats}", { seats: seats.join(", ") });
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
