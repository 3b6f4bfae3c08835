// Makes the taps that record a hand as a summary, with their questions.

import { t } from "../floorcall/i18n.js";
import { offlineTaps, tableTap } from "./offered_taps.js";
import { gameContext, saved } from "./store.js";

function whoWon({ hand, running, seats, folded }) {
  const dealtIn = running && hand ? Object.keys(hand.stacks).map(Number).filter((seat) => !gameContext().game.isOut(hand, seat)) : null;
  const sittingIn = [...seats.values()].filter(({ sitting_out }) => !sitting_out).map(({ seat }) => seat);
  const candidates = (dealtIn ?? sittingIn).filter((seat) => !(running && folded.has(seat)));
  return { kind: "winners", title: t("Who won?"), seats: candidates.sort((a, b) => a - b), without: t("Not known") };
}

/** Return the tap that gives up logging the running hand. It asks first, and asks who won. */
export function finishTaps(optimistic) {
  const consequence = t("The rest of this hand is not logged, and is not refereed. Counted stacks will need a recount.");
  return offlineTaps("pad").map((tap) => ({ ...tap, consequence, asks: [whoWon(optimistic), ...(tap.asks ?? [])] }));
}

/** Return the question for a summary's pot, or null in a game that is played for points. */
export function potQuestion() {
  return saved.state.screen.topics.includes("score") ? null : { kind: "amount", field: "pot", title: t("The pot"), without: t("Not counted") };
}

export const hasModifiedDrop = () => saved.state.screen.drops?.length > 1;

export function summaryTap(optimistic) {
  const dropQuestion = { kind: "choice", title: t("Which drop did you take?"), choices: [{ label: t("Full"), set: {} }, { label: t("Modified"), set: { reduced: true } }] };
  const asks = [whoWon(optimistic), potQuestion(), hasModifiedDrop() && dropQuestion].filter(Boolean);
  return tableTap("next_hand", t("Summary hand with its winner"), {}, ...asks);
}
