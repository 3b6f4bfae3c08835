// Tells the user that a form was saved or refused.

import { h } from "./dom.js";

const SAVED_MS = 2000;
const ERROR_MS = 10_000;

export const clearToast = () => document.querySelector(".toast")?.remove();

/** Show a message for a while. An error takes room of its own above the page, so that it covers no button. */
export function showToast(message, isError) {
  clearToast();
  const toast = h("p.toast", { class: { bad: isError }, role: isError ? "alert" : "status" }, message);
  document.querySelector("main").before(toast);
  setTimeout(() => toast.remove(), isError ? ERROR_MS : SAVED_MS);
}
