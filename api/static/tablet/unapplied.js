// What becomes of the queue when the server refuses its oldest tap. Nothing is dropped unseen.

import { newKey } from "./server.js";
import { kept } from "./store.js";

const TAPS_IN_ONE_ENTRY = 50;

export function keepUnapplied(problem) {
  const [refused, ...later] = kept.queue;
  const notice = { problem: { ...problem, tablet: undefined }, tap: refused };
  const [first] = refused.body.commands;
  if (first.type === "unapplied") {
    // Even the keeping was refused, so the entries stay on the screen until somebody has them.
    return settle({ ...notice, entries: first.entries }, later);
  }
  const undoneAtOnce = refused.ofHand && later[0]?.body.commands[0].type === "undo_tap";
  const lost = [refused, ...(undoneAtOnce ? [later[0]] : later.filter(dependsOn(refused)))];
  const wasOffline = lost.some((tap) => tap.body.offline);
  // The dealer is still looking at a lone online tap, and can put it right.
  if (lost.length === 1 && !wasOffline) return settle(notice, later);

  const finish = wasOffline && !undoneAtOnce && refused.ofHand && first.type !== "undo_tap";
  const keepers = [];
  for (let at = 0; at < lost.length; at += TAPS_IN_ONE_ENTRY) {
    const isLast = at + TAPS_IN_ONE_ENTRY >= lost.length;
    keepers.push(keeper(lost.slice(at, at + TAPS_IN_ONE_ENTRY), problem, finish && isLast));
  }
  const number = problem.tablet?.table.hand?.id === refused.body.hand && problem.tablet.table.hand.number;
  const rest = later.filter((tap) => !lost.includes(tap));
  return settle({ ...notice, unapplied: lost.length, finished: finish && number }, [...keepers, ...rest]);
}

function dependsOn(refused) {
  const sameHand = (tap) => tap.body.hand === refused.body.hand && tap.begunBy === refused.begunBy;
  return (tap) => tap.ofHand && (tap.begunBy === refused.key || (refused.ofHand && sameHand(tap)));
}

function keeper(taps, problem, finish) {
  const { badge, unverified, device_at, hand } = taps[0].body;
  const table = kept.state.table.id;
  const command = {
    type: "unapplied",
    code: problem.code,
    reason: problem.in_english ?? problem.detail, // the history is kept in English
    entries: taps.map(({ body }) => ({ at: body.device_at, badge: body.badge, commands: body.commands })),
    meant_for: taps[0].table === table ? hand : null,
    finish,
  };
  const body = { commands: [command], badge, unverified, device_at, offline: true };
  return { key: newKey(), table, body };
}

function settle(notice, queue) {
  kept.notices = [...kept.notices, notice];
  kept.queue = queue;
}
