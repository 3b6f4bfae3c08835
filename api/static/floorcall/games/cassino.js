// Renders a Cassino hand: the seats, the loose cards and builds, and the score sheet.

import { card } from "../cards.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";

const seatOf = (hand, number) => hand.seats.find(({ seat }) => seat === number);

export const wins = (hand, number) => hand.champion === number;

export const cards = (hand, number) => h(".backs", null, Array.from({ length: seatOf(hand, number).held }, () => h("span.card.down")));

export function status(hand, number) {
  const { taken, sweeps } = seatOf(hand, number);
  return h("span.taken", null, h("span", null, t("Taken: {count}", { count: taken })), sweeps > 0 && h("span.tag", null, t("Sweeps: {count}", { count: sweeps })));
}

/** Render the middle of the table. `touch(cards)` returns the `onclick` and `classes` of a loose card or a build. */
export function center(hand, touch = () => ({})) {
  if (hand.seats[0].count) return scoreSheet(hand.seats);
  const pile = (lying) => (lying.owner ? build(lying, touch(lying.cards)) : card(lying.cards[0], touch(lying.cards)));
  const deal = hand.to_act && h("small", null, t("Deal {deal} of {deals}", hand));
  return h(".cassino", null, deal, h(".piles", { class: { many: hand.piles.length > 15 } }, hand.piles.map(pile)));
}

function build({ cards: stacked, value, owner, multiple }, { onclick, classes }) {
  return h(
    "button.build",
    { onclick, class: classes ?? {}, "data-card": stacked[0] },
    h("span.stack", null, stacked.map((code) => card(code, { tag: "span" }))),
    h("span.worth", null, h("b", null, value), h("small", null, multiple && t("multiple"), multiple && h("br"), t("Seat {seat}", { seat: owner }))),
  );
}

function scoreSheet(seats) {
  const row = (name, cell, tag = "td") => h("tr", null, h("th", null, name), seats.map((seat) => h(tag, null, cell(seat))));
  const scored = (name, key, counted) => row(name, ({ count }) => [counted && h("small", null, `(${count[counted]}) `), count[key] || "–"]);
  return h(
    "table.score-sheet",
    null,
    row("", (seat) => t("Seat {seat}", seat), "th"),
    row(t("Before"), ({ before }) => before),
    scored(t("Most cards"), "most_cards", "cards"),
    scored(t("Most spades"), "most_spades", "spades"),
    scored(t("Aces"), "aces"),
    scored(t("Ten of diamonds"), "big_cassino"),
    scored(t("Two of spades"), "little_cassino"),
    seats.some(({ count }) => count.sweeps) && scored(t("Sweeps"), "sweeps"),
    seats.some(({ adjusted }) => adjusted) && row(t("Adjusted"), ({ adjusted }) => adjusted || "–"),
    row(t("Total"), ({ score }) => score),
  );
}
