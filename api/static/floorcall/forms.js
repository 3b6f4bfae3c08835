// A form with `data-api="POST waits"` is sent to that route as JSON, and the page is then fetched
// anew. So the pages can do nothing that the API cannot, and both are checked in one place.
//
// A field's name is its path, such as `fees.rates.0.amount`. An empty field is left out; with
// `data-clears` it sets that path to null. `data-money` is typed in units and sent in cents,
// `data-json` is parsed, and ticks with a value make a list. A PATCH has only what was changed, lest
// an old page undo somebody else's work, unless its form is `data-whole`.

import { h, morph } from "./dom.js";
import { apiRequest, newIdempotencyKey, csrfHeaders } from "./http.js";
import { t } from "./i18n.js";

const REFRESH_MS = 4000;
const pendingKeys = new WeakMap(); // a request that got no answer is sent again with the same key

function valueOf(field) {
  if (field.type === "checkbox") return field.checked;
  if ("money" in field.dataset) return Math.round(field.valueAsNumber * 100);
  if ("json" in field.dataset) return JSON.parse(field.value);
  return field.type === "number" ? field.valueAsNumber : field.value;
}

function setPath(body, path, value) {
  const [name, next, ...rest] = path.split(".");
  if (next === undefined) body[name] = value;
  else setPath((body[name] ??= /^\d+$/.test(next) ? [] : {}), [next, ...rest].join("."), value);
}

function isChanged(field) {
  if (field.type === "checkbox") return field.checked !== field.defaultChecked;
  if (!field.options) return "defaultValue" in field && field.value !== field.defaultValue;
  return field.selectedIndex > -1 && field.selectedIndex !== Math.max(0, [...field.options].findIndex((option) => option.defaultSelected));
}

const hasUnsavedInput = (element) => element.tagName === "FORM" && [...element.elements].some(isChanged);

function bodyOf(form, submitter, method) {
  const changed = new Set([...form.elements].filter((field) => field === submitter || isChanged(field)).map(({ name }) => name));
  const isSent = ({ name }) => name && (method !== "PATCH" || "whole" in form.dataset || changed.has(name));
  const [body, cleared] = [{}, []];
  for (const field of form.elements) {
    if (!isSent(field) || (field.type === "submit" && field !== submitter)) continue;
    if (field.type === "checkbox" && field.hasAttribute("value")) (body[field.name] ??= []).push(...(field.checked ? [field.value] : []));
    else if (field.value.trim()) setPath(body, field.name, valueOf(field));
    else if (field.dataset.clears) cleared.push(field.dataset.clears);
  }
  cleared.forEach((path) => setPath(body, path, null));
  return JSON.parse(JSON.stringify(body, (_, value) => (Array.isArray(value) ? value.filter(() => true) : value)));
}

function showToast(message, isError) {
  document.querySelector(".toast")?.remove();
  const toast = h("p.toast", { class: { bad: isError }, role: isError ? "alert" : "status", onclick: () => toast.remove() }, message);
  document.body.append(toast);
  if (!isError) setTimeout(() => toast.remove(), 2000);
}

function showProblem(form, { detail, field: path }) {
  const dotted = path?.replace(/\[(\d+)\]/g, ".$1");
  const field = dotted && [...form.elements].find(({ name }) => name === dotted || name.startsWith(`${dotted}.`));
  if (!field) return showToast(detail, true);
  field.setAttribute("aria-invalid", "true");
  field.focus();
  const label = field.ariaLabel ?? (field.closest("fieldset")?.querySelector("legend") ?? field.closest("label")?.firstChild)?.textContent.trim();
  return showToast(label ? detail.replace(path, label) : detail, true);
}

async function refresh() {
  const response = await fetch(location.href, { signal: AbortSignal.timeout(REFRESH_MS) }).catch(() => null);
  if (!response || response.status >= 500) return false;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").querySelector("main");
  for (const { id } of document.querySelectorAll("main details[open][id]")) fresh.querySelector(`#${id}`)?.setAttribute("open", "");
  morph(document.querySelector("main"), document.adoptNode(fresh), hasUnsavedInput);
  return true;
}

addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  const route = submitter?.dataset.api ?? form.dataset.api;
  if (!route) return;
  event.preventDefault();
  const question = submitter?.dataset.confirm;
  if (form.ariaBusy || (question && !confirm(question))) return;
  const [method, path] = route.split(" ");
  const body = bodyOf(form, submitter, method);
  const sent = JSON.stringify([route, body]);
  const key = pendingKeys.get(form)?.sent === sent ? pendingKeys.get(form).key : newIdempotencyKey();
  pendingKeys.set(form, { sent, key });
  form.querySelectorAll("[aria-invalid]").forEach((field) => field.removeAttribute("aria-invalid"));
  form.ariaBusy = "true";
  // A form that stays for the next entry is emptied now, so that typing can go straight on.
  const typed = "again" in form.dataset ? [...form.elements].filter(isChanged).map((field) => [field, field.value]) : [];
  typed.forEach(([field]) => (field.value = ""));
  const answer = await apiRequest(method, path, { headers: csrfHeaders(), body, key });
  form.ariaBusy = null;
  if (!(answer?.status < 300)) typed.forEach(([field, value]) => (field.value ||= value));
  if (!answer) return showToast(t("No answer from the server. Try again."), true);
  pendingKeys.delete(form);
  if (answer.status === 409) await refresh();
  if (answer.status >= 300) return showProblem(form, answer.body);
  if (answer.body.link || form.dataset.next) return location.assign(answer.body.link ?? form.dataset.next);
  form.closest("details")?.removeAttribute("open");
  if (!typed.length) form.reset();
  await refresh();
  showToast(t("Saved"));
});

if (document.querySelector("[data-live]")) {
  let wasOffline = false;
  setInterval(async () => {
    if (document.hidden) return;
    const isOffline = !(await refresh());
    if (isOffline) showToast(t("No connection. This page is out of date."), true);
    else if (wasOffline) document.querySelector(".toast")?.remove();
    wasOffline = isOffline;
  }, REFRESH_MS);
}
