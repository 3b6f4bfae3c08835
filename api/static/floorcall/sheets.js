// What lies over the table when a tap needs more.

import { h } from "./dom.js";
import { show } from "./view.js";
import { t } from "./words.js";

export const close = () => show({ sheet: null });
export const open = (sheet) => show({ sheet, picking: null });

export function sheet(title, body, { leave = close, leaveLabel = t("Cancel") } = {}) {
  return h(
    ".veil",
    null,
    h(
      "section.sheet",
      { role: "dialog", "aria-modal": "true", "aria-label": title },
      h("header", null, h("h2", null, title), h("button", { onclick: leave, "data-tap": "close" }, leaveLabel)),
      body,
    ),
  );
}

export function choice(name, label, onclick, classes = {}) {
  return h("button.choice", { onclick, "data-tap": name, class: classes }, label);
}

export function group(title, buttons) {
  const shown = buttons.flat().filter(Boolean);
  return shown.length > 0 && h(".group", null, title && h("h3", null, title), h(".choices", null, shown));
}
