// Renders the top bar: the table, the connection status, the floor call, the language and the dealer.

import { h } from "../floorcall/dom.js";
import { callButton, serviceButton } from "./floor_call.js";
import { chooseLanguage } from "./language.js";
import { openTableMenu, timeChargeButton } from "./table_menu.js";
import { saved, ui, update } from "./store.js";
import { t } from "../floorcall/i18n.js";

export function topBar() {
  const { state, dealer, token } = saved;
  const otherLanguage = saved.language === "es" ? ["en", "English"] : ["es", "Español"];
  const name = dealer && (dealer.name ?? t("Badge {badge}, unverified", { badge: dealer.badge }));
  const summary = token && state?.table.reconstructs;
  const isAtATable = token && state && dealer && !summary;
  return h(
    "header.bar",
    { class: { offline: ui.offline || ui.cannotSave } },
    isAtATable ? h("button.table-name", { onclick: openTableMenu, "data-tap": "table" }, `${state.table.name} ▾`) : h("b", null, token && state ? state.table.name : "floorcall"),
    h("span.about", { role: "status" }, token && state && statusText(state)),
    isAtATable && timeChargeButton(),
    isAtATable && serviceButton(),
    isAtATable && callButton(),
    summary && h("button.dealer", { onclick: () => location.assign(`/hands/${summary}`), "data-tap": "summary" }, t("Its summary")),
    h("button", { onclick: () => chooseLanguage(otherLanguage[0]), lang: otherLanguage[0], "data-tap": "language" }, otherLanguage[1]),
    isAtATable && h("button.dealer", { onclick: () => update({ changingDealer: true }), "data-tap": "dealer" }, name),
  );
}

function statusText({ table, screen }) {
  if (ui.cannotSave) return t("This tablet cannot save. Do not reload it.");
  if (ui.offline) return [h("b", null, t("OFFLINE, not refereeing.")), " ", h("span", null, t("Entries waiting: {count}", { count: saved.queue.length }))];
  if (table.reconstructs) return `${t("FROM VIDEO, not live")} · ${screen.stakes}`;
  return [table.hand && !table.hand.undone && t("Hand {number}", { number: table.hand.number }), table.tournament && t("Tournament"), screen.stakes].filter(Boolean).join(" · ");
}
