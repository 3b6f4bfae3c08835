// The table's own business: time charges, waivers, decks, fills, credits and promotional payouts.

import { h } from "../floorcall/dom.js";
import { group, open, sheet } from "../floorcall/sheets.js";
import { money, t } from "../floorcall/words.js";
import { expected } from "./expected.js";
import { button, ofTable } from "./menus.js";
import { kept, now } from "./store.js";
import { begin } from "./tapping.js";
import { kind } from "./unapplied.js";

const HALF_HOUR_MS = 30 * 60 * 1000;

function timeCharge() {
  const due = kept.state.screen.time_charge;
  const thisHalfHour = Date.now() - (Date.now() % HALF_HOUR_MS);
  const waits = kept.queue.some((tap) => kind(tap) === "time_charge" && Date.parse(tap.body.device_at) >= thisHalfHour);
  if (!due || waits || Date.parse(due.paid_until) > Date.now()) return null;
  const amount = money(due.amount);
  return { ...ofTable("time_charge", t("Time {amount}", { amount }), {}), consequence: t("Collect {amount} for this half hour.", { amount }) };
}

export function timeChargeButton() {
  const tap = timeCharge();
  return tap && h("button.time-due", { onclick: () => begin(tap), "data-tap": "time_charge" }, tap.label);
}

// The history is kept in English.
const why = (usual) => ({ kind: "reason", field: "reason", title: t("Why?"), choices: Object.entries(usual).map(([reason, label]) => ({ label, set: { reason } })) });

export function openTable() {
  const amount = { kind: "amount", field: "amount", min: 1, title: t("Amount") };
  const seats = [...expected().seats.keys()].map((seat) => ({ label: t("Seat {seat}", { seat }), set: { seat } }));
  const who = (...more) => ({ kind: "choice", title: t("For whom?"), choices: [...more, ...seats] });
  const times = { kind: "choice", title: t("For how many hands, or half hours?"), choices: [1, 2, 3, 5, 10].map((count) => ({ label: count, set: { times: count } })) };
  const byDealer = [
    ofTable("change_deck", t("Deck change"), {}, why({ Routine: t("Routine"), "A damaged card": t("A damaged card"), "A player asked": t("A player asked") })),
    ofTable("fill", t("Fill"), {}, amount),
    ofTable("credit", t("Credit"), {}, amount),
  ];
  const byFloor = [
    ofTable("waive", t("Waive the collection"), {}, who({ label: t("Everybody"), set: {} }), times, why({ "A short game": t("A short game"), "A new game": t("A new game") })),
    ofTable("promo_payout", t("Promotional payout"), {}, who(), amount, why({ "High hand": t("High hand"), Jackpot: t("Jackpot") })),
  ];
  open(() => sheet(kept.state.table.name, [h("p", null, kept.state.screen.stakes), group(null, byDealer.map(button)), !now.offline && group(null, byFloor.map((tap) => button({ ...tap, floor: true })))]));
}
