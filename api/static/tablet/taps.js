// Makes the taps that go into the queue, and says what a queued one is.
//
// A queued tap is saved and must survive an upgrade, so its field names must not change.

import { money, t } from "../floorcall/i18n.js";
import { newIdempotencyKey } from "./api.js";
import { gameContext, saved, ui } from "./store.js";

export const commandType = (tap) => tap.body.commands?.[0].type;

export const beginsAHand = (tap) => ["start_hand", "next_hand"].includes(commandType(tap));

export const isCall = (tap) => tap.path === "/call";

export const isMisdeal = (tap) => tap.body.commands.at(-1).type === "mark_misdeal";

const sender = () => ({ badge: saved.dealer.badge, unverified: saved.dealer.unverified, offline: ui.offline });

/**
 * Identify the hand on the screen. If the tap that starts it is still queued, `begunBy` is that tap's key, and the
 * hand's id is filled in later.
 */
export function shownHand() {
  const undone = saved.queue.map((tap) => tap.undoes);
  const start = saved.queue.findLast((tap) => beginsAHand(tap) && !undone.includes(tap.key));
  return { hand: start ? null : saved.state.table.hand?.id, begunBy: start?.key };
}

/** Make a tap. `metadata` stays on the tablet: `label`, `choice`, `down`, and `ofHand` for a tap that belongs to the hand. */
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

/** Make a tap about a call. It names the `call` by its id, if the server has given it one yet. */
export const newCall = (action, reason, call) => ({ key: newIdempotencyKey(), table: saved.state.table.id, path: "/call", body: { action, reason, call: call?.id, ...sender() } });

/**
 * Make the tap that records `taps` in the history as unapplied. With `finish`, it also finishes their hand as a
 * summary. Its key follows from theirs, so that two windows of the page cannot record them twice.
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
  return { key: `${taps[0].key}-unapplied`, table, body };
}

/** Describe a queued tap, such as "Seat 3: Bet or raise $8". */
export function tapInWords({ label, body: { commands = [] } }) {
  const { type, seat, card, cards, was, to, amount, stack } = commands.at(-1) ?? {};
  const named = [was, card, ...(Array.isArray(cards) ? cards : [])].filter((code) => code && code !== "??").map(gameContext().game.cardName);
  const cents = [to, amount, stack].find(Number.isInteger);
  const what = [label ?? type, ...named, cents !== undefined && money(cents)].filter(Boolean).join(" ");
  return seat ? `${t("Seat {seat}", { seat })}: ${what}` : what;
}
