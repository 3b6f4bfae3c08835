// Runs the import page. It previews what a file would change, and then imports the same bytes.

import { h } from "../floorcall/dom.js";
import { sentenceOf } from "../floorcall/http.js";
import { t } from "../floorcall/i18n.js";

const form = document.getElementById("import");
const { kind, choose, file: picker, csrfmiddlewaretoken: csrf } = form.elements;
let chosen = null;

const showResult = (...parts) => document.getElementById("result").replaceChildren(...parts);
const box = (...parts) => h("section.box", {}, h("h2", {}, chosen.name), parts);
const button = (label, onclick) => h("button", { type: "button", onclick }, label);

choose.onclick = () => picker.click();

picker.onchange = async () => {
  const [file] = picker.files;
  if (!file) return;
  chosen = { name: file.name };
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
  if (chosen?.bytes) send({ preview: true });
};

async function send({ preview }) {
  kind.disabled = choose.disabled = true;
  showResult(box(h("p", {}, preview ? t("Reading the file…") : t("Importing…")), h("progress")));
  const answer = await post(preview);
  kind.disabled = choose.disabled = false;
  if (answer?.status === 401) location.assign(`/?next=${location.pathname}`);
  else if (answer?.status === 200) showResult(summary(answer.body), rowsTable(answer.body));
  else if (answer?.status < 500) showResult(refusal(sentenceOf(answer.body)));
  else {
    // Importing twice changes nothing, so it is safe to repeat.
    const again = button(t("Try again"), () => send({ preview }));
    showResult(box(h("p.error", {}, t("No answer from the server. Try again.")), again));
  }
}

async function post(preview) {
  try {
    const response = await fetch(`/api/v1/imports/${kind.value}?preview=${preview}`, {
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

function refusal(detail) {
  const [first, ...faults] = detail.split("\n");
  return box(h("p.error", { role: "alert" }, first), faults.map((fault) => h("p", {}, fault)));
}

function summary(result) {
  const { preview, added, changed, unchanged, ignored_columns: columns, ignored_sheets: sheets } = result;
  const changes = added + changed > 0;
  const state = preview ? t("This is a preview. Nothing has changed yet.") : t("The file was imported.");
  const note = (words) => h("p.helptext", {}, words);
  return box(
    h("p", {}, h("b", {}, changes ? state : t("The room already has all of this."))),
    h("p", {}, t("Added: {added}. Changed: {changed}. Unchanged: {unchanged}.", result)),
    columns.length > 0 && note(t("Ignored columns: {names}", { names: columns.join(", ") })),
    sheets.length > 0 && note(t("Ignored sheets: {names}", { names: sheets.join(", ") })),
    result.rows.length < added + changed + unchanged &&
      note(t("Only the first {count} rows are listed.", { count: result.rows.length })),
    preview && changes && button(t("Import"), () => send({ preview: false })),
  );
}

function rowsTable(result) {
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
      h("td", {}, badges[item.action]()),
    );
  const head = h("tr", {}, [t("Row"), t("Who"), t("Result")].map((label) => h("th", {}, label)));
  return h("table.journal", {}, h("thead", {}, head), h("tbody", {}, result.rows.map(row)));
}
