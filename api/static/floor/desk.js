// One call: the hand as it stood, the rulings that are open, and how the room ruled before.

import { h } from "../floorcall/dom.js";
import { choice, group, open, sheet } from "../floorcall/sheets.js";
import { now, show } from "../floorcall/view.js";
import { t } from "../floorcall/words.js";
import { me, write } from "./api.js";
import { rulingCard } from "./hand.js";
import { reasonOf } from "./overview.js";
import { replay } from "./replay.js";
import { choose, previewOf, ruleText } from "./ruling.js";

export function desk(page, room) {
  const { call, hand } = page;
  const about = [hand && t("Hand {number}", hand), call.opened_by?.name].filter(Boolean).join(" · ");
  return [
    h(
      ".heading",
      null,
      h("a.back", { href: "#", "aria-label": t("Back") }, "‹"),
      h("div", null, h("h1", null, `${call.table_name} · ${reasonOf(call)}`), h("small", null, about)),
      call.late && h("span.badge.exceptions", null, t("Late")),
    ),
    h(".columns", null, hand && !(call.guide && page.steps.length <= 2) && replay(page, call.entry), h("section.rulings", null, decisions(page, room))),
  ];
}

function decisions(page, room) {
  const { call, hand } = page;
  const toTheHand = hand && h("a.tile", { href: `#hand/${hand.id}`, "data-tap": "hand" }, t("This hand's money, rulings and report"));
  if (call.status === "resolved") return [h("h2", null, t("Ruled")), rulingCard(call.ruling), toTheHand];
  if (call.status === "cancelled") return [h("p.quiet", null, t("This call was cancelled.")), toTheHand];
  const isMine = call.claimed_by?.username === me.username;
  const cards = (options) => byName(options).map((alike) => optionCard(page, alike, isMine));
  const everything = [...call.options, ...call.discretion];
  const others = everything.filter(({ relevant }) => !relevant);
  const act = (name, label, path, body) => choice(name, label, () => write(`calls/${call.id}${path}`, body));
  return [
    call.appeal_of && [h("h2", null, t("The ruling under appeal")), rulingCard(call.appeal_of), h("p.fact", null, call.plea)],
    call.barred && h("p.fact", null, call.barred),
    !isMine && call.claimed_by && h("p.fact", null, t("{name} is already answering this call.", call.claimed_by)),
    !call.claimed_by && !call.barred && group(null, [act("claim", t("Answer this call"), "/claim")]),
    call.guide && guide(page, isMine),
    everything.length > 0 && h("h2", null, call.guide ? t("Or, without the questions") : t("Your ruling")),
    cards(everything.filter(({ relevant }) => relevant)),
    others.length > 0 && (now.allOptions ? cards(others) : h("button", { onclick: () => show({ allOptions: true }), "data-tap": "others" }, t("Other rulings"))),
    h("h2", null, t("Earlier rulings in this situation")),
    call.precedents.length ? call.precedents.map((ruling) => rulingCard(ruling, { brief: true })) : h("p.quiet", null, t("None yet.")),
    group(null, [
      (isMine || (me.manager && call.claimed_by)) && choice("hand_on", t("Hand it on"), () => handOn(call, room)),
      page.earlier && !call.appeal_of && choice("earlier", t("It is about the hand before"), () => write(`calls/${call.id}`, { hand: page.earlier }, { method: "PATCH" })),
      act("cancel_call", t("Cancel the call"), "/cancel"),
    ]),
    toTheHand,
  ];
}

/** With no cards recorded, the rule book asks for the facts. Touching an answer given takes it back. */
function guide(page, isMine) {
  const answers = now.answers ?? page.call.guide.start;
  const given = [];
  let step = page.call.guide;
  for (const [at, answer] of answers.entries()) {
    if (!step.answers?.[answer]) break;
    const back = () => show({ answers: answers.slice(0, at) });
    given.push(h("button.tile", { onclick: back }, h("small", null, step.asks), h("strong", null, step.answers[answer].label)));
    step = step.answers[answer];
  }
  const onward = ({ label }, at) => choice(`answer-${given.length}-${at}`, label, () => show({ answers: [...answers.slice(0, given.length), at] }));
  return [h("h2", null, t("The rule book asks")), given, step.option ? optionCard(page, [step.option], isMine) : [h("p.fact", null, step.asks), group(null, step.answers.map(onward))]];
}

/** The same ruling for several seats is one card. */
function byName(options) {
  const alike = new Map();
  for (const option of options) {
    const name = `${option.name} ${option.discretion}`;
    alike.set(name, [...(alike.get(name) ?? []), option]);
  }
  return [...alike.values()];
}

function optionCard({ call, table }, alike, isMine) {
  const [first] = alike;
  const isOne = alike.length === 1;
  const button = (option) => {
    const label = option.seat ? t("Seat {seat}", option) : t("Rule so");
    const attributes = { onclick: () => choose(call, option, table), disabled: !isMine, "data-rule": [option.name, option.seat].filter(Boolean).join("-") };
    return h("button", { ...attributes, class: { go: isOne && !first.discretion } }, label);
  };
  return h(
    "article.option",
    { class: { discretion: first.discretion } },
    h(".line", null, h("h3", null, first.label, first.discretion && h("span.badge.exceptions", null, t("Your discretion"))), isOne && button(first)),
    ruleText(first.rule),
    isOne && first.facts.map((fact) => h("p.fact", null, fact)),
    isOne && first.preview && previewOf(first.preview),
    !isOne && h(".seats", null, alike.map(button)),
  );
}

function handOn(call, room) {
  const give = (to) => async () => (await write(`calls/${call.id}/hand-on`, { to })) && (location.hash = "");
  const others = room.floor.filter(({ username }) => username !== call.claimed_by.username);
  const people = others.map(({ username, name }) => choice(`to-${username}`, name, give(username)));
  open(() => sheet(t("Hand it on"), group(null, [choice("to-anybody", t("Anybody"), give(null)), people])));
}
