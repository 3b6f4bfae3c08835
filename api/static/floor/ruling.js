// Takes a ruling from the chosen option to the record, and shows one that was made.

import { askQuestions } from "../floorcall/questions.js";
import { h } from "../floorcall/dom.js";
import { closeDialog, openDialog, dialog } from "../floorcall/dialogs.js";
import { update } from "../floorcall/ui.js";
import { calendarDay, clockTime, money, t } from "../floorcall/i18n.js";
import { followUpWarning } from "./adjustments.js";
import { get, write } from "./api.js";
import { seatLabel } from "./players.js";
import { reasonForm, usualReasons } from "./reason.js";

export const ruleText = ({ text, house }) => h("blockquote", null, text, house && h("span.house", null, ` ${house}`));

/** Name the seat of an option. One on conduct names its own player, who need not be in the hand. */
export const seatOf = (option, players) => seatLabel(option.seat, "player" in option ? [{ seat: option.seat, name: option.player }] : players);

export function previewOf({ live, moves, next, scores }) {
  return h(
    ".preview",
    null,
    scores.map((change) => h("p", null, h("strong", null, change))),
    h("p", null, live.length > 0 && `${t("Live: {seats}", { seats: live.join(", ") })} · `, next),
    h("ul", null, moves.map(({ amount, where }) => h("li", null, h("b", null, money(amount)), where))),
  );
}

/** Ask an option's questions, then open its confirmation. If the answers are refused, the last question stays open. */
export function startRuling(page, option) {
  const title = [option.seat && seatOf(option, page.players), option.label].filter(Boolean).join(" · ");
  const lead = () => page.hand?.held > 0 && h("p.fact", null, `${t("The held pot")}: ${money(page.hand.held)}`);
  const table = () => ({ ...page.table, nameOf: (seat) => seatLabel(seat, page.players) });
  askQuestions({ title, lead, table }, option.asks, async (answers) => {
    const ruling = await previewed(page, option, answers);
    if (ruling) openDialog(confirmationDialog(page, title, ruling, answers));
  });
}

/** Resolve to the option with its answers filled in and its preview, or to null if the server refuses them. */
async function previewed({ path }, option, answers) {
  const command = { ...option.command, ...answers };
  const preview = option.asks.length ? await write(`${path}/preview`, { command }) : option.preview;
  return preview || !option.asks.length ? { ...option, command, preview } : null;
}

function confirmationDialog(page, title, ruling, answers) {
  const lookAgain = async ({ code }) => {
    if (code !== "stale") return;
    const option = sameOption(page.desk, await get(page.deskPath), ruling);
    const fresh = option && (await previewed(page, option, answers));
    if (fresh) ruling = fresh;
    else closeDialog();
  };
  const form = reasonForm({
    path: `${page.path}/ruling`,
    usual: ruling.reasons,
    label: t("Record the ruling"),
    body: () => ({ command: ruling.command }),
    onRecorded: () => (page.call ? update({ step: Infinity }) : location.replace(`#hand/${page.hand.id}`)),
    onRefusal: lookAgain,
  });
  return () =>
    dialog(title, [
      ruling.discretion && h("p.consequence.bad", null, t("The rules would refuse this. It is marked for the audit.")),
      !("player" in ruling) && followUpWarning(page),
      ruleText(ruling.rule),
      ruling.facts.map((fact) => h("p.fact", null, fact)),
      ruling.preview && previewOf(ruling.preview),
      form(),
    ]);
}

/** Find a ruling among the options of a table that has played on. It is gone if it now means something else. */
function sameOption(before, now, { name, seat, discretion, command }) {
  if (!now) return null;
  if (name !== "guided") return [...now.options, ...now.discretion].find((one) => one.name === name && one.seat === seat && one.discretion === discretion);
  const questionsOf = ({ guide }) => JSON.stringify(guide, (key, value) => (key === "after" ? null : value));
  return questionsOf(before) === questionsOf(now) && command.answers.reduce((step, answer) => step.answers[answer], now.guide).option;
}

export function rulingCard(ruling, { brief = false } = {}) {
  const { reason, facts, rule_text } = ruling.translated;
  const appeals = { waiting: t("Under appeal"), upheld: t("Upheld"), overturned: t("Overturned") };
  const marks = [ruling.discretion && t("By discretion"), ruling.late && t("Late"), appeals[ruling.appeal]];
  return h(
    "article.tile.ruled",
    null,
    h("strong", null, ruling.label, marks.filter(Boolean).map((mark) => h("span.badge.partial", null, mark))),
    h("span", null, reason),
    facts.map((fact) => h("small", null, fact)),
    !brief && h("blockquote", null, rule_text),
    h("small", null, `${ruling.by.name} · ${ruling.table_name} · ${calendarDay(ruling.at)} ${clockTime(ruling.at)}`),
    !brief && !ruling.appeal && ruling.overturns === null && h("button", { onclick: () => appeal(ruling), "data-tap": "appeal" }, t("The player appeals")),
  );
}

function appeal({ id }) {
  const usual = usualReasons({ "The player disagrees": t("The player disagrees") });
  const form = reasonForm({ path: `rulings/${id}/appeal`, title: t("What does the player say?"), usual, onRecorded: () => (location.hash = "") });
  openDialog(() => dialog(t("Appeal"), form()));
}
