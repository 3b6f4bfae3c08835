// The console's requests. It is signed in by cookie, and shows every failure.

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

/** Resolves to the answer's body, or to null once the reason is on the screen. */
export async function write(path, body, { method = "POST", key = newIdempotencyKey() } = {}) {
  const answer = await apiRequest(method, path, { headers: csrfHeaders(), body, key });
  if (answer?.status < 300) return answer.body;
  const detail = answer?.body.detail ?? t("No answer from the server. Try again.");
  // After a refusal the choices may be others. With no answer, the same one can be sent again.
  update({ error: detail, ...(answer && { dialog: null }) });
  return null;
}
