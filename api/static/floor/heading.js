// Renders the heading of a call's or a hand's page, with the way back.

import { h } from "../floorcall/dom.js";
import { t } from "../floorcall/i18n.js";

export function heading(title, details, { back = "#", badge } = {}) {
  const about = h("div", null, h("h1", null, title), h("small", null, details.filter(Boolean).join(" · ")));
  return h(".heading", null, h("a.back", { href: back, "aria-label": t("Back") }, "‹"), about, badge && h("span.badge.exceptions", null, badge));
}
