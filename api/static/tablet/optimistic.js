// Computes the table to show: the server's latest state, plus the taps that are still in the queue. It applies no game
// rules, and only shows what was touched.

import { saved } from "./store.js";
import { commandType } from "./unapplied.js";

const MOST_SLOTS = 10;

export function optimisticTable() {
  const { table } = saved.state;
  const seats = new Map(table.seats.map((seat) => [seat.seat, { ...seat }]));
  const optimistic = {
    seats,
    hand: table.hand,
    running: Boolean(table.hand) && !table.hand.ended_at,
    cards: new Map(), // each seat's cards that are not recorded yet
    actions: new Map(), // each seat's latest action that is not recorded yet
    summaries: 0,
  };
  const history = [];
  for (const tap of saved.queue) {
    const type = commandType(tap);
    if (type === "undo_tap") history.pop();
    else if (tap.ofHand || tap.ends || ["start_hand", "next_hand"].includes(type)) history.push(tap);
    else tap.body.commands?.forEach((command) => applySeatCommand(seats, command));
  }
  history.forEach((tap) => applyQueuedTap(optimistic, tap));
  return { ...optimistic, slots: visibleSeats(optimistic) };
}

function applySeatCommand(seats, { type, seat, stack = null, player = null }) {
  if (type === "sit") seats.set(seat, { seat, stack, player });
  else if (type === "stand") seats.delete(seat);
  else if (seats.has(seat) && ["sit_in", "sit_out", "hold"].includes(type)) seats.get(seat).sitting_out = type !== "sit_in";
}

function applyQueuedTap(optimistic, tap) {
  const add = (seat, card) => optimistic.cards.set(seat, [...(optimistic.cards.get(seat) ?? []), card]);
  tap.down?.forEach((seat) => add(seat, "??"));
  for (const { type, seat, card, cards } of tap.body.commands) {
    if (["start_hand", "next_hand"].includes(type)) {
      Object.assign(optimistic, { hand: null, cards: new Map(), actions: new Map() });
      optimistic.running = type === "start_hand";
      optimistic.summaries += type === "next_hand";
    } else if (tap.ends || type === "finish_as_summary") optimistic.running = false;
    else if (card && !["correct_card", "stray_card"].includes(type)) add(seat, card);
    else if (cards?.length && seat) cards.forEach((each) => add(seat, each));
    else if (seat) optimistic.actions.set(seat, tap.label);
  }
}

/** Return the seat numbers to render, clockwise from the dealer's left. */
function visibleSeats({ seats, hand, running }) {
  const dealtIn = running && hand ? Object.keys(hand.stacks).map(Number) : [];
  const numbers = new Set([...new Set([...dealtIn, ...seats.keys()])].slice(0, MOST_SLOTS));
  const shown = Math.min(Math.max(saved.state.screen.most_players, saved.state.table.size), MOST_SLOTS);
  for (let free = 1; numbers.size < shown; free++) numbers.add(free);
  return [...numbers].sort((a, b) => a - b);
}
