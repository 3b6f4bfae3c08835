// Renders a Mexican Poker hand: each seat's cards and bet, and the pots.

import { card } from "../cards.js";
import { h } from "../dom.js";
import { money, t } from "../i18n.js";

const seatOf = (hand, number) => hand.seats.find(({ seat }) => seat === number);

export const wins = (hand, number) => !hand.held && hand.pots.some(({ won }) => number in won);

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
    seat.hand && h("span.named", null, seat.hand),
    seat.live && seat.all_in && !seat.hand && h("span.tag", null, t("All-in")),
    held && h("span.tag", null, t("Held to: {action}", { action: held })),
  ];
}

export function center(hand) {
  const pot = ({ amount, seats, won }, index) => {
    const winners = Object.entries(won).map(([seat, share]) =>
      share === amount ? t("to seat {seat}", { seat }) : t("{amount} to seat {seat}", { amount: money(share), seat }),
    );
    const name = index ? t("Side pot {number}", { number: index }) : hand.pots.length > 1 ? t("Main pot") : t("Pot");
    const caption = winners.length ? winners.join(", ") : hand.pots.length > 1 && t("seats {seats}", { seats: seats.join(", ") });
    return hand.held ? row(name, amount, t("held by the floor"), false) : row(name, amount, caption, winners.length > 0);
  };
  const uncalled = Object.entries(hand.uncalled).map(([seat, amount]) =>
    row(t("Uncalled bet"), amount, t("back to seat {seat}", { seat }), false),
  );
  const rows = [...hand.pots.map(pot), ...uncalled];
  return h(".pots", { class: { many: rows.length > 2, crowded: rows.length > 4 } }, rows);
}

function row(name, amount, caption, won) {
  return h(".pot", { class: { won } }, h("small", null, name), h("b", null, money(amount)), h("span", null, caption));
}
