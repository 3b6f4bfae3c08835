// The console's requests. It is signed in by cookie, and shows every failure.

import { ask, newKey, signedIn } from "../floorcall/server.js";
import { now, show } from "../floorcall/view.js";
import { t } from "../floorcall/words.js";

export const me = JSON.parse(document.getElementById("me").textContent);


export async function get(path) {
  const answer = await ask("GET", path, {});
  if (answer?.status === 401) location.assign("/?next=/floor");
  now.offline = !answer;
  return answer?.status === 200 ? answer.body : null;
}

/** Resolves to the answer's body, or to null once the reason is on the screen. */
export async function write(path, body, { method = "POST", key = newKey() } = {}) {
  const answer = await ask(method, path, { headers: signedIn(), body, key });
  if (answer?.status < 300) return answer.body;
  const detail = answer?.body.detail ?? t("No answer from the server. Try again.");
  // After a refusal the choices may be others. With no answer, the same one can be sent again.
  show({ error: detail, ...(answer && { sheet: null }) });
  return null;
}
