// Renders the dialog that tells the dealer which tap the server refused, and what can be done about it.

import { h } from "../floorcall/dom.js";
import { callFloorAbout, enqueue } from "./queue.js";
import { choiceButton, buttonGroup, dialog } from "../floorcall/dialogs.js";
import { save, saved } from "./store.js";
import { t } from "../floorcall/i18n.js";

export function noticeDialog({ problem, tap, unapplied, finished, entries }) {
  const dismiss = () => save({ notices: saved.notices.slice(1) });
  const problemDialog = (title, ...body) =>
    dialog(title, [h("p.consequence.bad", null, problem.detail), body], { onClose: dismiss, closeLabel: t("Close") });
  if (entries) {
    const listed = h("pre", null, entries.map((entry) => JSON.stringify(entry)).join("\n"));
    return problemDialog(t("Not saved. Show this to the floor."), listed);
  }
  if (unapplied) {
    return problemDialog(
      t("Some entries could not be applied"),
      h("p", null, t("Kept in the history as unapplied: {count}.", { count: unapplied })),
      finished && h("p", null, t("Hand {number} is finished as a summary. Later hands go on.", { number: finished })),
    );
  }
  const { commands } = tap.body;
  const resend = (changed, metadata) => () => (dismiss(), enqueue(changed, metadata));
  const asPlayed = commands?.map((command, index) => (index === problem.index ? { ...command, as_played: true } : command));
  const note = { type: "note", text: `Refused (${problem.code}), and played on: ${JSON.stringify(commands)}`.slice(0, 1000) };
  const canPlayOn = problem.status === 409 && problem.code !== "stale" && tap.ofHand && saved.dealer;
  const isAMove = saved.state.screen.topics.includes("illegal_move") && problem.lifted_by;
  return problemDialog(
    t("Not recorded"),
    canPlayOn &&
      buttonGroup(t("If the table has already played on"), [
        problem.lifted_by === "as_played"
          ? choiceButton("as_played", t("Record as played"), resend(asPlayed, { label: tap.label, ofHand: true, shown: { hand: tap.body.hand } }), { go: true })
          : choiceButton("as_note", t("Record it as a note"), resend([note], {})),
        isAMove && choiceButton("call_about", t("Call the floor to rule on it"), () => (dismiss(), callFloorAbout(tap, problem)), { floor: true }),
      ]),
  );
}
