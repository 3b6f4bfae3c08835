// Renders the open tables as a compact map by section, with filters that outlast a reload.

import { h } from "../floorcall/dom.js";
import { t } from "../floorcall/i18n.js";
import { update } from "../floorcall/ui.js";

const STORAGE_KEY = "floorcall.map.1";

const filters = JSON.parse(localStorage.getItem(STORAGE_KEY)) ?? {};
const inNumberOrder = new Intl.Collator(undefined, { numeric: true }).compare;

export const gameOf = (table) => (table.tournament ? t("Tournament") : (table.rule_set ?? table.game));

export function roomMap(tables, calls) {
  const open = tables.filter((table) => table.open).sort((a, b) => inNumberOrder(a.name, b.name));
  const named = (nameOf) => [...new Set(open.map(nameOf).filter(Boolean))].sort(inNumberOrder).map((name) => [name, (table) => nameOf(table) === name]);
  const sections = named((table) => table.section);
  const states = [
    [t("Free seats"), (table) => table.free > 0 && !table.tournament],
    [t("No dealer"), (table) => !table.dealer],
  ];
  const menus = [menu("section", t("Section"), sections), menu("game", t("Game"), named(gameOf)), menu("state", t("Show"), states)];
  const shown = open.filter((table) => menus.every(({ admits }) => admits(table)));
  const calling = new Set(calls.map((call) => call.table));
  const group = ([name, isInIt]) => shown.some(isInIt) && [name && h("h2", null, name), h(".tiles.map", null, shown.filter(isInIt).map((table) => tableTile(table, calling.has(table.id))))];
  const rest = [sections.length ? t("Other tables") : t("Tables"), (table) => !table.section];
  return h("section", null, h(".filters", null, menus.map(({ element }) => element)), [...sections, rest].map(group), !shown.length && h(".tiles", null, h("p.quiet", null, t("Nothing was found."))));
}

/** Make a filter's menu from pairs of a label and a test. A choice that the room no longer has admits every table. */
function menu(name, title, choices) {
  const chosen = choices.find(([label]) => label === filters[name]);
  const oninput = ({ target }) => {
    filters[name] = target.value;
    localStorage.setItem(STORAGE_KEY, JSON.stringify(filters));
    update();
  };
  const options = choices.map(([label]) => h("option", { value: label, selected: label === chosen?.[0] }, label));
  const element = choices.length > 0 && h("select", { oninput, "aria-label": title, "data-filter": name, class: { chosen } }, h("option", { value: "" }, title), options);
  return { element, admits: chosen?.[1] ?? (() => true) };
}

function tableTile(table, isCalling) {
  return h(
    "a.tile",
    { href: table.hand ? `#hand/${table.hand.id}` : `/seating/${table.id}`, "data-table": table.id, class: { calling: isCalling } },
    h("b", null, table.name),
    h("span", null, gameOf(table)),
    h("small", null, h("span", { class: { free: table.free > 0 } }, `${table.size - table.free}/${table.size}`), " · ", table.dealer ? `${t("Hands/hr")} ${table.pace}` : h("span.late", null, t("No dealer"))),
    h("small.wide-only", null, table.running ? table.state : table.dealer?.name),
  );
}
