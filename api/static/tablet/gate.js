// The way in: enrolling the tablet, and a dealer taking the table.

import { h } from "../floorcall/dom.js";
import { badgeAndPin, keypad } from "../floorcall/keypad.js";
import { adopt, enqueue, refresh } from "./queue.js";
import { newKey, pause, request } from "./server.js";
import { keep, kept, now, show } from "./store.js";
import { listenAnew } from "./stream.js";
import { t } from "../floorcall/words.js";

const SLOW_MS = 1500;
const noAnswer = () => t("No answer from the server. Try again.");
const enrolKey = newKey(); // a retry gets the same token, though the code works once

async function enrol(code) {
  const answer = await request("POST", "/enrol", { code }, enrolKey);
  if (answer?.status !== 201) return answer?.body.detail ?? noAnswer();
  kept.token = answer.body.token;
  // The queue is checked against the new table, so that has to be known first.
  const state = await request("GET", "");
  if (state?.status !== 200) {
    kept.token = null;
    return noAnswer();
  }
  keep({ state: state.body, dealer: state.body.table.reconstructs ? state.body.dealer : null });
  listenAnew();
  return refresh();
}

/** Entries are still waiting, so a new dealer's have to wait behind them. */
const isCutOff = () => now.offline || kept.queue.length > 0;

/** Resolves once a request has hung and the tablet has found that it is offline. */
async function foundOffline(answered) {
  await pause(SLOW_MS);
  if (!answered.done) refresh();
  while (!answered.done && !now.offline) await pause(100);
}

export async function signIn(badge, pin) {
  const answered = { done: false };
  const answer = !isCutOff() && (await Promise.race([request("POST", "/sign-in", { badge, pin }, newKey()), foundOffline(answered)]));
  answered.done = true;
  if (!answer) {
    // The PIN was asked for all the same, or a habit would type it onto the table. It is not kept.
    kept.dealer = { badge, name: null, unverified: true };
    enqueue([{ type: "take_table" }]);
    return show({ changingDealer: false });
  }
  if (answer.status !== 200) return answer.body.detail;
  adopt(answer.body);
  now.changingDealer = false;
  keep({ language: answer.body.dealer?.language ?? kept.language });
  return refresh(); // an answer that was already on its way may be in the last dealer's language
}

const code = { typed: "", error: null, busy: false };

export async function enrolWith(typed) {
  Object.assign(code, { busy: true, error: null });
  Object.assign(code, { error: await enrol(typed), typed: "", busy: false });
  show();
}

export function enrolling() {
  const waiting = kept.queue.length;
  return gate(
    t("Enrol this tablet"),
    waiting
      ? t("Entries waiting on this tablet: {count}. Enrol it to the same table to record them.", { count: waiting })
      : t("Enter the code from a manager, or scan their QR code."),
    h(
      ".entry",
      null,
      h(
        ".fields",
        null,
        h(".field.active", null, h("small", null, t("Code")), h("b", null, code.typed || "\u00a0")),
        h("p.error", { role: "alert" }, code.error),
      ),
      keypad(code, { length: 8, done: () => enrolWith(code.typed) }),
    ),
  );
}

const dealerEntry = badgeAndPin(signIn);

export function signingIn() {
  let about = t("Enter your badge number and PIN.");
  if (isCutOff()) about = t("Offline, so your PIN cannot be checked. Your entries are marked unverified.");
  else if (kept.dealer?.unverified) about = t("The tablet is online again. Confirm your badge and PIN.");
  const leave = () => {
    enqueue([{ type: "leave_table" }]);
    now.changingDealer = false;
    keep({ dealer: null });
  };
  return gate(
    t("Take the table"),
    about,
    dealerEntry(),
    now.changingDealer &&
      h(
        ".choices",
        null,
        h("button", { onclick: () => show({ changingDealer: false }), "data-tap": "close" }, t("Cancel")),
        h("button", { onclick: leave, "data-tap": "leave_table" }, t("Sign out")),
      ),
  );
}

function gate(title, about, ...body) {
  return h("main.gate", null, h("section.sheet", null, h("h2", null, title), h("p", null, about), body));
}
