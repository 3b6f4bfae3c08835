// Asks why, and records the answer. What is typed is kept through a refusal, a closed dialog and a reload.

import { buttonGroup, choiceButton } from "../floorcall/dialogs.js";
import { h } from "../floorcall/dom.js";
import { newIdempotencyKey } from "../floorcall/http.js";
import { t } from "../floorcall/i18n.js";
import { update } from "../floorcall/ui.js";
import { write } from "./api.js";

/** Turn a map from English reasons to their labels into choices. The record keeps the English. */
export const usualReasons = (labels) => Object.entries(labels).map(([reason, label]) => ({ label, set: { reason } }));

/**
 * Return the render function of the reasons, the text box and the button that posts to `path`. `body()` gives the
 * request's other fields, and `onRecorded` gets the answer.
 */
export function reasonForm({ path, title = t("Why?"), usual, label = t("Confirm"), body = () => ({}), onRecorded, onRefusal }) {
  const storageKey = `floorcall.reason.${path}`;
  let [chosen, typed, key] = [null, sessionStorage.getItem(storageKey) ?? "", newIdempotencyKey()];
  const changed = () => ((key = newIdempotencyKey()), update());
  const pick = (preset) => () => ((chosen = chosen === preset ? null : preset), changed());
  const oninput = ({ target }) => (sessionStorage.setItem(storageKey, (typed = target.value)), changed());
  const reason = () => [chosen?.set.reason, typed.trim()].filter(Boolean).join(". ");
  const record = async () => {
    const answer = await write(path, { ...body(), reason: reason() }, { key, onRefusal: (problem) => (changed(), onRefusal?.(problem)) });
    if (!answer) return;
    sessionStorage.removeItem(storageKey);
    update({ dialog: null });
    onRecorded?.(answer);
  };
  return () => [
    buttonGroup(title, usual.map((preset, index) => choiceButton(`reason-${index}`, preset.label, pick(preset), { chosen: chosen === preset }))),
    h("textarea", { id: "reason", oninput, rows: 2, maxlength: 900, placeholder: t("Another reason"), "aria-label": t("Another reason") }, typed),
    h("button.go.confirm", { onclick: record, disabled: !reason(), "data-tap": "record" }, label),
  ];
}
