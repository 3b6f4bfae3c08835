// Sends the console's API requests, which are authenticated by the session cookie, and shows their failures.

import { apiRequest, newIdempotencyKey, csrfHeaders, sentenceOf } from "../floorcall/http.js";
import { ui, update } from "../floorcall/ui.js";
import { t } from "../floorcall/i18n.js";

const ERROR_MS = 10_000;

export const me = JSON.parse(document.getElementById("me").textContent);

let errorTimer = null;

export async function get(path) {
  const answer = await apiRequest("GET", path, {});
  if (answer?.status === 401) location.assign(`/?next=${encodeURIComponent(location.pathname + location.hash)}`);
  ui.offline = !answer;
  return answer?.status === 200 ? answer.body : null;
}

/**
 * Send a change and resolve to the answer's body. On a failure, show the reason, pass any refusal to `onRefusal`, and
 * resolve to null. The dialog stays open, with all that was typed in it.
 */
export async function write(path, body, { method = "POST", key = newIdempotencyKey(), onRefusal } = {}) {
  const answer = await apiRequest(method, path, { headers: csrfHeaders(), body, key });
  clearTimeout(errorTimer);
  ui.error = null;
  if (answer?.status < 300) return answer.body;
  if (answer) await onRefusal?.(answer.body);
  errorTimer = setTimeout(() => update({ error: null }), ERROR_MS);
  update({ error: answer ? sentenceOf(answer.body) : t("No answer from the server. Try again.") });
  return null;
}
