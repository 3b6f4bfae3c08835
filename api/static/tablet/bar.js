// The top line: which table, whether the server is there, the language, and who is dealing.

import { h } from "../floorcall/dom.js";
import { callButton } from "./calling.js";
import { refresh } from "./queue.js";
import { request } from "./server.js";
import { openTable, timeChargeButton } from "./slips.js";
import { keep, kept, now, show } from "./store.js";
import { t } from "../floorcall/words.js";

export function bar() {
  const { state, dealer, token } = kept;
  const other = kept.language === "es" ? ["en", "English"] : ["es", "Español"];
  const name = dealer && (dealer.name ?? t("Badge {badge}, unverified", { badge: dealer.badge }));
  const summary = token && state?.table.reconstructs;
  const isAtATable = token && state && dealer && !summary;
  return h(
    "header.bar",
    { class: { offline: now.offline || now.cannotSave } },
    isAtATable ? h("button.table-name", { onclick: openTable, "data-tap": "table" }, `${state.table.name} ▾`) : h("b", null, token && state ? state.table.name : "floorcall"),
    h("span.about", { role: "status" }, token && state && about(state)),
    isAtATable && timeChargeButton(),
    isAtATable && callButton(),
    summary && h("button.dealer", { onclick: () => location.assign(`/hands/${summary}`), "data-tap": "summary" }, t("Its summary")),
    h("button", { onclick: () => speak(other[0]), lang: other[0], "data-tap": "language" }, other[1]),
    isAtATable && h("button.dealer", { onclick: () => show({ changingDealer: true }), "data-tap": "dealer" }, name),
  );
}

function about({ table, screen }) {
  if (now.cannotSave) return t("This tablet cannot save. Do not reload it.");
  if (now.offline) return t("OFFLINE, not refereeing. Entries waiting: {count}", { count: kept.queue.length });
  if (table.reconstructs) return `${t("FROM VIDEO, not live")} · ${screen.stakes}`;
  return [table.hand && t("Hand {number}", { number: table.hand.number }), screen.stakes].filter(Boolean).join(" · ");
}

async function speak(language) {
  keep({ language });
  if (!kept.token) return;
  // At the gate it may be the next dealer who is choosing, and not the one signed in.
  if (kept.dealer && !now.changingDealer) await request("PATCH", "", { language });
  refresh();
}
