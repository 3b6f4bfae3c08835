// Enters the table as it lies, to begin a hand's log from there or to catch up one that has fallen behind.

import { h } from "./dom.js";
import { buttonGroup, choiceButton, openDialog } from "./dialogs.js";
import { BOARD, activeOf, amountButton, ask, draftFor, entryDialog, entryGrid, errorOf, seatButtons, sidePotButtons, submit, upCards } from "./hand_entry.js";
import { potName, runningHand } from "./hands.js";
import { layoutsThatFit, mostUpCards } from "./layouts.js";
import { update } from "./ui.js";
import { money, t } from "./i18n.js";

const downCards = (count) => Array(count).fill("??");
const newSeat = ({ layouts }) => ({ cards: downCards(layouts[0].down), wild: false, bet: 0, all_in: false });
const hasUpCards = ({ layouts }) => mostUpCards(layouts) > 0;

/** Return whether a seat is in the hand. Where no card is dealt face up, its down cards are enough. */
const isIn = (draft, seat) => (hasUpCards(draft) ? upCards(seat) : seat.cards).length > 0;
const liveSeats = (draft) => [...draft.seats].filter(([, seat]) => isIn(draft, seat));
const mostCards = (draft) => Math.max(0, ...liveSeats(draft).map(([, { cards }]) => cards.length));
const possibleLayouts = (draft) => layoutsThatFit(draft.layouts, mostCards(draft), draft.board.cards.length);

export function openPickUp(table) {
  const { hand, layouts } = table.view();
  const running = runningHand(table.view());
  const logged = running?.seats.filter(({ live, cards }) => live && cards.length) ?? [];
  const draft = draftFor("pick_up", table.view(), () => ({
    layouts,
    seats: new Map(logged.map(({ seat, cards, wild, all_in }) => [seat, { cards, wild, bet: 0, all_in }])),
    board: { cards: running?.board ?? [] },
    pot: 0,
    pots: [], // the side pots
    next: null, // the seat to act, or "nobody" once the street's betting is over
    replacesLast: false, // the dealer had recorded this very hand with one touch, and it must not be charged twice
  }));
  draft.onChange = update;
  const send = (layout) => {
    const command = { type: logged.length ? "catch_up" : "pick_up", ...asItLies(draft, layout) };
    const beginning = running ? [] : [...(draft.replacesLast ? [{ type: "retract", never_dealt: true }] : []), { type: "start_hand" }];
    return submit(draft, table, [...beginning, command], hand?.id);
  };
  openDialog(() => entryDialog(t("Log from here"), draft, () => body(draft, table, send)));
}

function asItLies(draft, layout) {
  const { seats, board, pot, pots, next } = draft;
  const named = [...seats].filter(([, seat]) => isIn(draft, seat) || seat.bet);
  const lastDownCards = downCards(layout.down - possibleLayouts(draft)[0].down);
  const lying = (seat) => (isIn(draft, seat) ? { ...seat, cards: [...seat.cards, ...lastDownCards], wild: seat.wild && seat.cards.includes("Jk") } : { bet: seat.bet, out: true });
  return {
    street: layout.street,
    board: board.cards,
    pots: [{ amount: pot }, ...pots],
    seats: Object.fromEntries(named.map(([number, seat]) => [number, lying(seat)])),
    ...(next === "nobody" ? { betting_over: true } : { to_act: next }),
  };
}

function body(draft, table, send) {
  const seat = draft.seats.get(draft.active);
  const caption = (one, number) => [!hasUpCards(draft) && !isIn(draft, one) && t("Has folded"), one.bet > 0 && money(one.bet), one.all_in && t("All-in"), draft.next === number && t("To act")].filter(Boolean).join(" · ");
  const layouts = possibleLayouts(draft);
  const choices = layouts.map((layout) => ({ label: capitalized(layout.name), set: { answer: layout } }));
  const finish = () => (layouts.length > 1 ? ask(draft, table, { kind: "choice", title: t("Which street is it?"), choices }, send) : send(layouts[0]));
  const askForThePot = () => ask(draft, table, { kind: "amount", title: t("The pot in the middle, without the bets in front of the seats"), min: 0 }, (cents) => ((draft.pot = cents), finish()));
  const isReady = liveSeats(draft).length > 0 && layouts.length > 0 && !draft.isSending;
  const start = h("button.choice.go", { onclick: draft.pot ? finish : askForThePot, disabled: !isReady, "data-tap": "done" }, t("Done"));
  return [
    seatButtons(draft, table, () => newSeat(draft), caption, !hasUpCards(draft) && choices[0].label),
    errorOf(draft) || h("h3", null, instruction(draft)),
    entryGrid(draft, table, hasUpCards(draft) ? activeOf(draft) : draft.board),
    h(".tools", null, buttonGroup(null, seat ? seatTools(draft, table, seat) : []), buttonGroup(null, [...tableTools(draft, table), start])),
  ];
}

function instruction(draft) {
  if (!hasUpCards(draft)) return t("Touch each seat that is still in the hand, and the board's cards.");
  if (draft.active === BOARD) return t("Touch the board's cards, then a seat.");
  return draft.active ? t("Touch seat {seat}'s up cards, then the next seat.", { seat: draft.active }) : t("Touch a seat that is still in the hand.");
}

const capitalized = (words) => words[0].toUpperCase() + words.slice(1);

const toggle = (name, label, chosen, change) => choiceButton(name, label, () => (change(), update()), { chosen });

function seatTools(draft, table, seat) {
  const hasDownCard = seat.cards.includes("??");
  const hasOneDownCard = draft.layouts.every(({ down }) => down === 1);
  const isNext = draft.next === draft.active;
  // A seat with up cards comes back when they are entered again. One without needs this button for that too.
  const isOut = !hasUpCards(draft) && !isIn(draft, seat);
  const fold = () => Object.assign(seat, { cards: hasUpCards(draft) || isOut ? newSeat(draft).cards : [], all_in: false });
  return [
    amountButton(draft, table, { name: "bet", label: t("Its bet"), cents: seat.bet, set: (cents) => (seat.bet = cents) }),
    toggle("all_in", t("All-in"), seat.all_in, () => (seat.all_in = !seat.all_in)),
    toggle("to_act", t("To act"), isNext, () => (draft.next = isNext ? null : draft.active)),
    hasOneDownCard && toggle("no_down_card", t("No down card"), !hasDownCard, () => (seat.cards = hasDownCard ? upCards(seat) : ["??", ...seat.cards])),
    toggle("out", t("Has folded"), isOut, fold),
  ];
}

function tableTools(draft, table) {
  const isOver = draft.next === "nobody";
  const { hand } = table.view();
  const wasOneTouch = hand?.summary && hand.seats.every(({ cards }) => !cards.length);
  const live = liveSeats(draft);
  const markAllIn = ({ seats }) => live.forEach(([number, seat]) => (seat.all_in ||= !seats.includes(number)));
  return [
    amountButton(draft, table, { name: "pot", label: potName(0, draft.pots.length + 1), cents: draft.pot, set: (cents) => (draft.pot = cents) }),
    ...sidePotButtons(draft, table, live.map(([number]) => number), markAllIn),
    toggle("betting_over", t("This betting round is over"), isOver, () => (draft.next = isOver ? null : "nobody")),
    wasOneTouch && toggle("replaces_last", t("It was hand {number}, already recorded", hand), draft.replacesLast, () => (draft.replacesLast = !draft.replacesLast)),
  ];
}
