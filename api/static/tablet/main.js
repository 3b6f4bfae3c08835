import { onChange } from "../floorcall/view.js";
import { undelivered } from "./calling.js";
import { bar } from "./bar.js";
import { h, morph } from "../floorcall/dom.js";
import { expected } from "./expected.js";
import { enrolWith, enrolling, signIn, signingIn } from "./gate.js";
import { notice } from "./notices.js";
import { offline } from "./offline.js";
import { playing } from "./playing.js";
import { lostTouch, refresh } from "./queue.js";
import { kept, now, show } from "./store.js";
import { listen } from "./stream.js";

function isAtTheGate(sight) {
  // Somebody who signed in offline gives their PIN at the first pause that allows it.
  const owesPin = kept.dealer?.unverified && !now.offline && !kept.queue.length && !sight.running;
  return !kept.dealer || now.changingDealer || owesPin;
}

function body() {
  if (!kept.token || !kept.state) return { under: enrolling() };
  const sight = expected();
  if (isAtTheGate(sight)) return { under: signingIn() };
  return { under: now.offline ? offline(sight) : playing(sight), sheet: now.sheet?.() };
}

function draw() {
  document.documentElement.lang = kept.language;
  document.documentElement.dataset.currency = kept.state?.screen.currency ?? "";
  const { under, sheet } = body();
  const over = undelivered() ?? (kept.notices.length ? notice(kept.notices[0]) : sheet);
  const attributes = { id: "app", "aria-busy": String(kept.queue.length > 0) };
  const page = h("div", attributes, h(".under", { inert: Boolean(over) }, bar(), under), over);
  morph(document.getElementById("app"), page);
}

/** A QR code or the demo's link brings its secrets after the #, which is never sent anywhere. */
async function followLink() {
  const link = new URLSearchParams(location.hash.slice(1));
  if (!link.has("code")) return;
  history.replaceState(null, "", location.pathname + location.search);
  await enrolWith(link.get("code"));
  if (kept.token && link.has("badge")) await signIn(link.get("badge"), link.get("pin"));
}

function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

onChange(draw);
show();
if (!navigator.onLine || kept.queue.length) lostTouch();
addEventListener("offline", lostTouch);
addEventListener("hashchange", followLink);
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
setInterval(show, 10_000); // held seats and time charges follow the clock
navigator.storage?.persist?.();
navigator.serviceWorker?.register("/tablet/service-worker.js", { scope: "/tablet" }).catch(() => {});
await followLink();
refresh();
listen();
