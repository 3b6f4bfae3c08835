// Renders a hand step by step, with the seats at each step and a list of what happened.

import { h } from "../floorcall/dom.js";
import { GAMES } from "../floorcall/games.js";
import { ui, update } from "../floorcall/ui.js";
import { clockTime, t } from "../floorcall/i18n.js";
import { playerAt } from "./players.js";

/** Render the replay. It starts at `entry`, the history entry at which the floor was called. */
export function replay({ hand, steps, players }, room, entry = Infinity) {
  const last = steps.length - 1;
  const callStep = entry < steps[0].entry ? last : steps.findLastIndex((step) => step.entry < entry);
  const current = Math.min(ui.step ?? callStep, last);
  const { view, words } = steps[current];
  const game = GAMES[hand.game];
  const button = room.tables.find(({ id }) => id === hand.table)?.shows_button !== false && hand.button;
  const isButtonDead = button && !view.seats.some((one) => one.seat === button);
  const seat = ({ seat: number, score }) =>
    h(
      ".row",
      { class: { out: game.isOut(view, number), turn: view.to_act === number } },
      h("b", null, number, button === number && h("span.button", null, "D")),
      h("span.player", null, playerAt(number, players)?.name),
      h(".cards", { inert: true }, game.cards(view, number, () => ({}))),
      h(".status", null, score !== undefined && h("span.named", { "aria-label": t("Score") }, `★ ${score}`), game.status(view, number)),
    );
  const stepButton = (label, name, step, sign) =>
    h("button", { onclick: () => update({ step }), disabled: step < 0 || step > last || step === current, "aria-label": label, "data-tap": name, "data-repeats": true }, sign);
  const line = (step, index) =>
    h(
      "li",
      { class: { here: index === current, ruling: step.is_ruling, undone: step.taken_back }, onclick: () => update({ step: index }) },
      h("time", null, clockTime(step.at, "medium")),
      h(
        "span",
        null,
        h("span.words", null, step.words),
        step.reason && h("small", null, `${step.by}: ${step.translated_reason}`),
        step.flags.map((flag) => h("small.error", null, flag)),
        index === callStep && entry !== Infinity && h("small.called", null, t("The floor was called here.")),
      ),
    );
  const lines = steps.map(line);
  const from = ui.allSteps ? 0 : Math.max(0, current - 3);
  return h(
    "section.replay",
    null,
    h(".board", null, view.seats.map(seat), isButtonDead && h("small", null, t("Dead button at seat {seat}", { seat: button })), game.center(view)),
    h(
      ".stepper",
      null,
      stepButton(t("First step"), "first", 0, "«"),
      stepButton(t("Step back"), "back", current - 1, "‹"),
      h("span", { title: words }, `${current + 1} / ${steps.length}`),
      stepButton(t("Step on"), "on", current + 1, "›"),
      stepButton(t("Last step"), "last", last, "»"),
    ),
    h("ol.story", null, ui.allSteps ? lines : lines.slice(from, current + 1)),
    callStep < last && h("p.quiet", null, t("Steps since the call: {count}", { count: last - callStep })),
    h("button", { onclick: () => update({ allSteps: !ui.allSteps }), "data-tap": "story" }, ui.allSteps ? t("Only the last steps") : t("The whole story")),
  );
}
