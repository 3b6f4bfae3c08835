// Takes a tap from the touch to the queue: asks its questions, shows its consequence, and gets the floor's badge and
// PIN if it needs them.

import { askQuestions, titleOf } from "../floorcall/questions.js";
import { h } from "../floorcall/dom.js";
import { badgeAndPin } from "../floorcall/keypad.js";
import { acceptState, enqueue, newTap, shownHand } from "./queue.js";
import { request } from "./api.js";
import { closeDialog, openDialog, dialog } from "../floorcall/dialogs.js";
import { save, saved, ui, gameContext, update } from "./store.js";
import { t } from "../floorcall/i18n.js";

export function startTap(tap, fields = {}) {
  const isCounted = saved.state.table.seats.some(({ seat, stack }) => seat === tap.seat && stack !== null);
  // Remember the hand on the screen, so that a question left open cannot apply to the next hand.
  const fixed = { ...tap, shown: shownHand() };
  const asks = (tap.asks ?? []).filter((question) => !(question.if_uncounted && isCounted));
  askQuestions({ title: titleOf(tap), lead: () => consequence(tap), table: gameContext }, asks, (all) => confirmTap(fixed, all), fields);
}

const consequence = (tap) => tap.consequence && h("p.consequence", null, tap.consequence);

function confirmTap(tap, fields) {
  const tapDialog = (heading, body) => dialog(titleOf(tap), [consequence(tap), heading && h("h3", null, heading), body]);
  const commands = tap.commands.map((command, index, all) => (index === all.length - 1 ? { ...command, ...fields } : command));
  if (tap.floor && !saved.state.table.reconstructs) {
    const body = badgeAndPin(sendWithFloorPin(commands, tap));
    return openDialog(() => tapDialog(t("The floor confirms with badge and PIN"), body()));
  }
  const send = () => {
    update({ dialog: null, picking: null });
    enqueue(commands, metadataOf(tap));
  };
  // A tap with questions needs no confirmation, because its consequence was shown with each question.
  if (!tap.consequence || tap.asks?.length) return send();
  const confirmButton = h("button.go.confirm", { onclick: send, "data-tap": "confirm" }, t("Confirm"));
  return openDialog(() => tapDialog(null, commands.length > 0 && confirmButton));
}

export const choiceId = ({ name, commands }) => `${name} ${JSON.stringify(commands)}`;

function metadataOf(tap) {
  const { label, place, down, ends, after, commands, ofTable, shown } = tap;
  const beginsOrNotes = ["start_hand", "next_hand", "note"].includes(commands[0].type);
  return { label, down, ends, after, shown, choice: choiceId(tap), grid: place === "grid", ofHand: !ofTable && !beginsOrNotes };
}

/** Return the PIN check that sends a ruling. A PIN is never saved, so the ruling bypasses the queue. */
function sendWithFloorPin(commands, source) {
  const tap = newTap(commands, metadataOf(source)); // every attempt uses this tap's idempotency key
  return async (badge, pin) => {
    const answer = !ui.offline && !saved.queue.length && (await request("POST", "/taps", { ...tap.body, floor: { badge, pin } }, tap.key));
    if (!answer) return t("No answer from the server. Try again.");
    if (answer.status === 200) acceptState(answer.body);
    else if (answer.status === 409) {
      acceptState(answer.body.tablet);
      saved.notices.push({ problem: { ...answer.body, tablet: undefined }, tap });
    } else return answer.body.detail;
    save();
    return closeDialog();
  };
}
