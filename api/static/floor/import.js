// Runs the import page. It previews what a file would change, and then imports the same bytes.

import { h } from "../floorcall/dom.js";
import { sentenceOf } from "../floorcall/http.js";
import { t } from "../floorcall/i18n.js";
import { dateQuestion, optionsPanel } from "./import_options.js";

const form = document.getElementById("import");
const { kind, choose, file: picker, csrfmiddlewaretoken: csrf } = form.elements;
let chosen = null;
let options = {}; // the manager's corrections, by the names of the API's parameters

const showResult = (...parts) => document.getElementById("result").replaceChildren(...parts);
const box = (...parts) => h("section.box", {}, h("h2", {}, chosen.name), parts);
const button = (label, onclick) => h("button", { type: "button", onclick }, label);

choose.onclick = () => picker.click();

picker.onchange = async () => {
  const [file] = picker.files;
  if (!file) return;
  chosen = { name: file.name };
  options = {};
  if (file.size > Number(form.dataset.mostBytes)) showResult(refusal(form.dataset.tooLarge));
  else {
    chosen.bytes = await file.arrayBuffer().catch(() => null);
    if (chosen.bytes) send({ preview: true });
    else showResult(refusal(t("The file cannot be opened.")));
  }
  picker.value = ""; // so that the same file can be chosen again, once it is corrected
};

kind.onchange = () => {
  for (const hint of form.querySelectorAll("[data-kind]")) hint.hidden = hint.dataset.kind !== kind.value;
  options = {};
  if (chosen?.bytes) send({ preview: true });
};

function correct(changes) {
  options = { ...options, ...changes };
  send({ preview: true });
}

/** Preview or import the file. `lifts` is the preview's digest of the exclusions that the manager agreed to lift. */
async function send({ preview, lifts, warning }) {
  const wasOpen = Boolean(document.querySelector("#options[open]"));
  const focused = document.activeElement.id;
  kind.disabled = choose.disabled = true;
  showResult(box(h("p", {}, preview ? t("Reading the file…") : t("Importing…")), h("progress")));
  const { status, body } = (await post({ ...options, preview, lifts })) ?? {};
  kind.disabled = choose.disabled = false;
  const panel = () => optionsPanel(kind.value, body, options, correct, wasOpen);
  if (status === 401) location.assign(`/?next=${location.pathname}`);
  else if (status === 200) showResult(preview ? panel() : "", summary(body, warning), rowsTable(body.rows));
  else if (status === 409) send({ preview: true, warning: body.detail });
  else if (status === 400) showResult(refusal(sentenceOf(body), body.needs), panel());
  else if (status < 500) showResult(refusal(sentenceOf(body)));
  else {
    // Importing twice changes nothing, so it is safe to repeat.
    const again = button(t("Try again"), () => send({ preview, lifts }));
    showResult(box(h("p.error", {}, t("No answer from the server. Try again.")), again));
  }
  if (focused) document.getElementById(focused)?.focus();
}

async function post(parameters) {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => (value ?? "") !== ""));
  try {
    const response = await fetch(`/api/v1/imports/${kind.value}?${query}`, {
      method: "POST",
      headers: {
        "Accept-Language": document.documentElement.lang,
        "Content-Type": "application/octet-stream",
        "X-CSRFToken": csrf.value,
      },
      body: chosen.bytes,
    });
    const body = await response.json();
    return response.ok || body.code ? { status: response.status, body } : null;
  } catch {
    return null;
  }
}

function refusal(detail, needs = []) {
  const [first, ...faults] = detail.split("\n");
  return box(
    h("p.error", { role: "alert" }, first),
    faults.map((fault) => h("p", {}, fault)),
    needs.includes("date_order") && dateQuestion(correct),
  );
}

function summary(result, warning) {
  const { preview, added, changed, unchanged, ignored_columns: columns, ignored_sheets: sheets } = result;
  const changes = added + changed > 0;
  const state = preview ? t("This is a preview. Nothing has changed yet.") : t("The file was imported.");
  const note = (words) => h("p.helptext", {}, words);
  return box(
    changes && warning && h("p.warning", { role: "alert" }, warning),
    h("p", {}, h("b", {}, changes ? state : t("The room already has all of this."))),
    h("p", {}, t("Added: {added}. Changed: {changed}. Unchanged: {unchanged}.", result)),
    columns.length > 0 && note(t("Ignored columns: {names}", { names: columns.join(", ") })),
    sheets.length > 0 && note(t("Ignored sheets: {names}", { names: sheets.join(", ") })),
    result.rows.length < added + changed + unchanged &&
      note(t("Only the first {count} rows are listed.", { count: result.rows.length })),
    result.lifted > 0 && h("p.late", {}, t("Exclusions lifted, shortened or changed: {count}.", { count: result.lifted })),
    preview && changes && importControls(result),
  );
}

/** Return the Import button. If exclusions would be lifted, it waits for a yes to those that are listed. */
function importControls({ lifted, lifts }) {
  const start = button(t("Import"), () => send({ preview: false, lifts }));
  if (!lifted) return start;
  start.disabled = true;
  const yes = h("input", { type: "checkbox", onchange: () => (start.disabled = !yes.checked) });
  return [h("p", {}, h("label.checkbox", {}, yes, t("Yes, lift, shorten or change the exclusions that are listed first below."))), start];
}

function rowsTable(rows) {
  const badges = {
    added: () => h("span.badge.clean", {}, t("Added")),
    changed: () => h("span.badge.partial", {}, t("Changed")),
    unchanged: () => h("span.badge", {}, t("Unchanged")),
  };
  const change = ({ label, before, after }) =>
    h("div.helptext", {}, `${label}: ${before && `${before} → `}${after || "—"}`);
  const row = (item) =>
    h(
      "tr",
      {},
      h("td", {}, item.row),
      h("td", {}, h("b", {}, item.who), item.changes.filter((c) => c.before || c.after !== item.who).map(change)),
      h("td", {}, item.lifts_exclusion ? h("span.badge.open", {}, t("Lifts or changes")) : badges[item.action]()),
    );
  const head = h("tr", {}, [t("Row"), t("Who"), t("Result")].map((label) => h("th", {}, label)));
  return h("table.journal.import-rows", {}, h("thead", {}, head), h("tbody", {}, rows.map(row)));
}
