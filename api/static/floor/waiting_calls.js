// Renders the waiting calls so that all fit a phone's first screen, and rings for those that are this person's.

import { callReasons } from "../floorcall/call_reasons.js";
import { h } from "../floorcall/dom.js";
import { t } from "../floorcall/i18n.js";
import { playAlarm } from "../floorcall/sound.js";
import { ui } from "../floorcall/ui.js";
import { me, write } from "./api.js";

const MOST_IN_ONE_COLUMN = 8;
const MOST_IN_TWO_COLUMNS = 26;

let rung = new Set();

export const reasonLabel = (call) => (call.appeal_of ? t("Appeal") : (callReasons()[call.reason] ?? t("No reason given")));
export const ringsHere = (call) => call.rings.includes(me.username);
export const isMine = (call) => call.claimed_by?.username === me.username && !call.handed_at;

/** Return whether this person could take the call: it has nobody, or was handed on and not answered. */
export const isOnOffer = (call) => !call.claimed_by || Boolean(call.handed_at && (call.escalated || call.claimed_by.username === me.username));

const ringOf = (call) => `${call.id} ${call.handed_at} ${call.escalated}`;

/** Play the alarm when a call begins to ring here, and again when it is handed on or escalated. */
export function ringForNewCalls(calls) {
  const ringing = calls.filter(ringsHere).map(ringOf);
  if (ringing.some((ring) => !rung.has(ring))) playAlarm();
  rung = new Set(ringing);
}

export function stateOf(call) {
  const isForMe = call.claimed_by?.username === me.username;
  if (call.claimed_by && !call.handed_at) return isForMe ? t("Yours") : t("{name} is coming", call.claimed_by);
  if (isForMe) return t("Handed to you");
  if (call.escalated) return t("Waiting for a manager");
  if (call.claimed_by) return t("Handed to {name}", call.claimed_by);
  return call.kind === "ruling" && t("Touch to answer");
}

/** Put security first, then rulings, and then the rest. Calls that are as urgent stay oldest first. */
export function byUrgency(calls) {
  const urgency = ({ kind }) => ({ security: 2, ruling: 1 })[kind] ?? 0;
  return [...calls].sort((a, b) => urgency(b) - urgency(a));
}

/** Render this person's calls, and then the others'. */
export function waitingCalls(calls) {
  if (!calls.length) return h("p.quiet", null, t("Nobody is waiting."));
  const isOthers = (call) => !(ringsHere(call) || isMine(call));
  const classes = { many: calls.length > MOST_IN_ONE_COLUMN, most: calls.length > MOST_IN_TWO_COLUMNS };
  return h(".calls", { class: classes }, byUrgency(calls).sort((a, b) => isOthers(a) - isOthers(b)).map(callTile));
}

function callTile(call) {
  const isService = call.kind !== "ruling";
  const open = async () => {
    if (isOnOffer(call) && (!isService || call.claimed_by) && (!call.appeal_of || ringsHere(call))) await write(`calls/${call.id}/claim`);
    location.hash = `call/${call.id}`;
  };
  const seconds = Math.max(0, Math.floor((Date.now() + ui.clockSkew - Date.parse(call.opened_at)) / 1000));
  const waited = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  const done = { onclick: () => write(`calls/${call.id}/done`), "data-done": call.id, "aria-label": t("Done") };
  return h(
    ".call",
    { id: `call-${call.id}`, class: { rings: ringsHere(call), mine: isMine(call), handed: ringsHere(call) && call.claimed_by?.username === me.username, urgent: (call.escalated || call.kind === "security") && call.rings.length > 0 } },
    h(
      "button.about",
      { onclick: me.floor && open, "data-call": call.id },
      h(".line", null, h("b", null, call.table_name), h("span.waited", null, waited)),
      h("strong", null, reasonLabel(call), call.late && h("span.badge.exceptions", null, t("Late"))),
      h("small", null, stateOf(call)),
    ),
    isService && (isOnOffer(call) || isMine(call)) && h("button.done", done, "✓"),
  );
}
