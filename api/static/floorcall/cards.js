// Renders playing cards, and the grid from which a card is picked.

import { h } from "./dom.js";
import { t } from "./i18n.js";

// U+FE0E selects the plain glyph, which takes the CSS color, instead of the emoji.
const SUITS = { c: "♣\ufe0e", d: "♦\ufe0e", h: "♥\ufe0e", s: "♠\ufe0e" };

const rankOf = (code) => code.slice(0, -1).replace("T", "10");

/** Format a card's code for display, such as `Qh` as Q♥. */
export const cardName = (code) => (code === "Jk" ? t("Joker") : rankOf(code) + SUITS[code.slice(-1)]);

export function card(code, { note, ...options } = {}) {
  const [rank, suit] = [rankOf(code), code.slice(-1)];
  if (code === "??") return cardElement(code, "down", [], { ...options, label: t("Down card") });
  if (code === "Jk") return cardElement(code, "joker", [h("b", null, "★"), h("small", null, note ?? t("Joker"))], options);
  return cardElement(code, `suit-${suit}`, [h("b", { class: { ten: rank === "10" } }, rank), h("i", null, SUITS[suit])], options);
}

/** Render a card of any deck. Pass `tag: "span"` for a card inside another button. */
export function cardElement(code, kind, face, { tag = "button", onclick, classes = {}, disabled, seat, label } = {}) {
  return h(`${tag}.card.${kind}`, { onclick, disabled, class: classes, "aria-label": label, "data-card": code, "data-of": seat }, face);
}

/** Render the cards that the seats share. `touch([code])` returns a card's `onclick` and `classes`. */
export function boardCards(board, touch = () => ({ tag: "span" })) {
  return h(".board-cards", { role: "group", "aria-label": t("Board") }, board.map((code) => card(code, touch([code]))));
}

/**
 * Render a game's whole deck as buttons, with one row for each suit. With `joker: { wild }`, the joker has a button for
 * each way that it can come, and `pick` is also told whether it is wild.
 */
export function cardGrid(pick, { game, deck, seen = [], picked = [], disabled = false, joker }) {
  const key = (code, { note, wild, look } = {}) => {
    const classes = { seen: seen.includes(code), picked: picked.includes(code) && (wild === undefined || wild === joker.wild), ...look };
    return game.card(code, { onclick: () => pick(code, wild), disabled: disabled || classes.seen, classes, note });
  };
  const jokers = () => [
    key("Jk", { note: t("Came down"), wild: true, look: { "came-down": true } }),
    key("Jk", { note: t("Came up"), wild: false, look: { "came-up": true } }),
  ];
  return h(`.grid.across-${Math.ceil(deck.length / 4)}`, null, deck.map((code) => (joker && code === "Jk" ? jokers() : key(code))));
}

/** Return the list with the card added, or removed if it was there. */
export const toggled = (cards, code) => (cards.includes(code) ? cards.filter((other) => other !== code) : [...cards, code]);
