// Seats the player whose card has been swiped, or gives the card to a seat that is taken.

import { buttonGroup, choiceButton, closeDialog, dialog, openDialog } from "../floorcall/dialogs.js";
import { h } from "../floorcall/dom.js";
import { sentenceOf } from "../floorcall/http.js";
import { t } from "../floorcall/i18n.js";
import { swipeField } from "../floorcall/swipe.js";
import { newIdempotencyKey, request } from "./api.js";
import { optimisticTable } from "./optimistic.js";
import { calledPlayers, fieldsOf, matchesFor, whoIsCalled } from "./players.js";
import { refresh } from "./queue.js";
import { buyInTaps, sitTap } from "./seat_taps.js";
import { saved } from "./store.js";
import { startTap } from "./tap_flow.js";

const LONGEST_NAME = 80;

/** Find the card's holder, and ask for a seat unless one is given. Offline, the server looks the card up later. */
export async function onCardSwiped(card, seat) {
  const holders = (await matchesFor(card))?.filter((player) => player.has_the_card);
  if (holders && holders.length !== 1) return tell(t("Card"), t("No player has the card {card}.", { card }));
  const fields = holders ? fieldsOf(holders[0]) : { player: card.slice(0, LONGEST_NAME), walk_in: true };
  return seat ? giveSeat(seat, fields) : askForSeat(fields);
}

const tell = (title, problem) => openDialog(() => dialog(title, [h("p.consequence.bad", null, problem), swipeField(onCardSwiped)], { closeLabel: t("Close") }));

function askForSeat(fields) {
  const calledTo = calledPlayers();
  openDialog(() => {
    const { slots, seats } = optimisticTable();
    const button = (seat, name) => choiceButton(`seat-${seat}`, [t("Seat {seat}", { seat }), name && h("small", null, name)], () => giveSeat(seat, fields));
    return dialog(fields.player, [
      buttonGroup(t("Sits down in"), slots.filter((seat) => !seats.has(seat)).map((seat) => button(seat, calledTo(seat)))),
      fields.member && buttonGroup(t("Is already playing in"), slots.filter((seat) => seats.has(seat)).map((seat) => button(seat, seats.get(seat).player))),
      swipeField(onCardSwiped),
    ]);
  });
}

async function giveSeat(seat, fields) {
  if (optimisticTable().seats.has(seat)) return nameSeatedPlayer(seat, fields);
  const called = (await whoIsCalled()).find((one) => one.seat === seat && !one.is_known);
  if (!called) return askForChips(seat, fields);
  const answer = (name, label, was_called) => choiceButton(name, label, () => askForChips(seat, { ...fields, was_called }));
  const question = () => buttonGroup(t("Is this {name}, who was called to this seat?", called), [answer("was_called", t("Yes"), true), answer("was_not_called", t("No"), false)]);
  return openSeatDialog(seat, fields, question);
}

function askForChips(seat, fields) {
  if (saved.state.table.tournament) return startTap(sitTap(seat), fields);
  const button = (tap) => choiceButton(tap.name, tap.caption, () => startTap(tap, fields));
  const taps = [...buyInTaps(seat), { ...sitTap(seat), caption: t("Another amount") }];
  return openSeatDialog(seat, fields, () => h(".buy-ins", null, buttonGroup(t("Seat a player with"), taps.map(button))));
}

function openSeatDialog(seat, { player }, body) {
  openDialog(() => dialog(`${t("Seat {seat}", { seat })} · ${player}`, [body(), swipeField((card) => onCardSwiped(card, seat))]));
}

async function nameSeatedPlayer(seat, { member, player }) {
  const answer = member && !saved.queue.length && (await request("POST", "/seated-players", { badge: saved.dealer.badge, seat, member }, newIdempotencyKey()));
  refresh();
  if (answer?.status === 200) return closeDialog();
  return tell(player, answer ? sentenceOf(answer.body) : t("No answer from the server. Try again."));
}
