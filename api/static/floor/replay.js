// A hand step by step: the seats as they lay, and the story in words.

import { h } from "../floorcall/dom.js";
import { GAMES } from "../floorcall/games.js";
import { now, show } from "../floorcall/view.js";
import { t } from "../floorcall/words.js";

export const clock = (at) => new Date(at).toLocaleTimeString("en-GB", { timeZone: document.body.dataset.zone });

/** It opens at `entry`, the place in the history where the floor was called. */
export function replay({ hand, steps }, entry = Infinity) {
  const last = steps.length - 1;
  const called = entry < steps[0].entry ? last : steps.findLastIndex((step) => step.entry < entry);
  const at = Math.min(now.step ?? called, last);
  const { view, words } = steps[at];
  const game = GAMES[hand.game];
  const seat = ({ seat: number, score }) =>
    h(
      ".row",
      { class: { out: game.isOut(view, number), turn: view.to_act === number } },
      h("b", null, number, hand.button === number && h("span.button", null, "D")),
      h(".cards", { inert: true }, game.cards(view, number, () => ({}))),
      h(".status", null, score !== undefined && h("span.named", { "aria-label": t("Score") }, `★ ${score}`), game.status(view, number)),
    );
  const go = (label, name, step, sign) =>
    h("button", { onclick: () => show({ step }), disabled: step < 0 || step > last || step === at, "aria-label": label, "data-tap": name }, sign);
  const line = (step, index) =>
    h(
      "li",
      { class: { here: index === at, ruling: step.is_ruling, undone: step.taken_back }, onclick: () => show({ step: index }) },
      h("time", null, clock(step.at)),
      h(
        "span",
        null,
        h("span.words", null, step.words),
        step.reason && h("small", null, `${step.by}: ${step.reason}`),
        step.flags.map((flag) => h("small.error", null, flag)),
        index === called && entry !== Infinity && h("small.called", null, t("The floor was called here.")),
      ),
    );
  const lines = steps.map(line);
  const from = now.wholeStory ? 0 : Math.max(0, at - 3);
  return h(
    "section.replay",
    null,
    h(".board", null, view.seats.map(seat), game.centre(view)),
    h(
      ".stepper",
      null,
      go(t("First step"), "first", 0, "«"),
      go(t("Step back"), "back", at - 1, "‹"),
      h("span", { title: words }, `${at + 1} / ${steps.length}`),
      go(t("Step on"), "on", at + 1, "›"),
      go(t("Last step"), "last", last, "»"),
    ),
    h("ol.story", null, now.wholeStory ? lines : lines.slice(from, at + 1)),
    called < last && h("p.quiet", null, t("Steps since the call: {count}", { count: last - called })),
    h("button", { onclick: () => show({ wholeStory: !now.wholeStory }), "data-tap": "story" }, now.wholeStory ? t("Only the last steps") : t("The whole story")),
  );
}
