import { h } from "./dom.js";
import { t } from "./i18n.js";

// U+FE0E asks for the plain glyph, which takes our colour, and not the emoji.
const SUITS = { c: "♣\ufe0e", d: "♦\ufe0e", h: "♥\ufe0e", s: "♠\ufe0e" };

/** `Qh` as Q♥. */
export const cardName = (code) => (code === "Jk" ? t("Joker") : code.slice(0, -1) + SUITS[code.slice(-1)]);

export function card(code, { note, ...options } = {}) {
  const [rank, suit] = [code.slice(0, -1), code.slice(-1)];
  if (code === "??") return cardElement(code, "down", [], { ...options, label: t("Down card") });
  if (code === "Jk") return cardElement(code, "joker", [h("b", null, "★"), h("small", null, note ?? t("Joker"))], options);
  return cardElement(code, `suit-${suit}`, [h("b", null, rank), h("i", null, SUITS[suit])], options);
}

/** A card of any pack. Inside another button its `tag` is "span". */
export function cardElement(code, kind, face, { tag = "button", onclick, classes = {}, disabled, seat, label } = {}) {
  return h(`${tag}.card.${kind}`, { onclick, disabled, class: classes, "aria-label": label, "data-card": code, "data-of": seat }, face);
}

/** The whole deck of a `game`, a suit to a row. */
export function cardGrid(pick, { game, deck, seen = [], picked = [], disabled = false }) {
  const key = (code) => {
    const classes = { seen: seen.includes(code), picked: picked.includes(code) };
    return game.card(code, { onclick: () => pick(code), disabled: disabled || classes.seen, classes });
  };
  return h(`.grid.across-${Math.ceil(deck.length / 4)}`, null, deck.map(key));
}

/** The list with the card, or without it if it was there. */
export const toggled = (cards, code) => (cards.includes(code) ? cards.filter((other) => other !== code) : [...cards, code]);
