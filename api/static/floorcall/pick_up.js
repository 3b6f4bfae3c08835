// Enters the table as it lies, to begin a hand's log from there or to catch up one that has fallen behind.

import { h } from "./dom.js";
import { buttonGroup, choiceButton, openDialog } from "./dialogs.js";
import { amountButton, ask, draftFor, entryDialog, entryGrid, errorOf, seatButtons, submit, upCards } from "./hand_entry.js";
import { potName, runningHand } from "./hands.js";
import { update } from "./ui.js";
import { money, t } from "./i18n.js";

const FIRST_STREET = 2;

const newSeat = () => ({ cards: ["??"], wild: false, bet: 0, all_in: false });
const isIn = (seat) => upCards(seat).length > 0;

export function openPickUp(table) {
  const { hand } = table.view();
  const running = runningHand(table.view());
  const logged = running?.seats.filter(({ live, cards }) => live && cards.length) ?? [];
  const draft = draftFor("pick_up", table.view(), () => ({
    seats: new Map(logged.map(({ seat, cards, wild, all_in }) => [seat, { ...newSeat(), cards, wild, all_in }])),
    pot: 0,
    pots: [], // the side pots
    next: null, // the seat to act, or "nobody" once the street's betting is over
    replacesLast: false, // the dealer had recorded this very hand with one touch, and it must not be charged twice
  }));
  draft.onChange = update;
  const send = () => {
    const command = { type: logged.length ? "catch_up" : "pick_up", ...asItLies(draft) };
    const beginning = running ? [] : [...(draft.replacesLast ? [{ type: "retract", never_dealt: true }] : []), { type: "start_hand" }];
    return submit(draft, table, [...beginning, command], hand?.id);
  };
  openDialog(() => entryDialog(t("Log from here"), draft, () => body(draft, table, send)));
}

function asItLies({ seats, pot, pots, next }) {
  const named = [...seats].filter(([, seat]) => isIn(seat) || seat.bet);
  const lying = (seat) => (isIn(seat) ? { ...seat, wild: seat.wild && seat.cards.includes("Jk") } : { bet: seat.bet, out: true });
  return {
    street: Math.max(FIRST_STREET, ...named.map(([, { cards }]) => cards.length)),
    pots: [{ amount: pot }, ...pots],
    seats: Object.fromEntries(named.map(([number, seat]) => [number, lying(seat)])),
    ...(next === "nobody" ? { betting_over: true } : { to_act: next }),
  };
}

function body(draft, table, send) {
  const seat = draft.seats.get(draft.active);
  const caption = (one, number) => [one.bet > 0 && money(one.bet), one.all_in && t("All-in"), draft.next === number && t("To act")].filter(Boolean).join(" · ");
  const askForThePot = () => ask(draft, table, { kind: "amount", title: t("The pot in the middle, without the bets in front of the seats"), min: 0 }, (cents) => ((draft.pot = cents), send()));
  const isReady = [...draft.seats.values()].some(isIn) && !draft.isSending;
  const start = h("button.choice.go", { onclick: draft.pot ? send : askForThePot, disabled: !isReady, "data-tap": "done" }, t("Done"));
  return [
    seatButtons(draft, table, newSeat, caption),
    errorOf(draft) || h("h3", null, seat ? t("Touch seat {seat}'s up cards, then the next seat.", { seat: draft.active }) : t("Touch a seat that is still in the hand.")),
    entryGrid(draft, table),
    h(".tools", null, buttonGroup(null, seat ? seatTools(draft, table, seat) : []), buttonGroup(null, [...tableTools(draft, table), start])),
  ];
}

const toggle = (name, label, chosen, change) => choiceButton(name, label, () => (change(), update()), { chosen });

function seatTools(draft, table, seat) {
  const hasDownCard = seat.cards.includes("??");
  const isNext = draft.next === draft.active;
  return [
    amountButton(draft, table, { name: "bet", label: t("Its bet"), cents: seat.bet, set: (cents) => (seat.bet = cents) }),
    toggle("all_in", t("All-in"), seat.all_in, () => (seat.all_in = !seat.all_in)),
    toggle("to_act", t("To act"), isNext, () => (draft.next = isNext ? null : draft.active)),
    toggle("no_down_card", t("No down card"), !hasDownCard, () => (seat.cards = hasDownCard ? upCards(seat) : ["??", ...seat.cards])),
    toggle("out", t("Has folded"), false, () => Object.assign(seat, { cards: ["??"], all_in: false })),
  ];
}

function tableTools(draft, table) {
  const isOver = draft.next === "nobody";
  const { hand } = table.view();
  const wasOneTouch = hand?.summary && hand.seats.every(({ cards }) => !cards.length);
  const sidePot = (pot, index) => toggle(`side_pot-${index}`, [`${potName(index + 1)} ${money(pot.amount)}`, h("small", null, t("Touch to remove"))], true, () => draft.pots.splice(index, 1));
  return [
    amountButton(draft, table, { name: "pot", label: potName(0, draft.pots.length + 1), cents: draft.pot, set: (cents) => (draft.pot = cents) }),
    ...draft.pots.map(sidePot),
    choiceButton("side_pot", t("Add a side pot"), () => addSidePot(draft, table)),
    toggle("betting_over", t("This betting round is over"), isOver, () => (draft.next = isOver ? null : "nobody")),
    wasOneTouch && toggle("replaces_last", t("It was hand {number}, already recorded", hand), draft.replacesLast, () => (draft.replacesLast = !draft.replacesLast)),
  ];
}

function addSidePot(draft, table) {
  const live = [...draft.seats].filter(([, seat]) => isIn(seat));
  const add = (amount, seats) => {
    draft.pots.push({ amount, seats });
    for (const [number, seat] of live) seat.all_in ||= !seats.includes(number);
  };
  const who = { kind: "seats", title: t("Who is in this side pot?"), seats: live.map(([number]) => number), least: 1 };
  ask(draft, table, { kind: "amount", title: t("Add a side pot") }, (amount) => ask(draft, table, who, (seats) => add(amount, seats)));
}
