// Renders the console's page for one call: the hand's replay, the possible rulings, and the room's earlier rulings.

import { h } from "../floorcall/dom.js";
import { choiceButton, buttonGroup, openDialog, dialog } from "../floorcall/dialogs.js";
import { ui, update } from "../floorcall/ui.js";
import { t } from "../floorcall/i18n.js";
import { me, write } from "./api.js";
import { rulingCard } from "./hand.js";
import { reasonLabel } from "./overview.js";
import { refereeButtons } from "./referee.js";
import { replay } from "./replay.js";
import { startRuling, previewOf, ruleText } from "./ruling.js";

export function callPage(page, room) {
  const { call, hand } = page;
  const subtitle = [hand && t("Hand {number}", hand), call.opened_by?.name].filter(Boolean).join(" · ");
  return [
    h(
      ".heading",
      null,
      h("a.back", { href: "#", "aria-label": t("Back") }, "‹"),
      h("div", null, h("h1", null, `${call.table_name} · ${reasonLabel(call)}`), h("small", null, subtitle)),
      call.late && h("span.badge.exceptions", null, t("Late")),
    ),
    h(".columns", null, hand && !(call.guide && page.steps.length <= 2) && replay(page, call.entry), h("section.rulings", null, decisions(page, room))),
  ];
}

function decisions(page, room) {
  const { call, hand } = page;
  const handLink = hand && h("a.tile", { href: `#hand/${hand.id}`, "data-tap": "hand" }, t("This hand's money, rulings and report"));
  if (call.status === "resolved") return [h("h2", null, t("Ruled")), rulingCard(call.ruling), handLink];
  if (call.status === "cancelled") return [h("p.quiet", null, t("This call was cancelled.")), handLink];
  const isMine = call.claimed_by?.username === me.username;
  const cards = (options) => groupByName(options).map((variants) => optionCard(page, variants, isMine));
  const everything = [...call.options, ...call.discretion];
  const others = everything.filter(({ relevant }) => !relevant);
  const actionButton = (name, label, path, body) => choiceButton(name, label, () => write(`calls/${call.id}${path}`, body));
  return [
    call.appeal_of && [h("h2", null, t("The ruling under appeal")), rulingCard(call.appeal_of), h("p.fact", null, call.plea)],
    call.barred && h("p.fact", null, call.barred),
    !isMine && call.claimed_by && h("p.fact", null, t("{name} is already answering this call.", call.claimed_by)),
    !call.claimed_by && !call.barred && buttonGroup(null, [actionButton("claim", t("Answer this call"), "/claim")]),
    call.reason === "jackpot" && h("a.tile", { href: "/jackpots", "data-tap": "jackpots" }, t("See the jackpot, or enter its hands")),
    isMine && !call.appeal_of && refereeButtons(room.tables.find(({ id }) => id === call.table)),
    call.guide && guide(page, isMine),
    everything.length > 0 && h("h2", null, call.guide ? t("Or, without the questions") : t("Your ruling")),
    cards(everything.filter(({ relevant }) => relevant)),
    others.length > 0 && (ui.allOptions ? cards(others) : h("button", { onclick: () => update({ allOptions: true }), "data-tap": "others" }, t("Other rulings"))),
    h("h2", null, t("Earlier rulings in this situation")),
    call.precedents.length ? call.precedents.map((ruling) => rulingCard(ruling, { brief: true })) : h("p.quiet", null, t("None yet.")),
    buttonGroup(null, [
      (isMine || (me.manager && call.claimed_by)) && choiceButton("hand_on", t("Hand it on"), () => handOn(call, room)),
      page.earlier && !call.appeal_of && choiceButton("earlier", t("It is about the hand before"), () => write(`calls/${call.id}`, { hand: page.earlier }, { method: "PATCH" })),
      actionButton("cancel_call", t("Cancel the call"), "/cancel"),
    ]),
    handLink,
  ];
}

/**
 * Render the questions that lead to a ruling when no cards were recorded. Touching an earlier answer goes back to
 * its question.
 */
function guide(page, isMine) {
  const answers = ui.answers ?? page.call.guide.start;
  const answered = [];
  let step = page.call.guide;
  for (const [index, answer] of answers.entries()) {
    if (!step.answers?.[answer]) break;
    const back = () => update({ answers: answers.slice(0, index) });
    answered.push(h("button.tile", { onclick: back }, h("small", null, step.asks), h("strong", null, step.answers[answer].label)));
    step = step.answers[answer];
  }
  const answerButton = ({ label }, index) => choiceButton(`answer-${answered.length}-${index}`, label, () => update({ answers: [...answers.slice(0, answered.length), index] }));
  return [h("h2", null, t("The rule book asks")), answered, step.option ? optionCard(page, [step.option], isMine) : [h("p.fact", null, step.asks), buttonGroup(null, step.answers.map(answerButton))]];
}

/** Group the options that are the same ruling for different seats, so that each group gets one card. */
function groupByName(options) {
  const variants = new Map();
  for (const option of options) {
    const name = `${option.name} ${option.discretion}`;
    variants.set(name, [...(variants.get(name) ?? []), option]);
  }
  return [...variants.values()];
}

function optionCard({ call, table, players }, variants, isMine) {
  const [first] = variants;
  const isOne = variants.length === 1;
  const button = (option) => {
    const gone = players?.find(({ seat, whereabouts }) => seat === option.seat && whereabouts);
    const label = option.seat ? [t("Seat {seat}", option), gone?.name, gone?.whereabouts].filter(Boolean).join(" · ") : t("Rule so");
    const attributes = { onclick: () => startRuling(call, option, table), disabled: !isMine, "data-rule": [option.name, option.seat].filter(Boolean).join("-") };
    return h("button", { ...attributes, class: { go: isOne && !first.discretion } }, label);
  };
  return h(
    "article.option",
    { class: { discretion: first.discretion } },
    h(".line", null, h("h3", null, first.label, first.discretion && h("span.badge.exceptions", null, t("Your discretion"))), isOne && button(first)),
    ruleText(first.rule),
    isOne && first.facts.map((fact) => h("p.fact", null, fact)),
    isOne && first.preview && previewOf(first.preview),
    !isOne && h(".seats", null, variants.map(button)),
  );
}

function handOn(call, room) {
  const give = (to) => async () => (await write(`calls/${call.id}/hand-on`, { to })) && (location.hash = "");
  const others = room.floor.filter(({ username }) => username !== call.claimed_by.username);
  const people = others.map(({ username, name }) => choiceButton(`to-${username}`, name, give(username)));
  openDialog(() => dialog(t("Hand it on"), buttonGroup(null, [choiceButton("to-anybody", t("Anybody"), give(null)), people])));
}
