// Takes a tap from the touch to the queue: asks its questions, shows its consequence, and gets the floor's badge and
// PIN if it needs them.

import { sentenceOf } from "../floorcall/http.js";
import { askQuestions, titleOf } from "../floorcall/questions.js";
import { h } from "../floorcall/dom.js";
import { badgeAndPin } from "../floorcall/keypad.js";
import { enqueue, sendNow } from "./queue.js";
import { closeDialog, openDialog, dialog } from "../floorcall/dialogs.js";
import { save, saved, ui, gameContext, update } from "./store.js";
import { newTap, shownHand } from "./taps.js";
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
    const body = floorPinEntry(newTap(commands, metadataOf(tap)));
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

/** Return the render function of the PIN entry that sends a ruling. Every attempt has the tap's one idempotency key. */
function floorPinEntry(tap) {
  let isSilent = false;
  const entry = badgeAndPin(async (badge, pin) => {
    const opened = ui.dialog;
    const withPin = { ...tap, body: { ...tap.body, floor: { badge, pin } } };
    const answer = await sendNow(withPin, () => ui.dialog === opened, () => ((isSilent = true), update()));
    isSilent = false;
    if (answer?.status === 409) save({ notices: [...saved.notices, { problem: { ...answer.body, tablet: undefined }, tap }] });
    else if (answer?.status !== 200) return answer && sentenceOf(answer.body);
    return ui.dialog === opened ? closeDialog() : undefined;
  });
  return () => [entry(), isSilent && h("p.error", { role: "alert" }, t("No answer from the server yet. The tablet keeps trying."))];
}
