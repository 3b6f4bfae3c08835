// A form with `data-api="POST waits"` is sent to that route as JSON, and the page is then fetched
// anew. So the pages can do nothing that the API cannot, and both are checked in one place.
//
// A field's name is its path, such as `fees.rates.0.amount`. An empty field is left out; with
// `data-clears` it sets that path to null. `data-money` is typed in units and sent in cents,
// `data-json` is parsed, and ticks with a value make a list. A PATCH has only what was changed, lest
// an old page undo somebody else's work, unless its form is `data-whole`.

import { h, morph } from "./dom.js";
import { ask, newKey, signedIn } from "./server.js";
import { t } from "./words.js";

const LIVE_MS = 4000;
const keys = new WeakMap(); // a request that got no answer is sent again with the same key

function valueOf(field) {
  if (field.type === "checkbox") return field.checked;
  if ("money" in field.dataset) return Math.round(field.valueAsNumber * 100);
  if ("json" in field.dataset) return JSON.parse(field.value);
  return field.type === "number" ? field.valueAsNumber : field.value;
}

function put(body, path, value) {
  const [name, next, ...rest] = path.split(".");
  if (next === undefined) body[name] = value;
  else put((body[name] ??= /^\d+$/.test(next) ? [] : {}), [next, ...rest].join("."), value);
}

function isChanged(field) {
  if (field.type === "checkbox") return field.checked !== field.defaultChecked;
  if (!field.options) return "defaultValue" in field && field.value !== field.defaultValue;
  return field.selectedIndex > -1 && field.selectedIndex !== Math.max(0, [...field.options].findIndex((one) => one.defaultSelected));
}

const isInUse = (element) => element.tagName === "FORM" && [...element.elements].some(isChanged);

function bodyOf(form, submitter, method) {
  const changed = new Set([...form.elements].filter((field) => field === submitter || isChanged(field)).map(({ name }) => name));
  const isSent = ({ name }) => name && (method !== "PATCH" || "whole" in form.dataset || changed.has(name));
  const [body, cleared] = [{}, []];
  for (const field of form.elements) {
    if (!isSent(field) || (field.type === "submit" && field !== submitter)) continue;
    if (field.type === "checkbox" && field.hasAttribute("value")) (body[field.name] ??= []).push(...(field.checked ? [field.value] : []));
    else if (field.value.trim()) put(body, field.name, valueOf(field));
    else if (field.dataset.clears) cleared.push(field.dataset.clears);
  }
  cleared.forEach((path) => put(body, path, null));
  return JSON.parse(JSON.stringify(body, (_, value) => (Array.isArray(value) ? value.filter(() => true) : value)));
}

function say(words, isBad) {
  document.querySelector(".toast")?.remove();
  const toast = h("p.toast", { class: { bad: isBad }, role: isBad ? "alert" : "status", onclick: () => toast.remove() }, words);
  document.body.append(toast);
  if (!isBad) setTimeout(() => toast.remove(), 2000);
}

function complain(form, { detail, field: path }) {
  const dotted = path?.replace(/\[(\d+)\]/g, ".$1");
  const field = dotted && [...form.elements].find(({ name }) => name === dotted || name.startsWith(`${dotted}.`));
  if (!field) return say(detail, true);
  field.setAttribute("aria-invalid", "true");
  field.focus();
  const label = field.ariaLabel ?? (field.closest("fieldset")?.querySelector("legend") ?? field.closest("label")?.firstChild)?.textContent.trim();
  return say(label ? detail.replace(path, label) : detail, true);
}

async function refresh() {
  const response = await fetch(location.href, { signal: AbortSignal.timeout(LIVE_MS) }).catch(() => null);
  if (!response || response.status >= 500) return false;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").querySelector("main");
  for (const { id } of document.querySelectorAll("main details[open][id]")) fresh.querySelector(`#${id}`)?.setAttribute("open", "");
  morph(document.querySelector("main"), document.adoptNode(fresh), isInUse);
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
  const key = keys.get(form)?.sent === sent ? keys.get(form).key : newKey();
  keys.set(form, { sent, key });
  form.querySelectorAll("[aria-invalid]").forEach((field) => field.removeAttribute("aria-invalid"));
  form.ariaBusy = "true";
  // A form that stays for the next entry is emptied now, so that typing can go straight on.
  const typed = "again" in form.dataset ? [...form.elements].filter(isChanged).map((field) => [field, field.value]) : [];
  typed.forEach(([field]) => (field.value = ""));
  const answer = await ask(method, path, { headers: signedIn(), body, key });
  form.ariaBusy = null;
  if (!(answer?.status < 300)) typed.forEach(([field, value]) => (field.value ||= value));
  if (!answer) return say(t("No answer from the server. Try again."), true);
  keys.delete(form);
  if (answer.status === 409) await refresh();
  if (answer.status >= 300) return complain(form, answer.body);
  if (answer.body.link || form.dataset.next) return location.assign(answer.body.link ?? form.dataset.next);
  form.closest("details")?.removeAttribute("open");
  if (!typed.length) form.reset();
  await refresh();
  say(t("Saved"));
});

if (document.querySelector("[data-live]")) {
  let wasLost = false;
  setInterval(async () => {
    if (document.hidden) return;
    const isLost = !(await refresh());
    if (isLost) say(t("No connection. This page is out of date."), true);
    else if (wasLost) document.querySelector(".toast")?.remove();
    wasLost = isLost;
  }, LIVE_MS);
}
