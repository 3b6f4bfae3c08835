// The lists behind a seat and behind the Irregularity button.

import { expected } from "./expected.js";
import { choice, group, open, sheet } from "../floorcall/sheets.js";
import { kept, now } from "./store.js";
import { begin } from "./tapping.js";
import { h } from "../floorcall/dom.js";
import { t } from "../floorcall/words.js";

export function taps(place, seat) {
  const here = (tap) => tap.place === place && (seat === undefined || (tap.seat ?? seat) === seat);
  return kept.state.screen.taps.filter(here);
}

/** The server's offline taps, in the dealer's language and for this seat. */
export function plainTaps(place, seat) {
  return kept.state.plain
    .filter((tap) => tap.place === place)
    .map((tap) => ({
      ...tap,
      seat,
      place: "plain",
      label: t(tap.label),
      commands: tap.commands.map((command) => ({ ...command, seat })),
      asks: tap.asks?.map((ask) => ({ ...ask, title: t(ask.title), choices: ask.choices?.map((one) => ({ ...one, label: t(one.label) })) })),
    }));
}

export function openSeat(seat) {
  open(() => {
    const { seats, running, hand } = expected();
    const inHand = running && hand && seat in hand.stacks;
    const irregular = now.offline || !(inHand || seats.has(seat)) ? [] : taps("seat", seat);
    const outOfTurn = inHand && !now.offline ? [...plainTaps("seat", seat), ...plainTaps("grid", seat)] : [];
    const title = [t("Seat {seat}", { seat }), seats.get(seat)?.player].filter(Boolean).join(" · ");
    return sheet(title, [
      group(t("Irregularity"), irregular.map((tap) => button(aboutSeat(tap, seat)))),
      group(t("Out of turn, or not as the rules say"), outOfTurn.map(button)),
      group(t("Seat and chips"), seating(seat, seats.get(seat), running).map(button)),
    ]);
  });
}

export function openHand() {
  open(() => {
    const { running, slots, seats } = expected();
    const seat = (number) => seats.has(number) && choice(`seat-${number}`, t("Seat {seat}", { seat: number }), () => openSeat(number));
    const note = ofTable("note", t("Note"), {}, { kind: "text", field: "text", title: t("What happened?") });
    const withResult = !running && !kept.state.table.reconstructs && { ...summaryWithResult(), ofTable: true };
    const canReset = kept.state.table.allowed.some(({ type }) => type === "reset_scores");
    const reset = { ...ofTable("reset_scores", t("Reset the scores"), {}), consequence: t("Every seat starts again from nothing.") };
    return sheet(t("Irregularity"), [
      !now.offline && group(t("The whole hand"), taps("hand").map(button)),
      !now.offline && group(t("One seat"), slots.map(seat)),
      group(t("Other"), [button(note), withResult && button(withResult), canReset && button(reset)]),
    ]);
  });
}

export function button(tap) {
  const label = [tap.label, tap.floor && h("small", null, t("Floor"))];
  return choice(tap.name, label, () => begin(tap), { floor: tap.floor });
}

/** With no play logged, an irregularity is a note, which has to say whose it was. */
function aboutSeat(tap, seat) {
  if (tap.seat) return tap;
  return { ...tap, seat, commands: tap.commands.map((note) => ({ ...note, text: `Seat ${seat}: ${note.text}` })) };
}

export function ofTable(type, label, fields, ...asks) {
  return { name: type, label, seat: fields.seat, commands: [{ type, ...fields }], asks, ofTable: true };
}

function summaryWithResult() {
  const choices = [...expected().seats.keys()].map((seat) => ({ label: t("Seat {seat}", { seat }), set: { winner: seat } }));
  return ofTable(
    "next_hand",
    t("Summary hand with its winner"),
    {},
    { kind: "choice", title: t("Who won?"), choices },
    ...(kept.state.screen.topics.includes("score") ? [] : [{ kind: "amount", field: "pot", title: t("The pot"), without: t("Not counted") }]),
  );
}

function sitting(seat, ...more) {
  const stack = { kind: "amount", field: "stack", title: t("Chips on the table"), without: t("Not counted") };
  return ofTable("sit", t("Seat a player"), { seat }, stack, ...more);
}

function seating(seat, stay, running) {
  if (kept.state.table.reconstructs) return [];
  if (!stay) {
    const name = { kind: "text", field: "player", longest: 80, title: t("Name or card number") };
    return [sitting(seat), { ...sitting(seat, name), name: "sit_named", label: t("Seat a player by name") }];
  }
  const amount = { kind: "amount", field: "amount", min: 1, title: t("Chips added") };
  const stack = { kind: "amount", field: "stack", title: t("Chips on the table"), without: t("Not counted") };
  const minutes = { kind: "choice", title: t("For how long?"), choices: [10, 20, 30, 45, 60].map((count) => ({ label: `${count} min`, set: { minutes: count } })) };
  const canMoveButton = now.offline ? !running : kept.state.table.allowed.some(({ type }) => type === "move_button");
  return [
    ofTable("add_chips", t("Add chips"), { seat }, amount),
    ofTable("set_stack", t("Recount"), { seat }, stack),
    stay.sitting_out ? ofTable("sit_in", t("Sit in"), { seat }) : ofTable("sit_out", t("Sit out"), { seat }),
    ...(stay.sitting_out ? [] : [ofTable("hold", t("Hold the seat"), { seat }, minutes)]),
    { ...ofTable("stand", t("Leaves the table"), { seat }), consequence: t("The seat is free from the next hand.") },
    ...(canMoveButton ? [ofTable("move_button", t("Button here"), { seat })] : []),
  ];
}
