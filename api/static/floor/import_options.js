// Draws the controls with which a manager corrects how an imported file is read.

import { h } from "../floorcall/dom.js";
import { t } from "../floorcall/i18n.js";

const { fields, encodings } = JSON.parse(document.getElementById("choices").textContent);
const dateOrders = () => ({ mdy: t("Month first: 3/4 is March 4"), dmy: t("Day first: 3/4 is April 3") });

/** Ask for the order of dates. `correct` is called with the option that answers. */
export function dateQuestion(correct) {
  const answer = ([order, label]) => h("button", { type: "button", onclick: () => correct({ date_order: order }) }, label);
  return [
    h("p", {}, h("b", {}, t("Which comes first in this file's dates?"))),
    h("div.row-actions", {}, Object.entries(dateOrders()).map(answer)),
  ];
}

/** Return the panel of options for a preview or a refusal. It opens by itself if one of them could help. */
export function optionsPanel(kind, { reading, needs = [] }, options, correct, wasOpen) {
  const open = wasOpen || needs.some((option) => option !== "date_order");
  const choice = (option, label, choices) =>
    select(option, label, choices, options[option] ?? "", (value) => correct({ [option]: value }));
  const detected = !options.encoding && encodings[reading?.encoding];
  const automatic = detected ? t("Detected: {encoding}", { encoding: detected }) : t("Detect it");
  return h(
    "details.box",
    { id: "options", open },
    h("summary", {}, t("Columns and encoding")),
    h(
      "div.fields-grid.wide",
      {},
      reading?.encoding !== null && choice("encoding", t("Encoding"), { "": automatic, ...encodings }),
      reading && headerRow(options.header_row ?? (needs.includes("header_row") ? "" : reading.header_row), correct),
      options.date_order && choice("date_order", t("Order of dates"), dateOrders()),
    ),
    reading && h("div.fields-grid.wide", {}, reading.columns.map((column) => columnChoice(kind, column, options, correct))),
  );
}

function headerRow(value, correct) {
  const onchange = ({ target }) => correct({ header_row: target.value });
  return h("label", {}, t("Header's row (0 if there is none)"), h("input", { id: "header_row", type: "number", min: 0, value, onchange }));
}

function columnChoice(kind, { letter, heading, example, field }, options, correct) {
  const choices = { "": t("Not recognized"), ignore: t("Ignore this column"), ...fields[kind] };
  if (field) delete choices[""];
  const label = [h("b", {}, `${letter} ${heading}`), h("small.import-example", {}, example || "—")];
  return select(`column-${letter}`, label, choices, field ?? "", (value) => {
    // Only corrections are sent, so that a doubtful column is never ignored without the manager's word.
    const isReplaced = (pair) => pair.startsWith(`${letter}:`) || (value !== "ignore" && pair.endsWith(`:${value}`));
    const kept = (options.columns?.split(",") ?? []).filter((pair) => !isReplaced(pair));
    correct({ columns: [...kept, `${letter}:${value}`].join(",") });
  });
}

function select(id, label, choices, current, onchoose) {
  const option = ([value, text]) => h("option", { value, selected: value === current }, text);
  return h("label", {}, label, h("select", { id, onchange: ({ target }) => onchoose(target.value) }, Object.entries(choices).map(option)));
}
