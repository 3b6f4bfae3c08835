// Handles taps that are not applied to the hand, because the server refused them or the dealer undid them before they
// were sent. They are still recorded in the history, and the dealer is told of every refusal.

import { newIdempotencyKey } from "./api.js";
import { saved } from "./store.js";

const TAPS_IN_ONE_ENTRY = 50;

export const commandType = (tap) => tap.body.commands?.[0].type;

/** Rewrite the queue after the server has refused its oldest tap. */
export function handleRefusal(problem) {
  const [refused, ...later] = saved.queue;
  const notice = { problem: { ...problem, tablet: undefined }, tap: refused };
  const hand = problem.tablet?.table.hand;
  const running = hand && !hand.ended_at && hand.id;
  if (commandType(refused) === "unapplied") {
    // The server would not even record these taps as unapplied, so they are shown for the floor to copy.
    return notifyAndRequeue({ ...notice, entries: refused.body.commands[0].entries }, later);
  }
  if (commandType(refused) === "next_hand" && running === refused.follows) {
    // The dealer has gone on to the next hand, so the running hand is finished as a summary first.
    const body = { ...refused.body, commands: [{ type: "finish_as_summary" }, ...refused.body.commands] };
    saved.queue = [{ ...refused, key: newIdempotencyKey(), body }, ...later];
    return undefined;
  }
  const undo = later.find((tap) => tap.undoes === refused.key);
  const lost = [refused, ...(undo ? [undo] : later.filter(dependsOn(refused)))];
  // A single tap that was refused while online needs no record, because the dealer can correct it at once.
  if (!commandType(refused) || (lost.length === 1 && !refused.body.offline)) return notifyAndRequeue(notice, later);

  const finish = !undo && refused.ofHand && lost.some((tap) => tap.isPlain);
  const replacements = [];
  for (let index = 0; index < lost.length; index += TAPS_IN_ONE_ENTRY) {
    const isLast = index + TAPS_IN_ONE_ENTRY >= lost.length;
    replacements.push(unappliedTap(lost.slice(index, index + TAPS_IN_ONE_ENTRY), problem, finish && isLast));
  }
  const finished = finish && running === refused.body.hand && hand.number;
  const rest = later.filter((tap) => !lost.includes(tap));
  return notifyAndRequeue({ ...notice, unapplied: lost.length, finished }, [...replacements, ...rest]);
}

function dependsOn(refused) {
  const sameHand = (tap) => tap.body.hand === refused.body.hand && tap.begunBy === refused.begunBy;
  return (tap) => tap.ofHand && (tap.begunBy === refused.key || (refused.ofHand && sameHand(tap)));
}

/**
 * Make the tap that records `taps` in the history as unapplied. With `finish`, it also finishes their hand as a
 * summary.
 */
export function unappliedTap(taps, problem, finish = false) {
  const { badge, unverified, device_at, hand } = taps[0].body;
  const table = saved.state.table.id;
  const command = {
    type: "unapplied",
    code: problem.code,
    reason: problem.in_english ?? problem.detail, // the history is kept in English
    entries: taps.map((tap) => ({ at: tap.body.device_at, badge: tap.body.badge, table: tap.table, commands: tap.body.commands })),
    meant_for: taps[0].table === table ? hand : null,
    finish,
  };
  const body = { commands: [command], badge, unverified, device_at, offline: true };
  return { key: newIdempotencyKey(), table, body };
}

function notifyAndRequeue(notice, queue) {
  saved.notices = [...saved.notices, notice];
  saved.queue = queue;
}
