// Makes, shows, approves and reverses the adjustments of a hand's money.

import { buttonGroup, choiceButton, dialog, openDialog } from "../floorcall/dialogs.js";
import { h } from "../floorcall/dom.js";
import { money, t } from "../floorcall/i18n.js";
import { askQuestions } from "../floorcall/questions.js";
import { me, write } from "./api.js";
import { accountLabel } from "./players.js";
import { reasonForm, usualReasons } from "./reason.js";
import { isMine } from "./waiting_calls.js";

export const signedMoney = (cents) => `${cents > 0 ? "+" : ""}${money(cents)}`;

const amountsInWords = (amounts, players, sign = 1) =>
  Object.entries(amounts).map(([name, cents]) => `${accountLabel(name, players)} ${signedMoney(sign * cents)}`).join(", ");

/** Warn somebody who is following up this hand's exception that acting on the hand ends that. */
export function followUpWarning({ exceptions = [] }) {
  const isFollowingUp = exceptions.some(({ assigned_to }) => assigned_to?.username === me.username);
  return isFollowingUp && h("p.consequence.bad", null, t("This hand's exception is assigned to you. If you go on, somebody else must resolve it."));
}

/** Render the button that adjusts a hand. The adjustment also resolves this person's call about that hand. */
export function adjustButton(page, room) {
  const call = room.calls.find((one) => isMine(one) && one.hand === page.hand?.id && one.kind === "ruling" && !one.appeal_of);
  return page.hand?.net && choiceButton("adjust", t("Make an adjustment"), () => adjust(page, call));
}

function adjust(page, call) {
  const { hand, table, players } = page;
  const accountQuestion = (field, title, but) => {
    const accounts = [...Object.keys(hand.net), "house"].filter((name) => name !== but);
    return { kind: "choice", title, choices: accounts.map((name) => ({ label: accountLabel(name, players), set: { [field]: name } })) };
  };
  const about = { title: t("Make an adjustment"), table: () => table, lead: () => followUpWarning(page) };
  const confirm = ({ from, to, cents }) => {
    const usual = usualReasons({ "Pushed to the wrong seat": t("Pushed to the wrong seat"), "A hand was misread": t("A hand was misread"), Goodwill: t("Goodwill") });
    const form = reasonForm({ path: `hands/${hand.id}/adjustments`, usual, body: () => ({ amounts: { [from]: -cents, [to]: cents }, call: call?.id }) });
    const summary = t("{amount} from {payer} to {payee}", { amount: money(cents), payer: accountLabel(from, players), payee: accountLabel(to, players) });
    openDialog(() => dialog(about.title, [about.lead(), h("p.consequence", null, summary), call && h("small", null, t("This also closes the call.")), form()]));
  };
  askQuestions(about, [accountQuestion("from", t("Who pays?"))], (payer) =>
    askQuestions(about, [accountQuestion("to", t("Who is paid?"), payer.from), { kind: "amount", field: "cents", min: table.chip, title: t("Amount") }], confirm, payer),
  );
}

function reverse({ id, amounts }, page) {
  const form = reasonForm({ path: `adjustments/${id}/reversal`, usual: usualReasons({ "Overturned on appeal": t("Overturned on appeal") }) });
  openDialog(() => dialog(t("Reverse it"), [followUpWarning(page), h("p.consequence", null, amountsInWords(amounts, page.players, -1)), form()]));
}

export const adjustmentCards = (page) => page.adjustments?.length > 0 && [h("h2", null, t("Adjustments")), page.adjustments.map((one) => adjustmentCard(one, page))];

/** Render an adjustment on its hand's `page`, or on the overview with only its `tableName`. */
export function adjustmentCard(adjustment, page) {
  const { id, amounts, translated, status, late, by, decided_by, hand, overturned, reversible } = adjustment;
  const decide = (name, label, approve) => choiceButton(name, label, () => write(`adjustments/${id}/decision`, { approve }), { go: approve });
  const states = { pending: t("Waiting for a manager"), applied: t("Applied"), declined: t("Declined") };
  return h(
    "article.tile",
    null,
    page.tableName && h("a", { href: `#hand/${hand}` }, page.tableName),
    h("strong", null, amountsInWords(amounts, page.players)),
    h("span", null, translated.reason),
    h("small", null, [by.name, states[status], decided_by?.name, late && t("Late"), overturned && t("Overturned")].filter(Boolean).join(" · ")),
    status === "pending" && me.manager && buttonGroup(null, [decide("approve", t("Approve"), true), decide("decline", t("Decline"), false)]),
    overturned && reversible && h("button.go", { onclick: () => reverse(adjustment, page), "data-tap": "reverse" }, t("Reverse it")),
  );
}
