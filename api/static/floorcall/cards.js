import { h } from "./dom.js";
import { t } from "./words.js";

// U+FE0E asks for the plain glyph, which takes our colour, and not the emoji.
const SUITS = { c: "♣\ufe0e", d: "♦\ufe0e", h: "♥\ufe0e", s: "♠\ufe0e" };

/** `Qh` as Q♥. */
export const cardName = (code) => (code === "Jk" ? t("Joker") : code.slice(0, -1) + SUITS[code.slice(-1)]);

export function card(code, { onclick, note, classes, disabled, seat } = {}) {
  const [rank, suit] = [code.slice(0, -1), code.slice(-1)];
  let [kind, face] = [`suit-${suit}`, [h("b", null, rank), h("i", null, SUITS[suit])]];
  if (code === "??") [kind, face] = ["down", []];
  if (code === "Jk") [kind, face] = ["joker", [h("b", null, "★"), h("small", null, note ?? t("Joker"))]];
  const label = code === "??" ? t("Down card") : null;
  const attributes = { onclick, disabled, class: classes ?? {}, "aria-label": label };
  return h(`button.card.${kind}`, { ...attributes, "data-card": code, "data-of": seat }, face);
}

/** The whole deck, a suit to a row. */
export function cardGrid(pick, { deck, seen = [], disabled = false }) {
  const key = (code) =>
    card(code, { onclick: () => pick(code), disabled: disabled || seen.includes(code), classes: { seen: seen.includes(code) } });
  return h(".grid", null, deck.map(key));
}
