// Keeps the table's latest hands, entries and rulings in words. It acknowledges the newest on the screen, lists them
// all on request, and tells the dealer what an outage came to.

import { dialog, openDialog } from "../floorcall/dialogs.js";
import { h } from "../floorcall/dom.js";
import { runningHand } from "../floorcall/hands.js";
import { clockTime, t } from "../floorcall/i18n.js";
import { request } from "./api.js";
import { standingTaps } from "./optimistic.js";
import { save, saved, ui, update } from "./store.js";
import { tapInWords } from "./taps.js";

const FRESH_MS = 6000;
const MOST_LINES = 40;

let known = { source: null, version: null, entry: 0, lines: [] }; // the lines are newest first
let isFetching = false;

/** Return a text that changes whenever there can be a new line, and not with each card or bet of a hand. */
function versionOf({ entry, table, screen }) {
  const floorEntries = entry - table.seq; // those that are no command, such as rulings
  return `${floorEntries} ${table.hand?.id} ${runningHand(table) ? (screen.undo?.entry ?? "") : table.seq}`;
}

/** Fetch the new lines, if the saved state can have any. */
export async function keepLatestCurrent() {
  const { state, language } = saved;
  if (isFetching || ui.offline || saved.queue.length || !saved.token || !state) return;
  const source = `${state.table.id} ${language}`;
  if (known.source !== source || state.entry < known.entry) known = { source, version: null, entry: 0, lines: [] };
  const [version, after] = [versionOf(state), Math.min(known.entry, saved.offlineAfter ?? Infinity)];
  if (version === known.version && (saved.offlineAfter === null || saved.held)) return;
  isFetching = true;
  const answer = await request("GET", `/latest?after=${after}`);
  isFetching = false;
  if (answer?.status !== 200) return;
  const fresh = answer.body.results.map((line) => ({ ...line, until: known.version ? Date.now() + FRESH_MS : 0 }));
  // A hand that was reopened, or has ended again, is no longer what its old line says.
  const changed = [runningHand(state.table)?.id, ...fresh.filter(isHand).map(({ hand }) => hand)];
  const older = known.lines.filter((line) => line.entry <= after && !(isHand(line) && changed.includes(line.hand)));
  known = { source, version, entry: Math.max(state.entry, fresh[0]?.entry ?? 0), lines: [...fresh, ...older].slice(0, MOST_LINES) };
  setTimeout(update, FRESH_MS);
  if (saved.offlineAfter !== null && !saved.held && saved.state === state) reportOutage();
  update();
}

const isFresh = (line) => Date.now() < line.until;
const wordsOf = (line) => (saved.state.discreet && !isFresh(line) && line.discreet_words) || line.words;

/** Return a line for each tap that waits on the tablet, newest first. */
function waitingLines() {
  const waiting = (entry) => t("Waiting: {entry}", { entry });
  const line = (tap) => ({ at: tap.body.device_at, words: waiting(tapInWords(tap)), discreet_words: tap.body.commands[0].stack && waiting(tap.label) });
  return standingTaps().map(line).reverse();
}

const isHand = ({ kind }) => kind === "hand";

function reportOutage() {
  const lines = known.lines.filter(({ entry }) => entry > saved.offlineAfter).reverse();
  save({ offlineAfter: null, notices: lines.length ? [...saved.notices, { lines }] : saved.notices });
}

/** Return whether a line tells of a call that was canceled before the dealer's latest call. It would mislead. */
const isAnEarlierCall = ({ kind, entry }) => kind === "call" && entry <= saved.calledAfter;

/** Render the newest line, after any ruling on the hand that is on the screen. During a hand, a line soon goes away. */
export function acknowledgement({ running, hand }) {
  if (ui.offline) return !running && waitingLines().slice(0, 1).map((line) => h("p.latest", { role: "status" }, wordsOf(line)));
  const newest = known.lines.find((line) => !isAnEarlierCall(line));
  const ruling = known.lines.find((line) => line.kind === "ruling" && line.hand === (hand ?? saved.state.table.hand)?.id);
  const shown = new Set([ruling, newest && (running ? isFresh(newest) && !isHand(newest) : true) && newest].filter(Boolean));
  return shown.size > 0 && h("p.latest", { role: "status" }, [...shown].map(wordsOf).join(" · "));
}

export function listOf(lines) {
  return h("ol.lines", null, lines.map(({ at, words }) => h("li", null, h("time", null, clockTime(at)), words)));
}

export function openLatest() {
  const body = (lines = [...waitingLines(), ...known.lines]) => (lines.length ? listOf(lines) : h("p", null, t("None yet.")));
  openDialog(() => dialog(t("Latest hands and entries"), body(), { closeLabel: t("Close") }));
}
