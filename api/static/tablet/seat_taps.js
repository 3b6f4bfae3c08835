// Makes the taps for a seat's player and chips.

import { money, t } from "../floorcall/i18n.js";
import { tableTap, tapsAt } from "./offered_taps.js";
import { playerChoices } from "./players.js";
import { saved, showsButton, ui } from "./store.js";

const USUAL_BUY_INS = [20, 40, 50, 60, 80, 100, 120, 150, 200, 250, 300, 400, 500, 1000].map((dollars) => dollars * 100);

const countsChips = () => !saved.state.table.tournament;

/** Make a tap for each usual buy-in that the table allows. */
export function buyInTaps(seat) {
  const { chip, buy_in: [least, greatest] = [] } = saved.state.screen;
  const isAllowed = (cents) => countsChips() && cents && cents % chip === 0 && cents >= (least ?? 0) && cents <= (greatest ?? Infinity);
  const amounts = [...new Set([least, greatest, ...USUAL_BUY_INS].filter(isAllowed))].sort((a, b) => a - b);
  const tap = (name, label, stack) => ({ ...tableTap("sit", t("Seat a player"), { seat, stack }), name, caption: label });
  return [...amounts.map((stack) => tap(`sit-${stack}`, money(stack), stack)), tap("sit_uncounted", t("Not counted"), null)];
}

/** Make the taps for the usual tips, which begin at a dollar or at the table's smallest chip. */
export function tipTaps(seat) {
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

export function sitTap(seat, ...extraQuestions) {
  const stack = { kind: "amount", field: "stack", title: t("Chips on the table"), without: t("Not counted") };
  return tableTap("sit", t("Seat a player"), { seat }, ...(countsChips() ? [stack] : []), ...extraQuestions);
}

/** Make the tap for a player who leaves. The server also takes them out of a running hand. */
function standTap(seat, running) {
  const abandoned = !ui.offline && tapsAt("seat", seat).find((tap) => tap.name === "abandoned" && tap.seat === seat);
  const ofTheHand = ui.offline ? running && t("If the player is still in this hand, they leave it.") : abandoned?.consequence;
  const consequence = [ofTheHand, t("The seat is free from the next hand.")].filter(Boolean).join(" ");
  return { ...tableTap("stand", t("Leaves the table"), { seat }), consequence };
}

export function seatingTaps(seat, stay, running) {
  if (saved.state.table.reconstructs) return [];
  if (!stay) {
    const name = { kind: "text", field: "player", longest: 80, title: t("Name or card number"), suggest: playerChoices, set: { walk_in: true } };
    return [countsChips() && { ...sitTap(seat), caption: t("Another amount") }, { ...sitTap(seat, name), name: "sit_named", label: t("Seat a player by name") }].filter(Boolean);
  }
  const amount = { kind: "amount", field: "amount", min: 1, title: t("Chips added") };
  const stack = { kind: "amount", field: "stack", title: t("Chips on the table"), without: t("Not counted") };
  const minutes = { kind: "choice", title: t("For how long?"), choices: [10, 20, 30, 45, 60].map((count) => ({ label: `${count} min`, set: { minutes: count } })) };
  const canMoveButton = ui.offline ? !running : saved.state.table.allowed.some(({ type }) => type === "move_button");
  return [
    ...(countsChips() ? [tableTap("add_chips", t("Add chips"), { seat }, amount), tableTap("set_stack", t("Recount"), { seat }, stack)] : []),
    ...(stay.owed ? [settleTap(seat, stay.owed)] : []),
    stay.sitting_out ? tableTap("sit_in", t("Sit in"), { seat }) : tableTap("sit_out", t("Sit out"), { seat }),
    ...(stay.sitting_out ? [] : [tableTap("hold", t("Hold the seat"), { seat }, minutes)]),
    standTap(seat, running),
    ...(canMoveButton && showsButton() ? [tableTap("move_button", t("Button here"), { seat })] : []),
  ];
}
