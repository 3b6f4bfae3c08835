// The seats as the dealer sees them, clockwise from the dealer's left, with the pots between.

import { card } from "../floorcall/cards.js";
import { h } from "../floorcall/dom.js";
import { openSeat, taps } from "./menus.js";
import { kept, now, pack, show } from "./store.js";
import { money, t } from "../floorcall/words.js";

const MOST_WAITING = 6;

/** `next` is the seat whose turn it is, and the down cards that are due before it.
 * It may also say what a `touch` on the cards in the middle does. */
export function felt(sight, next, centre, isBare = false) {
  const { game } = pack();
  const { hand, slots } = sight;
  const seats = slots.map((number, at) => seat(game, sight, next, number, at + 1));
  const middle = centre ?? (hand && game.centre(hand, next.touch));
  return h("main.felt", { class: { few: slots.length <= 4, crowded: slots.length > 8, bare: isBare } }, seats, h(".centre", null, middle));
}

function seat(game, sight, next, number, slot) {
  const { hand, running } = sight;
  const stay = sight.seats.get(number);
  const dealtIn = Boolean(hand) && number in hand.stacks && (running || Boolean(stay));
  const onclick = () => (now.offline && running && (dealtIn || !hand) ? show({ picking: { seat: number } }) : openSeat(number));
  if (!stay && !dealtIn) {
    return h(`button.seat.empty.slot-${slot}`, { onclick, "data-seat": number }, h("b", null, number), t("Empty"));
  }
  const stack = stay ? stay.stack : hand.stacks[number];
  const gain = !running && dealtIn && hand.recording === "full" && hand.net?.[number];
  const classes = {
    turn: (now.picking?.seat ?? next.seat) === number,
    out: running ? Boolean(hand) && (!dealtIn || game.isOut(hand, number)) : stay.sitting_out,
    folded: dealtIn && game.isOut(hand, number),
    wins: dealtIn && game.wins(hand, number),
  };
  const waiting = (code) => game.card(code, { onclick, classes: { waiting: true } });
  const isStale = now.offline && kept.state.screen.composes; // only the referee can count a hand
  const touched = touch(number, onclick);
  const down = touched(0, "??");
  const due = next.down.includes(number) && card("??", { ...down, seat: number, classes: { ...down.classes, due: true } });
  return h(
    `section.seat.slot-${slot}`,
    { class: classes },
    h(
      "button.plate",
      { onclick, "data-seat": number },
      h("b", null, number),
      kept.state.table.button === number && h("span.button", { "aria-label": t("Button") }, "D"),
      h("span.player", null, stay?.player),
      stay?.score !== undefined && h("span.score", { "aria-label": t("Score") }, `★ ${stay.score}`),
      stack !== null && !now.offline && h("span.stack", null, money(stack)),
    ),
    h(".cards", null, dealtIn && !isStale && game.cards(hand, number, touched), sight.cards.get(number)?.slice(-MOST_WAITING).map(waiting), due),
    h(
      ".status",
      null,
      dealtIn && !now.offline && (running || !stay.sitting_out) && game.status(hand, number),
      sight.said.has(number) && h("span.tag.waiting", null, sight.said.get(number)),
      Boolean(gain) && h("span.gain", { class: { won: gain > 0 } }, `${gain > 0 ? "+" : ""}${money(gain)}`),
      stay?.sitting_out && h("span.tag", null, away(stay)),
      running && stay?.added > 0 && h("span.tag", null, `+${money(stay.added)}`),
    ),
  );
}

function away({ held_until }) {
  if (!held_until) return t("Sitting out");
  const minutes = Math.ceil((Date.parse(held_until) - Date.now()) / 60_000);
  return minutes > 0 ? t("Held, {minutes} min", { minutes }) : t("Hold is over");
}

/** An up card is mended by touching it. A down card is turned up or shown. */
function touch(seat, otherwise) {
  return (position, code) => {
    const place = code === "??" ? "down_card" : "card";
    const isOffered = taps(place, seat).length > 0;
    // While a tap is on its way, the touch is kept until its answer says what is offered.
    if (now.offline || !(isOffered || kept.queue.length)) return { onclick: otherwise };
    const picked = now.picking?.seat === seat && now.picking.position === position;
    const onclick = () => show({ picking: picked ? null : { place, seat, position } });
    return { onclick, classes: { picked, turns: isOffered && code === "??" } };
  };
}
