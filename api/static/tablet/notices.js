// Tells the dealer what the server would not take, and what can be done about it.

import { h } from "../floorcall/dom.js";
import { callAbout, enqueue } from "./queue.js";
import { choice, group, sheet } from "../floorcall/sheets.js";
import { keep, kept } from "./store.js";
import { t } from "../floorcall/words.js";

export function notice({ problem, tap, unapplied, finished, entries }) {
  const leave = () => keep({ notices: kept.notices.slice(1) });
  const framed = (title, ...body) =>
    sheet(title, [h("p.consequence.bad", null, problem.detail), body], { leave, leaveLabel: t("Close") });
  if (entries) {
    const listed = h("pre", null, entries.map((entry) => JSON.stringify(entry)).join("\n"));
    return framed(t("Not saved. Show this to the floor."), listed);
  }
  if (unapplied) {
    return framed(
      t("Some entries could not be applied"),
      h("p", null, t("Kept in the history as unapplied: {count}.", { count: unapplied })),
      finished && h("p", null, t("Hand {number} is finished as a summary. Later hands go on.", { number: finished })),
    );
  }
  const { commands } = tap.body;
  const resend = (changed, about) => () => (leave(), enqueue(changed, about));
  const asPlayed = commands?.map((command, at) => (at === problem.index ? { ...command, as_played: true } : command));
  const note = { type: "note", text: `Refused (${problem.code}), and played on: ${JSON.stringify(commands)}`.slice(0, 1000) };
  const canPlayOn = problem.status === 409 && problem.code !== "stale" && tap.ofHand && kept.dealer;
  const isAMove = kept.state.screen.topics.includes("illegal_move") && problem.lifted_by;
  return framed(
    t("Not recorded"),
    canPlayOn &&
      group(t("If the table has already played on"), [
        problem.lifted_by === "as_played"
          ? choice("as_played", t("Record as played"), resend(asPlayed, { label: tap.label, ofHand: true, shown: { hand: tap.body.hand } }), { go: true })
          : choice("as_note", t("Record it as a note"), resend([note], {})),
        isAMove && choice("call_about", t("Call the floor to rule on it"), () => (leave(), callAbout(tap, problem)), { floor: true }),
      ]),
  );
}
