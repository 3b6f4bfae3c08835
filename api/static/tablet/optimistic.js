// Computes the table to show: the server's latest state, plus the taps that are still in the queue. It applies no game
// rules, and only shows what was touched.

import { runningHand } from "../floorcall/hands.js";
import { mostSeatCards } from "../floorcall/layouts.js";
import { gameContext, layouts, saved } from "./store.js";
import { beginsAHand, commandType, isCall, isMisdeal } from "./taps.js";

const MOST_SLOTS = 10;

export function optimisticTable() {
  const { table, screen } = saved.state;
  const optimistic = {
    seats: new Map(table.seats.map((seat) => [seat.seat, { ...seat }])),
    running: Boolean(runningHand(table)),
    begun: 0, // how many hands the queued taps begin
    ...handOf(table.hand, screen.seen),
  };
  for (const tap of standingTaps()) {
    if (tap.ofHand || tap.ends || beginsAHand(tap)) applyQueuedTap(optimistic, tap);
    else tap.body.commands.forEach((command) => applySeatCommand(optimistic.seats, command));
  }
  return { ...optimistic, slots: visibleSeats(optimistic) };
}

/** Return the queued taps that have not been undone, oldest first. */
export function standingTaps() {
  const standing = [];
  for (const tap of saved.queue.filter((one) => !isCall(one) && commandType(one) !== "unapplied")) {
    if (commandType(tap) === "undo_tap") standing.pop();
    else standing.push(tap);
  }
  return standing;
}

const handOf = (hand, seen) => ({
  hand,
  seen,
  board: hand?.board ?? [], // with the cards that are not recorded yet
  cards: new Map(), // each seat's cards that are not recorded yet
  actions: new Map(), // each seat's latest action that is not recorded yet
  bets: new Map(hand?.seats.map(({ seat, bet }) => [seat, bet ?? 0])),
  folded: new Set(),
  isMisdeal: false,
});

function applySeatCommand(seats, { type, seat, stack = null, player = null }) {
  if (type === "sit") seats.set(seat, { seat, stack, player });
  else if (type === "stand") seats.delete(seat);
  else if (seats.has(seat) && ["sit_in", "sit_out", "hold"].includes(type)) seats.get(seat).sitting_out = type !== "sit_in";
}

function applyQueuedTap(optimistic, tap) {
  const add = (seat, card) => {
    giveCard(optimistic, seat, card);
    optimistic.seen = [...optimistic.seen, card];
    optimistic.actions.delete(seat);
  };
  tap.down?.forEach((seat) => add(seat, "??"));
  for (const command of tap.body.commands) {
    const { type, seat, card, cards } = command;
    gameContext().game.trackOffline(optimistic, command, saved.state.table.rules);
    if (["start_hand", "next_hand"].includes(type)) {
      Object.assign(optimistic, handOf(null, []), { running: type === "start_hand" });
      optimistic.begun += 1;
    } else if (tap.ends || type === "finish_as_summary") Object.assign(optimistic, { running: false, isMisdeal: isMisdeal(tap) });
    else if (type === "replace_card") replaceCard(optimistic, command);
    else if (type === "deal_board") Object.assign(optimistic, { board: [...optimistic.board, card], seen: [...optimistic.seen, card] });
    else if (card && !["correct_card", "stray_card"].includes(type)) add(seat, card);
    else if (cards?.length && seat) cards.forEach((each) => add(seat, each));
    else if (seat) optimistic.actions.set(seat, tap.label);
  }
}

/** Add a card to a seat. If the seat has all that a hand can have, the card is one of its down cards, shown. */
function giveCard(optimistic, number, card) {
  const { hand, cards } = optimistic;
  const recorded = hand?.seats.find(({ seat }) => seat === number)?.cards ?? [];
  const pending = cards.get(number) ?? [];
  const all = [...recorded, ...pending];
  const at = all.length === mostSeatCards(layouts()) ? all.indexOf("??") : -1;
  if (at < 0) return cards.set(number, [...pending, card]);
  all[at] = card;
  optimistic.hand = hand && { ...hand, seats: hand.seats.map((seat) => (seat.seat === number ? { ...seat, cards: all.slice(0, recorded.length) } : seat)) };
  return cards.set(number, all.slice(recorded.length));
}

function replaceCard(optimistic, { was, card }) {
  const replace = (codes) => codes?.map((code) => ({ [was]: card, [card]: was })[code] ?? code);
  const { hand, cards, board, seen } = optimistic;
  optimistic.hand = hand && { ...hand, seats: hand.seats.map((seat) => ({ ...seat, cards: replace(seat.cards) })) };
  optimistic.cards = new Map([...cards].map(([seat, codes]) => [seat, replace(codes)]));
  optimistic.board = replace(board);
  optimistic.seen = replace(seen);
}

/** Return the cards that lie face up at a seat, or at every seat. */
export function upCards({ hand, cards }, number) {
  const lying = [...(hand?.seats ?? []).map((seat) => [seat.seat, seat.cards ?? []]), ...cards];
  return lying.flatMap(([seat, codes]) => (seat === (number ?? seat) ? codes : [])).filter((code) => code !== "??");
}

/** Return the seat numbers to render, clockwise from the dealer's left. */
function visibleSeats({ seats, hand, running }) {
  const dealtIn = running && hand ? Object.keys(hand.stacks).map(Number) : [];
  const numbers = new Set([...new Set([...dealtIn, ...seats.keys()])].slice(0, MOST_SLOTS));
  for (let free = 1; numbers.size < Math.min(saved.state.table.size, MOST_SLOTS); free++) numbers.add(free);
  return [...numbers].sort((a, b) => a - b);
}
