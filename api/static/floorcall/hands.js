// Answers small questions about a table's hand that the tablet and the console share.

import { money, t } from "./i18n.js";

export const runningHand = (table) => (table?.hand && !table.hand.ended_at ? table.hand : null);

/** Name the pot at this index, of a hand that has `count` of them. */
export function potName(index, count) {
  if (index) return t("Side pot {number}", { number: index });
  return count > 1 ? t("Main pot") : t("Pot");
}

export const sharesInWords = (shares) => Object.entries(shares).map(([seat, amount]) => t("{amount} to seat {seat}", { amount: money(amount), seat })).join(", ");

/** Name equal shares together, since a half can go to several seats. */
function halfInWords(shares) {
  const seatsWith = (cents) => Object.keys(shares).filter((seat) => shares[seat] === cents);
  const inWords = (cents) => {
    const [seats, amount] = [seatsWith(cents), money(cents)];
    return seats.length > 1 ? t("{amount} each to seats {seats}", { amount, seats: seats.join(", ") }) : t("{amount} to seat {seat}", { amount, seat: seats[0] });
  };
  return [...new Set(Object.values(shares))].map(inWords).join("; ");
}

/** Return a line for each half of a pot that is split between high and low, or null for any other pot. */
export const halvesInWords = ({ high, low }) => (low ? [t("High: {shares}", { shares: halfInWords(high) }), t("Low: {shares}", { shares: halfInWords(low) })] : null);
