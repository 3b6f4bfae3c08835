// Taps that do not go into the hand: refused by the server, or undone before they were sent.
// They are kept in the history all the same, and the dealer is told of every refusal.

import { newIdempotencyKey } from "./api.js";
import { saved } from "./store.js";

const TAPS_IN_ONE_ENTRY = 50;

export const commandType = (tap) => tap.body.commands?.[0].type;

export function handleRefusal(problem) {
  const [refused, ...later] = saved.queue;
  const notice = { problem: { ...problem, tablet: undefined }, tap: refused };
  const hand = problem.tablet?.table.hand;
  const running = hand && !hand.ended_at && hand.id;
  if (commandType(refused) === "unapplied") {
    // Even the keeping was refused, so the entries stay on the screen until somebody has them.
    return notifyAndRequeue({ ...notice, entries: refused.body.commands[0].entries }, later);
  }
  if (commandType(refused) === "next_hand" && running === refused.follows) {
    // The dealer has dealt on, so the hand that they left behind is over.
    const body = { ...refused.body, commands: [{ type: "finish_as_summary" }, ...refused.body.commands] };
    saved.queue = [{ ...refused, key: newIdempotencyKey(), body }, ...later];
    return undefined;
  }
  const undo = later.find((tap) => tap.undoes === refused.key);
  const lost = [refused, ...(undo ? [undo] : later.filter(dependsOn(refused)))];
  // The dealer is still looking at a lone tap that was answered in time, and can put it right.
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

export function unappliedTap(taps, problem, finish = false) {
  const { badge, unverified, device_at, hand } = taps[0].body;
  const table = saved.state.table.id;
  const command = {
    type: "unapplied",
    code: problem.code,
    reason: problem.in_english ?? problem.detail, // the history is kept in English
    entries: taps.map(({ body }) => ({ at: body.device_at, badge: body.badge, commands: body.commands })),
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
