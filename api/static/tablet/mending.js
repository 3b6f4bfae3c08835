// Lets the dealer or the floor mend a hand in which an offline entry was refused, and then apply the rest of it.

import { buttonGroup, choiceButton, dialog } from "../floorcall/dialogs.js";
import { h } from "../floorcall/dom.js";
import { sentenceOf } from "../floorcall/http.js";
import { t } from "../floorcall/i18n.js";
import { saveAndSend } from "./queue.js";
import { save, saved } from "./store.js";
import { tapInWords, unappliedTap } from "./taps.js";
import { giveUpHeld, releaseHeld, retried } from "./unapplied.js";

const SHOWN_AHEAD = 3;

const andSend = (changeTheQueue) => () => (changeTheQueue(), saveAndSend());
const setMending = (isMending) => () => save({ held: { ...saved.held, isMending } });

export function heldDialog() {
  if (!saved.held || saved.held.isMending) return null;
  const { problem, taps: [refused, ...later] } = saved.held;
  const asPlayed = () => retried(refused, refused.body.commands.map((command) => ({ ...command, as_played: true })));
  const ways = [
    choiceButton("mend", [t("Mend it first"), h("small", null, t("Enter what was missed, or undo"))], setMending(true), { go: true }),
    choiceButton("leave_out", [t("Leave this one out"), h("small", null, t("And apply the rest"))], andSend(() => releaseHeld(unappliedTap([refused], problem)))),
    problem.lifted_by === "as_played" && choiceButton("as_played", [t("Record as played"), h("small", null, t("And apply the rest"))], andSend(() => releaseHeld(asPlayed()))),
    choiceButton("give_up", [t("Finish as summary"), h("small", null, t("Later hands go on"))], andSend(giveUpHeld)),
  ];
  const ahead = later.slice(0, SHOWN_AHEAD).map(tapInWords).join(" · ");
  const body = [
    h("p.refused", null, tapInWords(refused)),
    h("p.consequence.bad", null, sentenceOf(problem)),
    later.length > 0 && h("p", null, t("Waiting behind it: {count}. Next: {entries}", { count: later.length, entries: ahead })),
    buttonGroup(null, ways),
  ];
  return dialog(t("An entry made offline was refused"), body, { onClose: setMending(true), closeLabel: t("Close") });
}

/** Return the line and the buttons that stay on the table's screen while the dealer mends the hand. */
export function mendingControls() {
  const line = h("p.notes", { role: "status" }, t("Enter what came before “{entry}”, then touch Apply the rest.", { entry: tapInWords(saved.held.taps[0]) }));
  const apply = h("button.go", { onclick: andSend(releaseHeld), "data-tap": "apply_rest" }, t("Apply the rest"));
  return { line, apply };
}
