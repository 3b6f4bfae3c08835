// Takes a ruling from the chosen option to the record: its questions, a preview, a reason and a confirmation.

import { askQuestions, titleOf } from "../floorcall/questions.js";
import { h } from "../floorcall/dom.js";
import { newIdempotencyKey } from "../floorcall/http.js";
import { choiceButton, buttonGroup, openDialog, dialog } from "../floorcall/dialogs.js";
import { update } from "../floorcall/ui.js";
import { money, t } from "../floorcall/i18n.js";
import { write } from "./api.js";

export const ruleText = ({ text, house }) => h("blockquote", null, text, house && h("span.house", null, ` ${house}`));

export function previewOf({ live, moves, next, scores }) {
  return h(
    ".preview",
    null,
    scores.map((change) => h("p", null, h("strong", null, change))),
    h("p", null, live.length > 0 && `${t("Live: {seats}", { seats: live.join(", ") })} · `, next),
    h("ul", null, moves.map(({ amount, where }) => h("li", null, h("b", null, money(amount)), where))),
  );
}

/**
 * Ask an option's questions, then open its confirmation. `table` holds the `game`, `deck` and `chip` that the
 * questions need.
 */
export function startRuling(call, option, table) {
  askQuestions({ title: titleOf(option), table: () => table }, option.asks, async (answers) => {
    const command = { ...option.command, ...answers };
    const preview = option.asks.length ? await write(`calls/${call.id}/preview`, { command }) : option.preview;
    if (preview || !option.asks.length) openDialog(confirmationDialog(call, option, command, preview));
  });
}

function confirmationDialog(call, option, command, preview) {
  let [chosen, typed, key] = [null, "", newIdempotencyKey()];
  const changed = () => ((key = newIdempotencyKey()), update());
  const pick = (preset) => () => ((chosen = chosen === preset ? null : preset), changed());
  const oninput = (event) => ((typed = event.target.value.trim()), changed());
  const reason = () => [chosen?.set.reason, typed].filter(Boolean).join(". ");
  const record = async () => {
    if (await write(`calls/${call.id}/ruling`, { reason: reason(), command }, { key })) update({ dialog: null, step: Infinity });
  };
  return () =>
    dialog(titleOf(option), [
      option.discretion && h("p.consequence.bad", null, t("The rules would refuse this. It is marked for the audit.")),
      ruleText(option.rule),
      option.facts.map((fact) => h("p.fact", null, fact)),
      preview && previewOf(preview),
      buttonGroup(t("Why?"), option.reasons.map((preset, index) => choiceButton(`reason-${index}`, preset.label, pick(preset), { chosen: chosen === preset }))),
      h(".text-entry", null, h("input", { id: "reason", oninput, maxlength: 900, placeholder: t("Another reason"), "aria-label": t("Another reason") })),
      h("button.go.confirm", { onclick: record, disabled: !reason(), "data-tap": "record" }, t("Record the ruling")),
    ]);
}
