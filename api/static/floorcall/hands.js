// Answers small questions about a table's hand that the tablet and the console share.

import { t } from "./i18n.js";

export const runningHand = (table) => (table?.hand && !table.hand.ended_at ? table.hand : null);

/** Name the pot at this index, of a hand that has `count` of them. */
export function potName(index, count) {
  if (index) return t("Side pot {number}", { number: index });
  return count > 1 ? t("Main pot") : t("Pot");
}
