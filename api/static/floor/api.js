// Sends the console's API requests, which are authenticated by the session cookie, and shows their failures.

import { apiRequest, newIdempotencyKey, csrfHeaders } from "../floorcall/http.js";
import { ui, update } from "../floorcall/ui.js";
import { t } from "../floorcall/i18n.js";

export const me = JSON.parse(document.getElementById("me").textContent);

export async function get(path) {
  const answer = await apiRequest("GET", path, {});
  if (answer?.status === 401) location.assign("/?next=/floor");
  ui.offline = !answer;
  return answer?.status === 200 ? answer.body : null;
}

/** Send a change and resolve to the answer's body. On a failure, show the reason and resolve to null. */
export async function write(path, body, { method = "POST", key = newIdempotencyKey() } = {}) {
  const answer = await apiRequest(method, path, { headers: csrfHeaders(), body, key });
  ui.error = null;
  if (answer?.status < 300) return answer.body;
  const detail = answer?.body.detail ?? t("No answer from the server. Try again.");
  // A refusal closes the dialog, because the options may have changed. With no answer it stays open for a retry.
  update({ error: detail, ...(answer && { dialog: null }) });
  return null;
}
