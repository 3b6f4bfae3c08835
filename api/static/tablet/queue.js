// Holds the queue of taps. Every tap is saved first, and then sent in order until the server answers it.
//
// A queued tap is stored in localStorage and must survive an upgrade, so its field names must not change.

import { newIdempotencyKey, sleep, request } from "./api.js";
import { save, saved, ui } from "./store.js";
import { handleRefusal, unappliedTap, commandType } from "./unapplied.js";

export const SLOW_MS = 2500;
const RETRY_MS = 1000;
const HALF_ENTERED_MS = 8000;

let isSending = false;
let wantsRefresh = false;
let announcedEntry = 0; // the number of the latest history entry that the stream has announced

const isBehind = () => wantsRefresh || announcedEntry > (saved.state?.entry ?? 0);

/**
 * Queue a tap. `metadata` stays on the tablet: `label`, `choice`, `down`, and `ofHand` for a tap that belongs to
 * the hand.
 */
export const enqueue = (commands, metadata = {}) => append(newTap(commands, metadata));

export function enqueueCall(action, reason) {
  append({ key: newIdempotencyKey(), table: saved.state.table.id, path: "/call", body: { action, reason, ...sender() } });
}

/** Record a refused move in the history as unapplied, and call the floor to rule on it. */
export function callFloorAbout(tap, problem) {
  append(unappliedTap([tap], problem));
  enqueueCall("open", "illegal_move");
}

function append(tap) {
  save({ queue: [...saved.queue, tap] });
  processQueue();
}

const sender = () => ({ badge: saved.dealer.badge, unverified: saved.dealer.unverified, offline: ui.offline });

/**
 * Identify the hand on the screen. If the tap that starts it is still queued, `begunBy` is that tap's key, and the
 * hand's id is filled in later.
 */
export function shownHand() {
  const start = saved.queue.findLast((tap) => ["start_hand", "next_hand"].includes(commandType(tap)));
  return { hand: start ? null : saved.state.table.hand?.id, begunBy: start?.key };
}

export function newTap(commands, { ofHand = false, after = null, shown = shownHand(), ...metadata }) {
  const device_at = new Date().toISOString();
  return {
    ...metadata,
    key: newIdempotencyKey(),
    table: saved.state.table.id,
    ofHand,
    isPlain: ui.offline,
    follows: saved.state.table.hand?.id,
    begunBy: ofHand ? shown.begunBy : null,
    body: { commands, device_at, hand: ofHand ? shown.hand : null, after, ...sender() },
  };
}

/**
 * Return the tap that can be undone offline, if any. It must still be queued, because only the server can show the
 * table as it was before a recorded tap.
 */
export function undoableTap() {
  const latest = saved.queue.findLast((tap) => tap.ofHand || ["start_hand", "next_hand"].includes(commandType(tap)));
  return latest && commandType(latest) !== "undo_tap" ? latest : null;
}

export function undoOffline() {
  const tap = undoableTap();
  // The oldest tap may have reached the server already, so the server has to undo it.
  if (tap === saved.queue[0]) return enqueue([{ type: "undo_tap" }], { ofHand: true, undoes: tap.key });
  const undone = unappliedTap([tap], { code: "undone", detail: "Undone on the tablet before it was sent." });
  return save({ queue: saved.queue.map((other) => (other === tap ? undone : other)) });
}

/**
 * Fetch the table's state. With an `entry` number, skip the fetch if the answer to a queued tap already includes
 * that entry.
 */
export function refresh(entry) {
  if (entry) announcedEntry = entry;
  else wantsRefresh = true;
  processQueue();
}

export function markOffline() {
  setOffline(true);
  refresh();
}

function setOffline(offline) {
  // The server accepts a tap that is marked offline even if its dealer has moved to another table since.
  if (offline) saved.queue.forEach((tap) => (tap.body.offline = true));
  if (offline !== ui.offline) Object.assign(ui, { offline, picking: null });
  save();
}

/** Store a state from the server unless it is older than the saved one. With an empty queue, also adopt its dealer. */
export function acceptState(state) {
  const known = saved.state?.table.id === state.table.id ? saved.state.entry : 0;
  if (state.entry < known) return;
  saved.state = state;
  if (saved.queue.length) return;
  const stillUnverified = saved.dealer?.unverified && state.table.dealer_unverified;
  if (!stillUnverified) saved.dealer = state.dealer && { ...state.dealer, unverified: false };
}

/** Send the queued taps in order, and retry until each is answered. Only one call runs at a time. */
async function processQueue() {
  if (isSending) return;
  isSending = true;
  while (saved.token && (saved.queue.length || isBehind())) {
    const slow = setTimeout(() => setOffline(true), SLOW_MS);
    const answered = await (saved.queue.length ? sendOldest() : fetchState());
    clearTimeout(slow);
    if (!answered) {
      wantsRefresh = true;
      setOffline(true);
      await sleep(RETRY_MS);
    } else if (!saved.queue.length && !isBehind()) {
      // The dealer has touched a seat and is about to touch its card, so the screen must not switch yet.
      for (let waited = 0; ui.offline && ui.picking && waited < HALF_ENTERED_MS; waited += 100) await sleep(100);
      if (!saved.queue.length) setOffline(false);
    }
  }
  isSending = false;
}

async function fetchState() {
  [wantsRefresh, announcedEntry] = [false, 0];
  const answer = await request("GET", "");
  if (answer?.status === 401) save({ token: null });
  if (answer?.status !== 200) return answer?.status === 401;
  // If a tap was queued meanwhile, that tap's answer will bring a state that agrees with the queue.
  if (!saved.queue.length) acceptState(answer.body);
  save();
  return true;
}

async function sendOldest() {
  const [tap] = saved.queue;
  const answer = wrongTableRefusal(tap) ?? (await request("POST", tap.path ?? "/taps", tap.body, tap.key));
  if (!answer || saved.queue[0]?.key !== tap.key) return answer;
  if (answer.status === 401) {
    save({ token: null }); // the queue waits until the tablet is enrolled again
    return answer;
  }
  const state = answer.status === 200 ? answer.body : answer.body.tablet;
  if (answer.status === 200) removeAcknowledged(tap, state);
  else handleRefusal(answer.body);
  if (state) acceptState(state);
  else wantsRefresh = true;
  save();
  return answer;
}

/** Return a local refusal for a tap that was entered before the tablet was enrolled to another table. */
function wrongTableRefusal(tap) {
  if (tap.table === saved.state.table.id) return null;
  return { status: 409, body: { code: "other_table", detail: `Entered at table ${tap.table}.` } };
}

function removeAcknowledged(tap, state) {
  saved.queue = saved.queue.slice(1);
  for (const later of saved.queue.filter(({ begunBy }) => begunBy === tap.key)) {
    later.body.hand = state.table.hand.id;
    later.begunBy = null;
  }
}
