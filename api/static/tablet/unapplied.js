// Decides what becomes of the queue when the server refuses a tap. Nothing is dropped: a tap is held for mending, or
// recorded in the history as unapplied, or shown to the dealer who has just made it.

import { runningHand } from "../floorcall/hands.js";
import { newIdempotencyKey } from "./api.js";
import { saved } from "./store.js";
import { beginsAHand, commandType, isCall, unappliedTap } from "./taps.js";

const TAPS_IN_ONE_ENTRY = 50;
const LONGEST_HOLD_MS = 10 * 60_000;

/** Rewrite the queue after the server has refused this tap. */
export function handleRefusal(refused, { tablet, ...problem }) {
  const later = saved.queue.filter(({ key }) => key !== refused.key);
  const running = runningHand(tablet?.table);
  if (commandType(refused) === "unapplied") {
    // The server would not even record these taps as unapplied, so they are shown for the floor to copy.
    return notifyAndRequeue({ problem, tap: refused, entries: refused.body.commands[0].entries }, later);
  }
  if (beginsAHand(refused) && running && running.id === refused.follows && refused.body.offline) return finishFirst(refused, later);

  const undo = later.find((tap) => tap.undoes === refused.key);
  const lost = [refused, ...(undo ? [undo] : later.filter(dependsOn(refused)))];
  // A single tap that was refused while online needs no record, because the dealer can correct it at once.
  if (isCall(refused) || (lost.length === 1 && !refused.body.offline)) return notifyAndRequeue({ problem, tap: refused }, later);

  const canBeMended = !undo && refused.ofHand && running?.id === refused.body.hand && lost.some((tap) => tap.isPlain);
  if (!canBeMended || saved.held) return setAside(lost, later, problem);
  saved.held = { problem, taps: [refused, ...later.filter((tap) => !isCall(tap))], since: Date.now() };
  saved.queue = later.filter(isCall);
  return undefined;
}

/** The dealer has gone on to the next hand, so the one that still runs is finished as a summary first. */
function finishFirst(refused, later) {
  const body = { ...refused.body, commands: [{ type: "finish_as_summary" }], hand: refused.follows };
  const key = `${refused.key}-again`;
  const renamed = (old) => (old === refused.key ? key : old);
  const rest = later.map((tap) => ({ ...tap, begunBy: renamed(tap.begunBy), undoes: renamed(tap.undoes) }));
  saved.queue = [{ key: `${refused.key}-finish`, table: refused.table, ends: true, body }, { ...refused, key, follows: null }, ...rest];
}

function dependsOn(refused) {
  const sameHand = (tap) => tap.body.hand === refused.body.hand && tap.begunBy === refused.begunBy;
  return (tap) => tap.ofHand && (tap.begunBy === refused.key || (refused.ofHand && sameHand(tap)));
}

/** Replace the `lost` taps with a record of them. `finished` is the number of a hand to finish as a summary. */
function setAside(lost, later, problem, finished) {
  const records = [];
  for (let index = 0; index < lost.length; index += TAPS_IN_ONE_ENTRY) {
    const isLast = index + TAPS_IN_ONE_ENTRY >= lost.length;
    records.push(unappliedTap(lost.slice(index, index + TAPS_IN_ONE_ENTRY), problem, Boolean(finished) && isLast));
  }
  notifyAndRequeue({ problem, tap: lost[0], unapplied: lost.length, finished }, [...records, ...later.filter((tap) => !lost.includes(tap))]);
}

function notifyAndRequeue(notice, queue) {
  saved.notices = [...saved.notices, notice];
  saved.queue = queue;
}

/** Put the held taps back in the queue, with `replacement` in the place of the refused one. */
export function releaseHeld(replacement = retried(saved.held.taps[0])) {
  Object.assign(saved, { queue: [...saved.queue, replacement, ...saved.held.taps.slice(1)], held: null });
}

/** Return a refused tap to send again. The server answers its old key with the old refusal. */
export const retried = (tap, commands = tap.body.commands) => ({ ...tap, key: newIdempotencyKey(), body: { ...tap.body, commands } });

/** Record the rest of the held hand as unapplied, finish it as a summary if it still runs, and go on with later hands. */
export function giveUpHeld() {
  const { taps: [refused, ...later], problem } = saved.held;
  const [waiting, running] = [saved.queue, runningHand(saved.state.table)];
  setAside([refused, ...later.filter(dependsOn(refused))], later, problem, running?.id === refused.body.hand && running.number);
  Object.assign(saved, { queue: [...waiting, ...saved.queue], held: null });
}

/** Give up the held hand if it has ended, or if nobody has mended it in time. Later hands must not wait for ever. */
export function expireHeld() {
  if (!saved.held) return;
  const hasEnded = runningHand(saved.state.table)?.id !== saved.held.taps[0].body.hand;
  if (hasEnded || Date.now() - saved.held.since > LONGEST_HOLD_MS) giveUpHeld();
}
