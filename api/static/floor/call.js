// Renders the console's page for one call, and the page for ruling on a hand that has none.

import { h } from "../floorcall/dom.js";
import { choiceButton, buttonGroup, openDialog, dialog } from "../floorcall/dialogs.js";
import { t } from "../floorcall/i18n.js";
import { adjustButton, adjustmentCards } from "./adjustments.js";
import { get, me, write } from "./api.js";
import { heading } from "./heading.js";
import { optionsNamed, rulingOptions } from "./options.js";
import { reasonForm, usualReasons } from "./reason.js";
import { refereeButtons } from "./referee.js";
import { replay } from "./replay.js";
import { rulingCard } from "./ruling.js";
import { isMine, isOnOffer, reasonLabel, stateOf } from "./waiting_calls.js";

export function callPage(page, room) {
  const { call } = page;
  const hand = call.kind === "ruling" && page.hand;
  const parts = call.closed_at ? outcome(page) : call.kind === "ruling" ? dispute(page, room) : service(page);
  return [
    heading(`${call.table_name} · ${reasonLabel(call)}`, [hand && t("Hand {number}", hand), call.opened_by?.name], { badge: call.late && t("Late") }),
    columns(parts, hand && !(call.guide && page.steps.length <= 2) && replay(page, room, call.entry)),
  ];
}

/** Render the rulings on a hand for which nobody called. Nothing is recorded until one is confirmed. */
export function rulePage(page, room) {
  const { hand, desk } = page;
  const table = room.tables.find(({ id }) => id === hand.table);
  const { first, rest } = rulingOptions(page, true);
  return [
    heading(t("Rule on this hand"), [table.name, t("Hand {number}", hand)], { back: `#hand/${hand.id}` }),
    columns({ first: [desk.barred && h("p.fact", null, desk.barred), first], rest }, replay(page, room)),
  ];
}

const columns = ({ first, rest }, theHand) => h(".columns", { class: { alone: !theHand } }, h("section.rulings.first", null, first), theHand, h("section.rulings.rest", null, rest));

const handLink = ({ hand }) => hand && h("a.tile", { href: `#hand/${hand.id}`, "data-tap": "hand" }, t("This hand's money, rulings and report"));

function outcome(page) {
  const { ruling, status, closed_by, translated } = page.call;
  const closer = { name: closed_by?.name ?? t("Somebody") };
  const closed = status === "cancelled" ? `${t("{name} canceled this call.", closer)} ${translated.why_cancelled}` : t("{name} dealt with this call.", closer);
  return { first: [ruling ? [h("h2", null, t("Ruled")), rulingCard(ruling)] : h("p.quiet", null, closed), adjustmentCards(page)], rest: handLink(page) };
}

function dispute(page, room) {
  const { call } = page;
  const { first, rest } = rulingOptions(page, isMine(call));
  const canAct = isMine(call) && !call.appeal_of;
  const turnTo = (name, hand, label) => hand && choiceButton(name, label, () => describe(call, { hand: hand.id }));
  return {
    first: [
      call.appeal_of && [h("h2", null, t("The ruling under appeal")), rulingCard(call.appeal_of), h("p.fact", null, call.translated.plea)],
      whoAnswers(call),
      call.reason === "jackpot" && h("a.tile", { href: "/jackpots", "data-tap": "jackpots" }, t("See the jackpot, or enter its hands")),
      first,
    ],
    rest: [
      canAct && refereeButtons(room.tables.find(({ id }) => id === call.table)),
      rest,
      canAct && buttonGroup(t("It is about another hand"), [turnTo("earlier", call.earlier, call.earlier && `‹ ${t("Hand {number}", call.earlier)}`), turnTo("later", call.later, call.later && `${t("Hand {number}", call.later)} ›`)]),
      buttonGroup(null, [canAct && adjustButton(page, room), canAct && doneButton(call, t("No ruling is needed")), ...waysOut(call)]),
      handLink(page),
    ],
  };
}

function service(page) {
  const { call } = page;
  const canAct = isMine(call) || isOnOffer(call);
  return {
    first: [whoAnswers(call), canAct && buttonGroup(null, [doneButton(call, t("Done"), { go: true })])],
    rest: [optionsNamed(page, "incident_report", isMine(call)), buttonGroup(null, [canAct && choiceButton("needs_a_ruling", t("It needs a ruling"), () => describe(call, { reason: "dispute" })), ...waysOut(call)])],
  };
}

const describe = (call, details) => write(`calls/${call.id}`, details, { method: "PATCH" });
const writeAndLeave = async (path, body) => (await write(path, body)) && (location.hash = "");
const doneButton = (call, label, classes) => choiceButton("done", label, () => writeAndLeave(`calls/${call.id}/done`), classes);

function whoAnswers(call) {
  const barred = call.kind === "ruling" && call.barred;
  return [
    barred && h("p.fact", null, barred),
    call.claimed_by && !isMine(call) && h("p.fact", null, call.handed_at ? stateOf(call) : t("{name} is already answering this call.", call.claimed_by)),
    isOnOffer(call) && !barred && buttonGroup(null, [choiceButton("claim", t("Answer this call"), () => write(`calls/${call.id}/claim`))]),
  ];
}

/** Return the buttons that pass a call on or cancel it. Only a manager has them for a colleague's call. */
function waysOut(call) {
  const mayHandOn = isMine(call) || (me.manager && call.claimed_by);
  const mayCancel = me.manager || (!call.appeal_of && (isMine(call) || isOnOffer(call)));
  return [mayHandOn && choiceButton("hand_on", t("Hand it on"), () => handOn(call)), mayCancel && choiceButton("cancel_call", t("Cancel the call"), () => cancel(call))];
}

async function handOn({ id }) {
  const give = (to) => () => writeAndLeave(`calls/${id}/hand-on`, { to });
  const call = await get(`calls/${id}`); // somebody may have signed out since the page was loaded
  const people = call?.colleagues.map(({ username, name }) => choiceButton(`to-${username}`, name, give(username)));
  const note = h("small", null, t("Only those who have this page open are listed."));
  openDialog(() => dialog(t("Hand it on"), [buttonGroup(null, [choiceButton("to-anybody", t("Anybody"), give(null)), people]), note]));
}

function cancel(call) {
  const usual = usualReasons({ "Called by mistake": t("Called by mistake"), "Settled at the table": t("Settled at the table") });
  const form = reasonForm({ path: `calls/${call.id}/cancel`, usual, label: t("Cancel the call") });
  const isAnothers = call.claimed_by && !isMine(call);
  openDialog(() => dialog(t("Cancel the call"), [isAnothers && h("p.consequence.bad", null, stateOf(call)), form()], { closeLabel: t("Back") }));
}
