// Holds the labels of the reasons for calling the floor.

import { t } from "./i18n.js";

/** Return each reason's label in the current language. */
export const callReasons = () => ({
  dispute: t("Dispute"),
  misdeal: t("Misdeal"),
  mucked_hand: t("Mucked or fouled hand"),
  exposed_card: t("Exposed card"),
  out_of_sequence: t("Cards out of sequence"),
  stray_card: t("Early, boxed or extra card"),
  board_error: t("Flop, turn or river"),
  out_of_turn: t("Out of turn or short call"),
  wrong_button: t("Wrong button"),
  burn_error: t("Burn card or stub"),
  unclear_bet: t("String raise or one chip"),
  player_left: t("A player left"),
  illegal_move: t("Illegal move"),
  score: t("Score"),
  fouled_deck: t("Fouled deck"),
  conduct: t("Conduct"),
  chips: t("Chips"),
  service: t("Service"),
  food: t("Food or drink"),
  seat_open: t("Seat open"),
  security: t("Security"),
  jackpot: t("Jackpot"),
});
