// Renders the console's main page: the waiting calls, whatever else waits for the floor, and the map of the room.

import { h } from "../floorcall/dom.js";
import { money, t } from "../floorcall/i18n.js";
import { adjustmentCard } from "./adjustments.js";
import { me } from "./api.js";
import { dutyButton } from "./duty.js";
import { roomMap } from "./room_map.js";
import { waitingCalls } from "./waiting_calls.js";

export function overview(room, reload) {
  const calls = h("section", null, h(".line", null, h("h2", null, t("Calls")), dutyButton(reload)), waitingCalls(room.calls));
  return me.floor ? [calls, forTheFloor(room), roomMap(room.tables, room.calls)] : calls;
}

function forTheFloor({ approvals, held, tables, audits, warnings }) {
  const tableName = (id) => tables.find((table) => table.id === id)?.name;
  const heldPot = (hand) =>
    h("a.tile", { href: `#hand/${hand.id}`, "data-held": hand.id }, h("b", null, money(hand.held)), `${tableName(hand.table)} · ${t("Hand {number}", hand)}`);
  return [
    audits.worker_silent && h("p.note.bad", { role: "alert" }, t("The audit worker is silent. Hands are still recorded, and will be audited when it is back.")),
    approvals.length > 0 && h("section", null, h("h2", null, t("Waiting for a manager")), h(".tiles", null, approvals.map((adjustment) => adjustmentCard(adjustment, { tableName: tableName(adjustment.table) })))),
    held.length > 0 && h("section", null, h("h2", null, t("Held pots")), h(".tiles", null, held.map(heldPot))),
    h(
      ".tiles.notices",
      null,
      warnings.length > 0 && h("a.tile", { href: "/rotation" }, h("small", null, h("span.late", null, `${t("Rotation")}: `), warnings[0].detail, warnings.length > 1 && ` +${warnings.length - 1}`)),
      h("a.tile", { href: "/audit", "data-tap": "audit" }, h("small", null, t("Hands waiting for their audit: {hands} · Exceptions to follow up: {exceptions}", audits))),
    ),
  ];
}
