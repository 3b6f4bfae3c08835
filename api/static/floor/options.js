// Renders the rulings that the floor can choose, with the most likely one apart so that it can go first.

import { h } from "../floorcall/dom.js";
import { choiceButton, buttonGroup } from "../floorcall/dialogs.js";
import { ui, update } from "../floorcall/ui.js";
import { t } from "../floorcall/i18n.js";
import { previewOf, ruleText, rulingCard, seatOf, startRuling } from "./ruling.js";

/** Return what goes above the replay as `first`, and all else as `rest`. Without `isMine`, no ruling can be touched. */
export function rulingOptions(page, isMine) {
  const { desk, call } = page;
  const cards = (options) => groupByName(options).map((variants) => optionCard(page, variants, isMine));
  const everything = [...desk.options, ...desk.discretion];
  const others = everything.filter(({ relevant }) => !relevant);
  const relevant = cards(everything.filter((option) => option.relevant));
  const questions = desk.guide && call?.reason !== "conduct" && guide(page, isMine);
  const first = questions || (relevant.length > 0 && [h("h2", null, t("Your ruling")), relevant.shift()]);
  const rest = [
    questions && relevant.length > 0 && h("h2", null, t("Or, without the questions")),
    relevant,
    others.length > 0 && (ui.allOptions ? cards(others) : h("button", { onclick: () => update({ allOptions: true }), "data-tap": "others" }, t("Other rulings"))),
    h("h2", null, t("Earlier rulings in this situation")),
    desk.precedents.length ? desk.precedents.map((ruling) => rulingCard(ruling, { brief: true })) : h("p.quiet", null, t("None yet.")),
  ];
  return { first, rest };
}

/** Render only the rulings of one name, such as the incident reports that a call for security offers. */
export function optionsNamed(page, name, isMine) {
  const variants = page.desk.options.filter((option) => option.name === name);
  return variants.length > 0 && optionCard(page, variants, isMine);
}

/**
 * Render the questions that lead to a ruling when no cards were recorded. Touching an earlier answer goes back to
 * its question.
 */
function guide(page, isMine) {
  const answers = ui.answers ?? page.desk.guide.start;
  const answered = [];
  let step = page.desk.guide;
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

function optionCard(page, variants, isMine) {
  const [first] = variants;
  const isOne = variants.length === 1;
  const button = (option) => {
    const label = option.seat ? seatOf(option, page.players) : isOne ? t("Confirm") : t("No one player");
    const attributes = { onclick: () => startRuling(page, option), disabled: !isMine, "data-rule": [option.name, option.seat].filter(Boolean).join("-") };
    return h("button", { ...attributes, class: { go: isOne && !first.discretion } }, label);
  };
  return h(
    "article.option",
    { class: { discretion: first.discretion } },
    h(".line", null, h("h3", null, first.label, first.discretion && h("span.badge.exceptions", null, t("Your discretion"))), isOne && button(first)),
    !isOne && h(".seats", null, variants.map(button)),
    ruleText(first.rule),
    isOne && first.facts.map((fact) => h("p.fact", null, fact)),
    isOne && first.preview && previewOf(first.preview),
  );
}
