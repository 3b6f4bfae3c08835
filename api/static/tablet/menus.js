// Builds the menus that open from a seat and from the Irregularity button.

import { optimisticTable } from "./optimistic.js";
import { choiceButton, buttonGroup, openDialog, dialog } from "../floorcall/dialogs.js";
import { refereeButtons } from "./referee.js";
import { gameContext, saved, ui } from "./store.js";
import { startTap } from "./tap_flow.js";
import { h } from "../floorcall/dom.js";
import { money, t } from "../floorcall/i18n.js";

const USUAL_BUY_INS = [20, 40, 50, 60, 80, 100, 120, 150, 200, 250, 300, 400, 500, 1000].map((dollars) => dollars * 100);

/** Return the taps that the server offers at this place on the screen, for one seat or for all. */
export function tapsAt(place, seat) {
  const matches = (tap) => tap.place === place && (seat === undefined || (tap.seat ?? seat) === seat);
  return saved.state.screen.taps.filter(matches);
}

/** Return the taps that need no server to offer them, translated and filled in for this seat. */
export function offlineTaps(place, seat) {
  return saved.state.plain
    .filter((tap) => tap.place === place)
    .map((tap) => ({
      ...tap,
      seat,
      place: "plain",
      label: t(tap.label),
      commands: tap.commands.map((command) => ({ ...command, seat })),
      asks: tap.asks?.map((question) => ({ ...question, title: t(question.title), without: question.without && t(question.without), choices: question.choices?.map((option) => ({ ...option, label: t(option.label) })) })),
    }));
}

export function openSeatMenu(seat) {
  openDialog(() => {
    const { seats, running, hand } = optimisticTable();
    const [stay, inHand] = [seats.get(seat), running && hand && seat in hand.stacks];
    const irregular = ui.offline || !(inHand || stay) ? [] : tapsAt("seat", seat);
    const outOfTurn = inHand && !ui.offline ? [...offlineTaps("seat", seat), ...offlineTaps("grid", seat)] : [];
    const stack = !ui.offline && Number.isInteger(stay?.stack) && money(stay.stack);
    const title = [t("Seat {seat}", { seat }), stay?.player, stack].filter(Boolean).join(" · ");
    const isLive = !saved.state.table.reconstructs;
    const tips = stay && isLive && buttonGroup(t("Tip"), tipTaps(seat).map(menuButton));
    return dialog(title, [
      !running && tips,
      !stay && isLive && h(".buy-ins", null, buttonGroup(t("Seat a player with"), buyInTaps(seat).map(menuButton))),
      buttonGroup(t("Irregularity"), irregular.map((tap) => menuButton(withSeatInNote(tap, seat)))),
      buttonGroup(t("Out of turn, or not as the rules say"), outOfTurn.map(menuButton)),
      buttonGroup(t("Seat and chips"), seatingTaps(seat, stay, running).map(menuButton)),
      running && tips,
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
      buttonGroup(t("Other"), [refereeButtons(), [note, summary, canReset && reset].filter(Boolean).map(menuButton)]),
    ]);
  });
}

function offlineMisdeal(running) {
  const commands = [...(running ? [] : [{ type: "start_hand" }]), { type: "mark_misdeal", reason: "Marked while the tablet was offline" }];
  const consequence = t("The antes and the collection go back. Call the floor by voice: the audit will ask who agreed.");
  return { name: "misdeal", label: t("Misdeal"), commands, consequence, ends: true };
}

function whoWon({ hand, running, seats, folded }) {
  const dealtIn = running && hand ? Object.keys(hand.stacks).map(Number).filter((seat) => !gameContext().game.isOut(hand, seat)) : null;
  const sittingIn = [...seats.values()].filter(({ sitting_out }) => !sitting_out).map(({ seat }) => seat);
  const candidates = (dealtIn ?? sittingIn).filter((seat) => !(running && folded.has(seat)));
  return { kind: "winners", title: t("Who won?"), seats: candidates.sort((a, b) => a - b), without: t("Not known") };
}

/** Return the tap that gives up logging the running hand. It asks first, and asks who won. */
export function finishTaps(optimistic) {
  const consequence = t("The rest of this hand is not logged, and is not refereed. Counted stacks will need a recount.");
  return offlineTaps("pad").map((tap) => ({ ...tap, consequence, asks: [whoWon(optimistic), ...(tap.asks ?? [])] }));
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

/** Make a tap for a command that belongs to the table and not to a hand. */
export function tableTap(type, label, fields, ...asks) {
  return { name: type, label, seat: fields.seat, commands: [{ type, ...fields }], asks, ofTable: true };
}

export function summaryTap(optimistic) {
  const dropQuestion = { kind: "choice", title: t("Which drop did you take?"), choices: [{ label: t("Full"), set: {} }, { label: t("Modified"), set: { reduced: true } }] };
  return tableTap(
    "next_hand",
    t("Summary hand with its winner"),
    {},
    whoWon(optimistic),
    ...(saved.state.screen.topics.includes("score") ? [] : [{ kind: "amount", field: "pot", title: t("The pot"), without: t("Not counted") }]),
    ...(saved.state.screen.drops?.length > 1 ? [dropQuestion] : []),
  );
}

/** Make a tap for each usual buy-in that the table allows. */
function buyInTaps(seat) {
  const { chip, buy_in: [least, greatest] = [] } = saved.state.screen;
  const isAllowed = (cents) => cents && cents % chip === 0 && cents >= (least ?? 0) && cents <= (greatest ?? Infinity);
  const amounts = [...new Set([least, greatest, ...USUAL_BUY_INS].filter(isAllowed))].sort((a, b) => a - b);
  const tap = (name, label, stack) => ({ ...tableTap("sit", t("Seat a player"), { seat, stack }), name, caption: label });
  return [...amounts.map((stack) => tap(`sit-${stack}`, money(stack), stack)), tap("sit_uncounted", t("Not counted"), null)];
}

/** Make the taps for the usual tips, which begin at a dollar or at the table's smallest chip. */
function tipTaps(seat) {
  const { chip } = saved.state.screen;
  const least = Math.ceil(100 / chip) * chip;
  const usual = [1, 2, 5].map((times) => ({ ...tableTap("tip", t("Tip"), { seat, amount: times * least }), name: `tip-${times}`, caption: money(times * least) }));
  return [...usual, tableTap("tip", t("Another tip"), { seat }, { kind: "amount", field: "amount", min: 1, title: t("Amount") })];
}

function settleTap(seat, owed) {
  const amount = money(Math.abs(owed));
  const label = owed < 0 ? t("Collect {amount}", { amount }) : t("Pay {amount}", { amount });
  const consequence = owed < 0 ? t("The debt comes off the stack, as far as the stack goes.") : t("What the player is owed goes on the stack.");
  return { ...tableTap("settle", label, { seat }), consequence };
}

function sitTap(seat, ...extraQuestions) {
  const stack = { kind: "amount", field: "stack", title: t("Chips on the table"), without: t("Not counted") };
  return tableTap("sit", t("Seat a player"), { seat }, stack, ...extraQuestions);
}

/** Make the tap for a player who leaves. The server also takes them out of a running hand. */
function standTap(seat, running) {
  const abandoned = !ui.offline && tapsAt("seat", seat).find((tap) => tap.name === "abandoned" && tap.seat === seat);
  const ofTheHand = ui.offline ? running && t("If the player is still in this hand, they leave it.") : abandoned?.consequence;
  const consequence = [ofTheHand, t("The seat is free from the next hand.")].filter(Boolean).join(" ");
  return { ...tableTap("stand", t("Leaves the table"), { seat }), consequence };
}

function seatingTaps(seat, stay, running) {
  if (saved.state.table.reconstructs) return [];
  if (!stay) {
    const name = { kind: "text", field: "player", longest: 80, title: t("Name or card number") };
    return [{ ...sitTap(seat), caption: t("Another amount") }, { ...sitTap(seat, name), name: "sit_named", label: t("Seat a player by name") }];
  }
  const amount = { kind: "amount", field: "amount", min: 1, title: t("Chips added") };
  const stack = { kind: "amount", field: "stack", title: t("Chips on the table"), without: t("Not counted") };
  const minutes = { kind: "choice", title: t("For how long?"), choices: [10, 20, 30, 45, 60].map((count) => ({ label: `${count} min`, set: { minutes: count } })) };
  const canMoveButton = ui.offline ? !running : saved.state.table.allowed.some(({ type }) => type === "move_button");
  return [
    tableTap("add_chips", t("Add chips"), { seat }, amount),
    ...(stay.owed ? [settleTap(seat, stay.owed)] : []),
    tableTap("set_stack", t("Recount"), { seat }, stack),
    stay.sitting_out ? tableTap("sit_in", t("Sit in"), { seat }) : tableTap("sit_out", t("Sit out"), { seat }),
    ...(stay.sitting_out ? [] : [tableTap("hold", t("Hold the seat"), { seat }, minutes)]),
    standTap(seat, running),
    ...(canMoveButton ? [tableTap("move_button", t("Button here"), { seat })] : []),
  ];
}
