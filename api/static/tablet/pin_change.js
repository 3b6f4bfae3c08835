// Lets a dealer or a floorperson change their own PIN at a tablet.

import { dialog } from "../floorcall/dialogs.js";
import { h } from "../floorcall/dom.js";
import { sentenceOf } from "../floorcall/http.js";
import { t } from "../floorcall/i18n.js";
import { badgeAndPin, keypad } from "../floorcall/keypad.js";
import { request } from "./api.js";
import { refresh } from "./queue.js";
import { update } from "./store.js";

const onClose = () => update({ changingPin: null });
const show = (body, options) => update({ changingPin: () => dialog(t("Change my PIN"), body(), { onClose, ...options }) });

export function openPinChange(error) {
  const entry = badgeAndPin(async (badge, pin) => askForNewPin({ badge, pin }));
  show(() => [h("p", { class: { error }, role: error && "alert" }, error ?? t("Enter your badge number and PIN.")), entry()]);
}

function askForNewPin(credentials, { first, error } = {}) {
  const entry = { typed: "" };
  const done = () => {
    if (!first) return askForNewPin(credentials, { first: entry.typed });
    return entry.typed === first ? send(credentials, first) : askForNewPin(credentials, { error: t("The two PINs differ. Try again.") });
  };
  const field = () => h(".field.active", null, h("small", null, first ? t("The new PIN again") : t("New PIN")), h("b", null, "•".repeat(entry.typed.length) || "\u00a0"));
  show(() => h(".entry", null, h(".fields", null, field(), h("p.error", { role: "alert" }, error)), keypad(entry, { length: 4, done })));
}

async function send(credentials, newPin) {
  show(() => h("p", null, t("Checking…")));
  const answer = await request("POST", "/pin", { ...credentials, new_pin: newPin });
  refresh();
  if (answer?.status !== 200) return openPinChange(answer ? sentenceOf(answer.body) : t("No answer from the server. Try again."));
  return show(() => h("p.consequence", null, t("Your PIN is changed. Sign in with the new one.")), { closeLabel: t("Close") });
}
