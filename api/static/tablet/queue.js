// Every tap is saved first, and then sent in order until the server has answered it.

import { newKey, pause, request } from "./server.js";
import { keep, kept, now } from "./store.js";
import { keepUnapplied, keeper, kind } from "./unapplied.js";

export const SLOW_MS = 2500;
const RETRY_MS = 1000;
const HALF_ENTERED_MS = 8000;

let running = false;
let wantsRefresh = false;
let heardOf = 0; // the latest entry that the stream has announced

const isBehind = () => wantsRefresh || heardOf > (kept.state?.entry ?? 0);

/** `about` is for the page: `label`, `choice`, `down`, and `ofHand` for what belongs to the play. */
export const enqueue = (commands, about = {}) => add(newTap(commands, about));

export function enqueueCall(action, reason) {
  add({ key: newKey(), table: kept.state.table.id, path: "/call", body: { action, reason, ...sender() } });
}

/** A move that was refused is kept in the history, so that the floor can rule on it. */
export function callAbout(tap, problem) {
  add(keeper([tap], problem));
  enqueueCall("open", "illegal_move");
}

function add(tap) {
  keep({ queue: [...kept.queue, tap] });
  run();
}

const sender = () => ({ badge: kept.dealer.badge, unverified: kept.dealer.unverified, offline: now.offline });

/** The hand on the screen. If its start is still in the queue, its id is filled in later. */
export function shownHand() {
  const start = kept.queue.findLast((tap) => ["start_hand", "next_hand"].includes(kind(tap)));
  return { hand: start ? null : kept.state.table.hand?.id, begunBy: start?.key };
}

export function newTap(commands, { ofHand = false, after = null, shown = shownHand(), ...about }) {
  const device_at = new Date().toISOString();
  return {
    ...about,
    key: newKey(),
    table: kept.state.table.id,
    ofHand,
    isPlain: now.offline,
    follows: kept.state.table.hand?.id,
    begunBy: ofHand ? shown.begunBy : null,
    body: { commands, device_at, hand: ofHand ? shown.hand : null, after, ...sender() },
  };
}

/** Offline, only what still waits can be undone: without the server, the rest cannot be shown. */
export function undoable() {
  const latest = kept.queue.findLast((tap) => tap.ofHand || ["start_hand", "next_hand"].includes(kind(tap)));
  return latest && kind(latest) !== "undo_tap" ? latest : null;
}

export function undoOffline() {
  const tap = undoable();
  // The oldest may have reached the server already, so the server has to take it back.
  if (tap === kept.queue[0]) return enqueue([{ type: "undo_tap" }], { ofHand: true, undoes: tap.key });
  const undone = keeper([tap], { code: "undone", detail: "Undone on the tablet before it was sent." });
  return keep({ queue: kept.queue.map((other) => (other === tap ? undone : other)) });
}

/** With an `entry`, only if the answer to a tap of our own does not bring it anyway. */
export function refresh(entry) {
  if (entry) heardOf = entry;
  else wantsRefresh = true;
  run();
}

export function lostTouch() {
  setOffline(true);
  refresh();
}

function setOffline(offline) {
  // What was touched at this table counts, even if its dealer has moved on when it arrives.
  if (offline) kept.queue.forEach((tap) => (tap.body.offline = true));
  if (offline !== now.offline) Object.assign(now, { offline, picking: null });
  keep();
}

/** Take a newer state from the server, and whoever it says is dealing. */
export function adopt(state) {
  const known = kept.state?.table.id === state.table.id ? kept.state.entry : 0;
  if (state.entry < known) return;
  kept.state = state;
  if (kept.queue.length) return;
  const stillUnverified = kept.dealer?.unverified && state.table.dealer_unverified;
  if (!stillUnverified) kept.dealer = state.dealer && { ...state.dealer, unverified: false };
}

async function run() {
  if (running) return;
  running = true;
  while (kept.token && (kept.queue.length || isBehind())) {
    const slow = setTimeout(() => setOffline(true), SLOW_MS);
    const answered = await (kept.queue.length ? sendOldest() : fetchState());
    clearTimeout(slow);
    if (!answered) {
      wantsRefresh = true;
      setOffline(true);
      await pause(RETRY_MS);
    } else if (!kept.queue.length && !isBehind()) {
      // A seat was touched and its card is coming: the grid must not change its meaning now.
      for (let waited = 0; now.offline && now.picking && waited < HALF_ENTERED_MS; waited += 100) await pause(100);
      if (!kept.queue.length) setOffline(false);
    }
  }
  running = false;
}

async function fetchState() {
  [wantsRefresh, heardOf] = [false, 0];
  const answer = await request("GET", "");
  if (answer?.status === 401) keep({ token: null });
  if (answer?.status !== 200) return answer?.status === 401;
  // With a tap on its way, its own answer brings a state that the queue agrees with.
  if (!kept.queue.length) adopt(answer.body);
  keep();
  return true;
}

async function sendOldest() {
  const [tap] = kept.queue;
  const answer = strayAnswer(tap) ?? (await request("POST", tap.path ?? "/taps", tap.body, tap.key));
  if (!answer || kept.queue[0]?.key !== tap.key) return answer;
  if (answer.status === 401) {
    keep({ token: null }); // the queue waits for the tablet to be enrolled again
    return answer;
  }
  const state = answer.status === 200 ? answer.body : answer.body.tablet;
  if (answer.status === 200) acknowledged(tap, state);
  else keepUnapplied(answer.body);
  if (state) adopt(state);
  else wantsRefresh = true;
  keep();
  return answer;
}

/** A tablet that was enrolled to another table must not play its old taps there. */
function strayAnswer(tap) {
  if (tap.table === kept.state.table.id) return null;
  return { status: 409, body: { code: "other_table", detail: `Entered at table ${tap.table}.` } };
}

function acknowledged(tap, state) {
  kept.queue = kept.queue.slice(1);
  for (const later of kept.queue.filter(({ begunBy }) => begunBy === tap.key)) {
    later.body.hand = state.table.hand.id;
    later.begunBy = null;
  }
}
