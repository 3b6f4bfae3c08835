// Opens, closes and renders the modal dialog, and the groups of buttons that go in it.

import { h } from "./dom.js";
import { update } from "./ui.js";
import { t } from "./i18n.js";

export const closeDialog = () => update({ dialog: null });
export const openDialog = (renderDialog) => update({ dialog: renderDialog, picking: null });

export function dialog(title, body, { onClose = closeDialog, closeLabel = t("Cancel"), tall = false } = {}) {
  return h(
    ".backdrop",
    null,
    h(
      "section.sheet",
      { class: { tall }, role: "dialog", "aria-modal": "true", "aria-label": title },
      h("header", null, h("h2", null, title), h("button", { onclick: onClose, "data-tap": "close" }, closeLabel)),
      body,
    ),
  );
}

export function choiceButton(name, label, onclick, classes = {}) {
  return h("button.choice", { onclick, "data-tap": name, class: classes }, label);
}

export function buttonGroup(title, buttons) {
  const shown = buttons.flat().filter(Boolean);
  return shown.length > 0 && h(".group", null, title && h("h3", null, title), h(".choices", null, shown));
}
