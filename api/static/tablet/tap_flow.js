// From a touched tap to its commands: ask what it needs, say its consequence, get the floor.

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
  // The hand is fixed now: a question that was left open must not land in the next one.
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
  // A tap that asked something has had its consequence on the screen all along.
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

/** A PIN is never saved, so a ruling goes straight to the server and not through the queue. */
function sendWithFloorPin(commands, source) {
  const tap = newTap(commands, metadataOf(source)); // one key, however often the floor has to try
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
