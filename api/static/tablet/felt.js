// Renders the table: the seats, clockwise from the dealer's left, around the pots or cards in the middle.

import { card } from "../floorcall/cards.js";
import { h } from "../floorcall/dom.js";
import { openSeatMenu } from "./menus.js";
import { tapsAt } from "./offered_taps.js";
import { saved, ui, gameContext, showsButton, update } from "./store.js";
import { money, t } from "../floorcall/i18n.js";

const MAX_PENDING_CARDS = 7;

/**
 * Render the table. `next.seat` is the seat to act, `next.down` has a seat once for each down card that it is
 * first due. The optional `next.touch` handles touches on the cards in the middle, and `next.button` goes below them.
 */
export function felt(optimistic, next, center) {
  const { game } = gameContext();
  const { hand, board } = optimistic;
  const middle = center ?? (hand && (calledOff(hand) ?? [game.center({ ...hand, board }, next.touch), next.button]));
  return feltWith(optimistic, (number) => seatParts(game, optimistic, next, number), middle);
}

/** Lay the seats out around the middle. `partsOf(number)` returns a seat's `classes` and `parts`, or null if it is empty. */
export function feltWith({ slots }, partsOf, middle, isBare = false) {
  const seat = (number, index) => {
    const { classes, parts } = partsOf(number) ?? {};
    if (parts) return h(`section.seat.slot-${index + 1}`, { class: classes }, parts);
    return h(`button.seat.empty.slot-${index + 1}`, { onclick: () => openSeatMenu(number), "data-seat": number }, h("b", null, number), buttonMarker(number), t("Empty"));
  };
  return h("main.felt", { class: { few: slots.length <= 4, crowded: slots.length > 8, bare: isBare } }, slots.map(seat), h(".center", null, middle));
}

export function calledOff({ phase, undone }) {
  if (undone) return [];
  const word = { misdeal: t("Misdeal"), void: t("Void hand") }[phase];
  return word && h(".called-off", null, h("b", null, word), t("All money goes back, and the button stays."));
}

const buttonSeat = ({ screen, table }) => screen.button ?? table.button; // a saved screen of 0.1 has none
const buttonMarker = (number) => showsButton() && buttonSeat(saved.state) === number && h("span.button", { "aria-label": t("Button") }, "D");

/** Render a seat's number, player and stack, as the button that a touch on the seat hits. */
export function plate(number, stay, stack, attributes) {
  const showsStack = stack !== null && !ui.offline && !saved.state.discreet;
  return h(
    "button.plate",
    { ...attributes, "data-seat": number },
    h("b", null, number),
    buttonMarker(number),
    h("span.player", null, stay ? stay.player : t("Has left")),
    stay?.score !== undefined && h("span.score", { "aria-label": t("Score") }, `★ ${stay.score}`),
    showsStack && h("span.stack", null, money(stack)),
  );
}

export function absenceTag({ sitting_out, held_until }) {
  const minutes = Math.ceil((Date.parse(held_until) - Date.now()) / 60_000);
  const held = () => (minutes > 0 ? t("Held, {minutes} min", { minutes }) : t("Hold is over"));
  return sitting_out && h("span.tag", null, held_until ? held() : t("Sitting out"));
}

/**
 * Return the player to show in a seat, and whether to show the seat's hand with them. A newcomer never gets the last
 * occupant's cards, and waits to be shown while that occupant's hand is still live.
 */
function occupantOf(game, { hand, running, seats }, number) {
  const stay = seats.get(number);
  if (!hand || hand.undone || !(number in hand.stacks)) return { stay, dealtIn: false };
  if (stay && stay.stay === (hand.stays?.[number] ?? stay.stay)) return { stay, dealtIn: true };
  return running && !(stay && game.isOut(hand, number)) ? { dealtIn: true } : { stay, dealtIn: false };
}

function seatParts(game, optimistic, next, number) {
  const { hand, running } = optimistic;
  const { stay, dealtIn } = occupantOf(game, optimistic, number);
  if (!stay && !dealtIn) return null;
  const onclick = () => (ui.offline && running && (dealtIn || !hand) ? update({ picking: { seat: number } }) : openSeatMenu(number));
  const folded = (dealtIn && game.isOut(hand, number)) || optimistic.folded.has(number);
  const classes = {
    turn: (ui.picking?.seat ?? next.seat) === number,
    out: running ? folded || (Boolean(hand) && !dealtIn) : stay.sitting_out,
    folded,
    wins: dealtIn && game.wins(hand, number),
  };
  const cards = !(folded && saved.state.discreet) && cardsOf(game, optimistic, next, { number, dealtIn, onclick });
  const parts = [
    plate(number, stay, stay ? stay.stack : hand.stacks[number], { onclick }),
    h(".cards", null, cards),
    h(".status", null, statusOf(game, optimistic, { number, stay, dealtIn })),
  ];
  return { classes, parts };
}

function cardsOf(game, optimistic, next, { number, dealtIn, onclick }) {
  const attributes = cardTouchHandler(number, onclick);
  const pendingCard = (code) => game.card(code, { onclick, classes: { waiting: true } });
  const isStale = ui.offline && saved.state.screen.composes; // only the server knows what a seat holds
  const down = attributes(0, "??");
  return [
    dealtIn && !isStale && game.cards(optimistic.hand, number, attributes),
    optimistic.cards.get(number)?.slice(-MAX_PENDING_CARDS).map(pendingCard),
    next.down.filter((seat) => seat === number).map(() => card("??", { ...down, seat: number, classes: { ...down.classes, due: true } })),
  ];
}

function statusOf(game, { hand, running, bets, actions }, { number, stay, dealtIn }) {
  const gain = !running && dealtIn && hand.recording === "full" && hand.net?.[number];
  return [
    ui.offline && running && bets.get(number) > 0 && h("span.bet", null, money(bets.get(number))),
    dealtIn && !ui.offline && (running || !stay.sitting_out) && game.status(hand, number),
    actions.has(number) && h("span.tag.waiting", null, actions.get(number)),
    Boolean(gain) && h("span.gain", { class: { won: gain > 0 } }, `${gain > 0 ? "+" : ""}${money(gain)}`),
    stay && absenceTag(stay),
    running && stay?.added > 0 && h("span.tag", null, `+${money(stay.added)}`),
    running && stay?.added < 0 && h("span.tag", null, t("Less {amount}", { amount: money(-stay.added) })),
  ];
}

/**
 * Return the touch handler of a seat's cards. Touching an up card corrects it, and touching a down card turns it up
 * or shows it. Offline, a touch on a card picks its seat.
 */
function cardTouchHandler(seat, fallback) {
  return (position, code) => {
    const place = code === "??" ? "down_card" : "card";
    const isOffered = tapsAt(place, seat).length > 0;
    // While a tap is being sent, the touch is remembered until the answer says which taps are offered.
    if (ui.offline || !(isOffered || saved.queue.length)) return { onclick: fallback };
    const picked = ui.picking?.seat === seat && ui.picking.code === code;
    const onclick = () => update({ picking: picked ? null : { place, seat, position, code } });
    return { onclick, classes: { picked, turns: isOffered && code === "??" } };
  };
}
