// Renders the console's page for one hand: its money, its adjustments and its rulings.

import { askQuestions } from "../floorcall/questions.js";
import { h } from "../floorcall/dom.js";
import { newIdempotencyKey } from "../floorcall/http.js";
import { choiceButton, closeDialog, buttonGroup, openDialog, dialog } from "../floorcall/dialogs.js";
import { money, t } from "../floorcall/i18n.js";
import { me, write } from "./api.js";
import { refereeButtons } from "./referee.js";
import { formatTime, replay } from "./replay.js";

const signedMoney = (cents) => `${cents > 0 ? "+" : ""}${money(cents)}`;

/** Name an account of a hand. A seat comes with its player of that hand, who may have moved or left since. */
function accountLabel(account, players = []) {
  const player = players.find(({ seat }) => String(seat) === account);
  const seat = [t("Seat {seat}", { seat: account }), player?.name, player?.whereabouts].filter(Boolean).join(" · ");
  return { house: t("The house"), promo: t("Promotional drop"), held: t("The held pot") }[account] ?? seat;
}

export function handPage(page, room) {
  const { hand, rulings, adjustments, players } = page;
  const isHeld = (hand.held ?? 0) + (hand.adjusted?.held ?? 0) > 0;
  const table = room.tables.find(({ id }) => id === hand.table);
  const openCall = async () => {
    const call = await write(`tables/${hand.table}/calls`, { reason: "dispute", hand: hand.id });
    if (call) await write(`calls/${call.id}/claim`);
    if (call) location.hash = `call/${call.id}`;
  };
  const fromVideo = async () => {
    const video = await write(`hands/${hand.id}/reconstructions`);
    if (video) location.assign(video.link);
  };
  return [
    h(
      ".heading",
      null,
      h("a.back", { href: "#", "aria-label": t("Back") }, "‹"),
      h("div", null, h("h1", null, `${table.name} · ${t("Hand {number}", hand)}`), h("small", null, [formatTime(hand.started_at), ...hand.dealers].join(" · "))),
    ),
    h(
      ".columns",
      null,
      replay(page),
      h(
        "section.rulings",
        null,
        hand.net && ledger(hand, players),
        hand.net && hand.picked_up?.unseen > 0 && h("p.quiet", null, t("These amounts leave out {amount} that was bet before the log began.", { amount: money(hand.picked_up.unseen) })),
        buttonGroup(null, [
          choiceButton("rule", isHeld ? t("Release the pot") : t("Rule on this hand"), openCall, { go: isHeld }),
          hand.net && choiceButton("adjust", t("Make an adjustment"), () => adjust(page)),
          hand.summary && choiceButton("video", t("Enter it from video"), fromVideo),
        ]),
        table.hand?.id === hand.id && refereeButtons(table),
        adjustments.length > 0 && [h("h2", null, t("Adjustments")), adjustments.map((item) => adjustmentCard(item, null, players))],
        rulings.length > 0 && [h("h2", null, t("Rulings")), rulings.map((item) => rulingCard(item))],
        h("a.tile", { href: `/hands/${hand.id}` }, t("Report")),
      ),
    ),
  ];
}

function ledger({ net, house, promo, held, adjusted }, players) {
  const row = ([name, cents]) =>
    h("tr", null, h("th", null, accountLabel(name, players)), h("td", null, signedMoney(cents)), adjusted && [h("td", null, signedMoney(adjusted[name] ?? 0)), h("td", null, h("b", null, signedMoney(cents + (adjusted[name] ?? 0))))]);
  const head = h("tr", null, h("th"), h("th", null, t("As played")), adjusted && [h("th", null, t("Adjusted")), h("th", null, t("Now"))]);
  return h("table.ledger", null, head, Object.entries({ ...net, house, ...(promo && { promo }), ...(held && { held }) }).map(row));
}

function adjust({ hand, table, players }) {
  const accounts = [...Object.keys(hand.net), "house"];
  const accountQuestion = (field, title) => ({ kind: "choice", title, choices: accounts.map((name) => ({ label: accountLabel(name, players), set: { [field]: name } })) });
  const asks = [
    accountQuestion("from", t("Who pays?")),
    accountQuestion("to", t("Who is paid?")),
    { kind: "amount", field: "cents", min: table.chip, title: t("Amount") },
    { kind: "reason", field: "reason", title: t("Why?"), choices: [
      { label: t("Pushed to the wrong seat"), set: { reason: "Pushed to the wrong seat" } },
      { label: t("A hand was misread"), set: { reason: "A hand was misread" } },
      { label: t("Goodwill"), set: { reason: "Goodwill" } },
    ] },
  ];
  const key = newIdempotencyKey();
  askQuestions({ title: t("Make an adjustment"), table: () => table }, asks, ({ from, to, cents, reason }) => {
    const amounts = from === to ? {} : { [from]: -cents, [to]: cents };
    const record = async () => (await write(`hands/${hand.id}/adjustments`, { reason, amounts }, { key })) && closeDialog();
    const summary = t("{amount} from {payer} to {payee}", { amount: money(cents), payer: accountLabel(from, players), payee: accountLabel(to, players) });
    const confirm = h("button.go.confirm", { onclick: record, "data-tap": "record" }, t("Confirm"));
    openDialog(() => dialog(t("Make an adjustment"), [h("p.consequence", null, summary), h("p", null, reason), confirm]));
  });
}

export function adjustmentCard({ id, amounts, reason, status, late, by, decided_by, hand }, tableName, players) {
  const decide = (name, label, approve) => choiceButton(name, label, () => write(`adjustments/${id}/decision`, { approve }), { go: approve });
  const states = { pending: t("Waiting for a manager"), applied: t("Applied"), declined: t("Declined") };
  return h(
    "article.tile",
    null,
    tableName && h("a", { href: `#hand/${hand}` }, tableName),
    h("strong", null, Object.entries(amounts).map(([name, cents]) => `${accountLabel(name, players)} ${signedMoney(cents)}`).join(", ")),
    h("span", null, reason),
    h("small", null, [by.name, states[status], decided_by?.name, late && t("Late")].filter(Boolean).join(" · ")),
    status === "pending" && me.manager && buttonGroup(null, [decide("approve", t("Approve"), true), decide("decline", t("Decline"), false)]),
  );
}

export function rulingCard(ruling, { brief = false } = {}) {
  const appeal = () => {
    const reasonQuestion = { kind: "reason", field: "reason", title: t("What does the player say?"), choices: [{ label: t("The player disagrees"), set: { reason: "The player disagrees" } }] };
    askQuestions({ title: t("Appeal") }, [reasonQuestion], async (plea) => (await write(`rulings/${ruling.id}/appeal`, plea)) && (location.hash = ""));
  };
  const appeals = { waiting: t("Under appeal"), upheld: t("Upheld"), overturned: t("Overturned") };
  const marks = [ruling.discretion && t("By discretion"), ruling.late && t("Late"), appeals[ruling.appeal]];
  return h(
    "article.tile.ruled",
    null,
    h("strong", null, ruling.label, marks.filter(Boolean).map((mark) => h("span.badge.partial", null, mark))),
    h("span", null, ruling.reason),
    ruling.facts.map((fact) => h("small", { lang: "en" }, fact)),
    !brief && h("blockquote", null, ruling.rule_text),
    h("small", null, `${ruling.by.name} · ${ruling.table_name} · ${day(ruling.at)} ${formatTime(ruling.at)}`),
    !brief && !ruling.appeal && ruling.overturns === null && h("button", { onclick: appeal, "data-tap": "appeal" }, t("The player appeals")),
  );
}

const day = (at) => new Date(at).toLocaleDateString("en-CA", { timeZone: document.body.dataset.zone });
