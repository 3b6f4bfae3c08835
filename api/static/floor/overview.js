// Renders the console's main page: the waiting calls, oldest first, and every open table.

import { h } from "../floorcall/dom.js";
import { callReasons } from "../floorcall/call_reasons.js";
import { ui } from "../floorcall/ui.js";
import { money, t } from "../floorcall/i18n.js";
import { me, write } from "./api.js";
import { adjustmentCard } from "./hand.js";

export const reasonLabel = (call) => (call.appeal_of ? t("Appeal") : (callReasons()[call.reason] ?? t("No reason given")));

export function overview({ calls, approvals, held, tables, audits, warnings }) {
  const tableName = (id) => tables.find((table) => table.id === id).name;
  const heldPot = (hand) =>
    h("a.tile", { href: `#hand/${hand.id}`, "data-held": hand.id }, h("b", null, money(hand.held)), `${tableName(hand.table)} · ${t("Hand {number}", hand)}`);
  return [
    audits.worker_silent && h("p.note.bad", { role: "alert" }, t("The audit worker is silent. Hands are still recorded, and will be audited when it is back.")),
    h("section", null, h("h2", null, t("Calls")), calls.length ? h(".tiles", null, calls.map(callTile)) : h("p.quiet", null, t("Nobody is waiting."))),
    approvals.length > 0 && h("section", null, h("h2", null, t("Waiting for a manager")), h(".tiles", null, approvals.map((adjustment) => adjustmentCard(adjustment, tableName(adjustment.table))))),
    held.length > 0 && h("section", null, h("h2", null, t("Held pots")), h(".tiles", null, held.map(heldPot))),
    warnings.length > 0 && h("a.tile", { href: "/rotation" }, h("strong", null, t("Rotation")), warnings.slice(0, 3).map(({ detail }) => h("small", null, detail)), warnings.length > 3 && h("small", null, `+${warnings.length - 3}`)),
    h("a.tile", { href: "/audit", "data-tap": "audit" }, t("Hands waiting for their audit: {hands} · Exceptions to follow up: {exceptions}", audits)),
    h("section", null, h("h2", null, t("Tables")), h(".tiles", null, tables.filter(({ open }) => open).map(tableTile))),
  ];
}

function callTile(call) {
  const mayClaim = call.status === "open" && (!call.appeal_of || me.manager);
  const onclick = async () => {
    if (mayClaim) await write(`calls/${call.id}/claim`);
    location.hash = `call/${call.id}`;
  };
  const seconds = Math.max(0, Math.floor((Date.now() + ui.clockSkew - Date.parse(call.opened_at)) / 1000));
  const waited = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  let state = call.claimed_by ? t("{name} is coming", call.claimed_by) : t("Touch to answer");
  if (call.escalated_at && !call.claimed_by) state = t("Waiting for a manager");
  return h(
    "button.tile.call",
    { onclick, "data-call": call.id, class: { open: !call.claimed_by, escalated: call.escalated_at && !call.claimed_by } },
    h(".line", null, h("b", null, call.table_name), h("span.waited", null, waited)),
    h("strong", null, reasonLabel(call), call.late && h("span.badge.exceptions", null, t("Late"))),
    h("small", null, [call.opened_by?.name, state].filter(Boolean).join(" · ")),
  );
}

function tableTile(table) {
  return h(
    table.hand ? "a.tile" : ".tile",
    { href: table.hand && `#hand/${table.hand.id}`, class: { running: table.running } },
    h(".line", null, h("b", null, table.name), h("span", null, table.dealer?.name ?? t("No dealer"))),
    h("strong", null, table.state),
    h("small", null, `${table.game} · ${table.stakes}`),
    h("small", null, t("Seated: {seats} · Hands in the last hour: {pace}", table)),
  );
}
