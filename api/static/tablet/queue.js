// Every tap is saved first, and then sent in order until the server has answered it.

import { newKey, pause, request } from "./server.js";
import { keep, kept, now, show } from "./store.js";
import { keepUnapplied } from "./unapplied.js";

const SLOW_MS = 2500;
const RETRY_MS = 1000;

let running = false;
let wantsRefresh = false;
let heardOf = 0; // the latest entry that the stream has announced

const isBehind = () => wantsRefresh || heardOf > (kept.state?.entry ?? 0);

/** `about` is for the page: `label`, `grid`, `down`, and `ofHand` for what belongs to the play. */
export function enqueue(commands, about = {}) {
  const tap = newTap(commands, about);
  keep({ queue: [...kept.queue, tap] });
  run();
}

export function newTap(commands, { ofHand = false, after = null, ...about }) {
  const { badge, unverified } = kept.dealer;
  const latestStart = kept.queue.findLast((tap) => ["start_hand", "next_hand"].some(has(tap)));
  const hand = ofHand && !latestStart ? kept.state.table.hand?.id : null;
  const device_at = new Date().toISOString();
  return {
    ...about,
    key: newKey(),
    table: kept.state.table.id,
    ofHand,
    // The id of a hand whose start is still in the queue is filled in when the server gives it.
    begunBy: ofHand ? latestStart?.key : null,
    body: { commands, badge, unverified, device_at, hand, after, offline: now.offline },
  };
}

export const has = (tap) => (type) => tap.body.commands.some((command) => command.type === type);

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
  if (offline !== now.offline) show({ offline, picking: null });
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
      setOffline(false);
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
  const answer = strayAnswer(tap) ?? (await request("POST", "/taps", tap.body, tap.key));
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
