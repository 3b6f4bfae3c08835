// Renders the table: the seats, clockwise from the dealer's left, around the pots or cards in the middle.

import { card } from "../floorcall/cards.js";
import { h } from "../floorcall/dom.js";
import { openSeatMenu, tapsAt } from "./menus.js";
import { saved, ui, gameContext, update } from "./store.js";
import { money, t } from "../floorcall/i18n.js";

const MAX_PENDING_CARDS = 6;

/**
 * Render the table. `next.seat` is the seat to act, `next.down` lists the seats that are first due a down card, and
 * the optional `next.touch` handles touches on the cards in the middle.
 */
export function felt(optimistic, next, center, isBare = false) {
  const { game } = gameContext();
  const { hand, slots } = optimistic;
  const seats = slots.map((number, index) => seatElement(game, optimistic, next, number, index + 1));
  const middle = center ?? (hand && game.center(hand, next.touch));
  return h("main.felt", { class: { few: slots.length <= 4, crowded: slots.length > 8, bare: isBare } }, seats, h(".center", null, middle));
}

function seatElement(game, optimistic, next, number, slot) {
  const { hand, running } = optimistic;
  const stay = optimistic.seats.get(number);
  const dealtIn = Boolean(hand) && number in hand.stacks && (running || Boolean(stay));
  const onclick = () => (ui.offline && running && (dealtIn || !hand) ? update({ picking: { seat: number } }) : openSeatMenu(number));
  if (!stay && !dealtIn) {
    return h(`button.seat.empty.slot-${slot}`, { onclick, "data-seat": number }, h("b", null, number), t("Empty"));
  }
  const stack = stay ? stay.stack : hand.stacks[number];
  const gain = !running && dealtIn && hand.recording === "full" && hand.net?.[number];
  const classes = {
    turn: (ui.picking?.seat ?? next.seat) === number,
    out: running ? Boolean(hand) && (!dealtIn || game.isOut(hand, number)) : stay.sitting_out,
    folded: dealtIn && game.isOut(hand, number),
    wins: dealtIn && game.wins(hand, number),
  };
  const pendingCard = (code) => game.card(code, { onclick, classes: { waiting: true } });
  const isStale = ui.offline && saved.state.screen.composes; // only the server knows what a seat holds
  const cardAttributes = cardTouchHandler(number, onclick);
  const down = cardAttributes(0, "??");
  const due = next.down.includes(number) && card("??", { ...down, seat: number, classes: { ...down.classes, due: true } });
  return h(
    `section.seat.slot-${slot}`,
    { class: classes },
    h(
      "button.plate",
      { onclick, "data-seat": number },
      h("b", null, number),
      saved.state.table.button === number && h("span.button", { "aria-label": t("Button") }, "D"),
      h("span.player", null, stay?.player),
      stay?.score !== undefined && h("span.score", { "aria-label": t("Score") }, `★ ${stay.score}`),
      stack !== null && !ui.offline && h("span.stack", null, money(stack)),
    ),
    h(".cards", null, dealtIn && !isStale && game.cards(hand, number, cardAttributes), optimistic.cards.get(number)?.slice(-MAX_PENDING_CARDS).map(pendingCard), due),
    h(
      ".status",
      null,
      dealtIn && !ui.offline && (running || !stay.sitting_out) && game.status(hand, number),
      optimistic.actions.has(number) && h("span.tag.waiting", null, optimistic.actions.get(number)),
      Boolean(gain) && h("span.gain", { class: { won: gain > 0 } }, `${gain > 0 ? "+" : ""}${money(gain)}`),
      stay?.sitting_out && h("span.tag", null, absenceLabel(stay)),
      running && stay?.added > 0 && h("span.tag", null, `+${money(stay.added)}`),
      running && stay?.added < 0 && h("span.tag", null, t("Less {amount}", { amount: money(-stay.added) })),
    ),
  );
}

function absenceLabel({ held_until }) {
  if (!held_until) return t("Sitting out");
  const minutes = Math.ceil((Date.parse(held_until) - Date.now()) / 60_000);
  return minutes > 0 ? t("Held, {minutes} min", { minutes }) : t("Hold is over");
}

/**
 * Return the touch handler of a seat's cards. Touching an up card corrects it, and touching a down card turns it up
 * or shows it.
 */
function cardTouchHandler(seat, fallback) {
  return (position, code) => {
    const place = code === "??" ? "down_card" : "card";
    const isOffered = tapsAt(place, seat).length > 0;
    // While a tap is being sent, the touch is remembered until the answer says which taps are offered.
    if (ui.offline || !(isOffered || saved.queue.length)) return { onclick: fallback };
    const picked = ui.picking?.seat === seat && ui.picking.position === position;
    const onclick = () => update({ picking: picked ? null : { place, seat, position } });
    return { onclick, classes: { picked, turns: isOffered && code === "??" } };
  };
}
