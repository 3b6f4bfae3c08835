// Builds the menus that open from a seat and from the Irregularity button.

import { optimisticTable } from "./optimistic.js";
import { choiceButton, buttonGroup, openDialog, dialog } from "../floorcall/dialogs.js";
import { refereeButtons } from "./referee.js";
import { offlineBoardTap, offlineTaps, tableTap, tapsAt } from "./offered_taps.js";
import { calledPlayers } from "./players.js";
import { onCardSwiped } from "./swiped_cards.js";
import { swipeField } from "../floorcall/swipe.js";
import { buyInTaps, seatingTaps, tipTaps } from "./seat_taps.js";
import { summaryTap } from "./summary_taps.js";
import { saved, ui } from "./store.js";
import { startTap } from "./tap_flow.js";
import { h } from "../floorcall/dom.js";
import { money, t } from "../floorcall/i18n.js";

export function openSeatMenu(seat) {
  const calledTo = !optimisticTable().seats.has(seat) && calledPlayers();
  openDialog(() => {
    const { seats, running, hand } = optimisticTable();
    const [stay, inHand] = [seats.get(seat), running && hand && seat in hand.stacks];
    const irregular = ui.offline || !(inHand || stay) ? [] : tapsAt("seat", seat);
    const isOffered = ({ name }) => name === "straddle" && irregular.some((tap) => tap.name === name);
    const outOfTurn = inHand && !ui.offline ? [...offlineTaps("seat", seat), ...offlineTaps("grid", seat)].filter((tap) => !isOffered(tap)) : [];
    const stack = !ui.offline && Number.isInteger(stay?.stack) && money(stay.stack);
    const called = calledTo && calledTo(seat) && t("Called here: {name}", { name: calledTo(seat) });
    const title = [t("Seat {seat}", { seat }), stay?.player ?? called, stack].filter(Boolean).join(" · ");
    const isLive = !saved.state.table.reconstructs;
    const tips = stay && isLive && buttonGroup(t("Tip"), tipTaps(seat).map(menuButton));
    return dialog(title, [
      !running && tips,
      !stay && isLive && h(".buy-ins", null, buttonGroup(t("Seat a player with"), buyInTaps(seat).map(menuButton))),
      buttonGroup(t("Irregularity"), irregular.map((tap) => menuButton(withSeatInNote(tap, seat)))),
      buttonGroup(t("Out of turn, or not as the rules say"), outOfTurn.map(menuButton)),
      buttonGroup(t("Seat and chips"), seatingTaps(seat, stay, running).map(menuButton)),
      running && tips,
      isLive && swipeField((card) => onCardSwiped(card, seat)),
    ]);
  });
}

export function openHandMenu() {
  openDialog(() => {
    const optimistic = optimisticTable();
    const { running, slots, seats } = optimistic;
    const seat = (number) => seats.has(number) && choiceButton(`seat-${number}`, t("Seat {seat}", { seat: number }), () => openSeatMenu(number));
    const note = tableTap("note", t("Note"), {}, { kind: "text", field: "text", title: t("What happened?") });
    const summary = !running && !saved.state.table.reconstructs && summaryTap(optimistic);
    const canReset = saved.state.table.allowed.some(({ type }) => type === "reset_scores");
    const reset = { ...tableTap("reset_scores", t("Reset the scores"), {}), consequence: t("Every seat starts again from nothing.") };
    return dialog(t("Irregularity"), [
      buttonGroup(t("The whole hand"), (ui.offline ? [offlineMisdeal(running)] : tapsAt("hand")).map(menuButton)),
      !ui.offline && buttonGroup(t("One seat"), slots.map(seat)),
      buttonGroup(t("Other"), [refereeButtons(), [running && offlineBoardTap(), note, summary, canReset && reset].filter(Boolean).map(menuButton)]),
    ]);
  });
}

function offlineMisdeal(running) {
  const commands = [...(running ? [] : [{ type: "start_hand" }]), { type: "mark_misdeal", reason: "Marked while the tablet was offline" }];
  const consequence = t("The antes and the collection go back. Call the floor by voice: the audit will ask who agreed.");
  return { name: "misdeal", label: t("Misdeal"), commands, consequence, ends: true };
}

export function menuButton(tap) {
  const label = [tap.caption ?? tap.label, tap.floor && h("small", null, t("Floor"))];
  return choiceButton(tap.name, label, () => startTap(tap), { floor: tap.floor });
}

/** Put the seat into a note's text. On a summary table an irregularity is only a note, which has no seat field. */
function withSeatInNote(tap, seat) {
  if (tap.seat) return tap;
  return { ...tap, seat, commands: tap.commands.map((note) => ({ ...note, text: `Seat ${seat}: ${note.text}` })) };
}
