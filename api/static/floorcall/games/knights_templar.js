// Renders a Knights Templar hand, and the faces of its Spanish-suited deck.

import { cardElement } from "../cards.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";

const clans = () => ({ o: t("Grand Masters"), c: t("Chaplains"), e: t("Noble Knights"), b: t("Sergeants") });
const seatOf = (hand, number) => hand.seats.find(({ seat }) => seat === number);

export const cardName = (code) => `${code.slice(0, -1)} ${clans()[code.slice(-1)]}`;

export const card = (code, options) => cardElement(code, `spanish-${code.slice(-1)}`, h("b", null, code.slice(0, -1)), { ...options, label: cardName(code) });

export const wins = (hand, number) => hand.winner === number;

export function cards(hand, number) {
  const { held } = seatOf(hand, number);
  return h(".held", { class: { last: held === 1 } }, h("span.card.down"), h("b", null, held));
}

export function status(hand, number) {
  return hand.to_act === number && hand.owed > 0 && h("span.bet", null, t("Owes {count}", { count: hand.owed }));
}

export function center({ top, clan, owed, stock, to_act: seat }) {
  if (!top) return null;
  return h(
    ".templar",
    null,
    card(top, { tag: "span" }),
    h(
      "div",
      null,
      h("small", null, t("Clan in force")),
      h(`strong.spanish-${clan}`, null, clans()[clan]),
      owed > 0 && h("b.owed", null, t("Seat {seat} owes {count}", { seat, count: owed })),
      h("small", null, t("Stock: {count}", { count: stock })),
    ),
  );
}
