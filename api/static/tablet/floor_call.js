// Renders the buttons that call the floor and call for service, with their dialogs.

import { h } from "../floorcall/dom.js";
import { callReasons } from "../floorcall/call_reasons.js";
import { choiceButton, closeDialog, buttonGroup, openDialog, dialog } from "../floorcall/dialogs.js";
import { runningHand } from "../floorcall/hands.js";
import { playAlarm } from "../floorcall/sound.js";
import { t } from "../floorcall/i18n.js";
import { enqueueCall } from "./queue.js";
import { save, saved, ui } from "./store.js";
import { isCall } from "./taps.js";

const SERVICES = ["chips", "food", "seat_open", "security"];

const isService = (reason) => [...SERVICES, "service"].includes(reason);
const forARuling = (reason) => !isService(reason);
const send = (action, reason, call) => () => (enqueueCall(action, reason, call), closeDialog());

const latestOf = (calls, isAbout) => calls.find(({ reason }) => isAbout(reason));

/** Return the waiting calls as the server will have them after one more queued tap. */
function afterTap(calls, { body: { action, reason, call: id } }) {
  if (action === "open") return [{ reason, isQueued: true }, ...calls];
  const named = id ? calls.filter((call) => call.id === id) : calls;
  const about = action === "cancel" && reason ? latestOf(named, (one) => one === reason) : (latestOf(named, forARuling) ?? named[0]);
  if (action === "cancel") return calls.filter((call) => call !== about);
  return calls.map((call) => (call === about ? { ...call, reason } : call));
}

/** Return the latest waiting call whose reason passes a test. It may still be in the queue. */
const waitingCall = (isAbout) => latestOf(saved.queue.filter(isCall).reduce(afterTap, saved.state.calls ?? []), isAbout);

export function callButton() {
  const call = waitingCall(forARuling);
  let label = t("Call the floor");
  if (call) label = call.coming ? t("{name} is coming", { name: call.coming }) : t("Floor called");
  if (ui.offline && call?.isQueued) label = t("Floor NOT called");
  const onclick = () => {
    if (!call) enqueueCall("open");
    openDialog(reasonDialog);
  };
  return h("button.call-floor", { onclick, class: { called: call, coming: call?.coming }, "data-tap": "call_floor" }, label);
}

function reasonDialog() {
  const { screen, table } = saved.state;
  const call = waitingCall(forARuling);
  const reasonButton = (reason) => choiceButton(`why-${reason}`, callReasons()[reason], send(call ? "describe" : "open", reason, call), { chosen: call?.reason === reason });
  const hasAHandBefore = table.hand?.number > (runningHand(table) ? 1 : 0);
  const lastHand = call && hasAHandBefore && choiceButton("why-last_hand", t("Dispute over the hand before"), send("about_last_hand", "dispute", call));
  const another = call?.coming && choiceButton("call_again", t("Make a new call"), () => enqueueCall("open"));
  // Only a call that has no reason yet can turn out to be for service. A dispute must not be replaced by one.
  const hasNoReason = call && !call.reason;
  const services = SERVICES.filter((reason) => !waitingCall((one) => one === reason));
  return dialog(
    ui.offline && call?.isQueued ? t("The floor is not called yet. What is the call for?") : t("The floor is called. Why?"),
    [
      buttonGroup(null, [screen.topics.filter(forARuling).map(reasonButton), lastHand]),
      hasNoReason && buttonGroup(t("Service"), services.map(reasonButton)),
      call && buttonGroup(null, [another, choiceButton("cancel_call", t("Cancel the call"), send("cancel", undefined, call))]),
    ],
    { closeLabel: t("Close") },
  );
}

/** Render the button for a service call, which rings only for those who answer its kind. */
export function serviceButton() {
  const button = (reason) => {
    const call = waitingCall((one) => one === reason);
    const label = [callReasons()[reason], call && h("small", null, t("Called. Touch to cancel."))];
    return choiceButton(`service-${reason}`, label, send(call ? "cancel" : "open", reason, call), { chosen: call });
  };
  const onclick = () => openDialog(() => dialog(t("Service"), buttonGroup(null, SERVICES.map(button)), { closeLabel: t("Close") }));
  return h("button.service", { onclick, class: { called: waitingCall(isService) }, "data-tap": "service" }, t("Service"));
}

/**
 * Return a warning dialog while a call is stuck in the queue, so that the dealer does not wait for a floorperson
 * who was never told.
 */
export function undeliveredCallDialog() {
  const call = ui.offline && saved.queue.findLast(({ body }) => body.action === "open");
  if (!call || call.acknowledged) return null;
  if (!call.sounded) playAlarm();
  call.sounded = true;
  const acknowledge = () => {
    call.acknowledged = true;
    ui.dialog = null;
    save();
  };
  const message = t("The call did not get through. Call the floor by voice. The tablet keeps trying.");
  return dialog(t("THE FLOOR WAS NOT CALLED"), h("p.alarm", { role: "alert" }, message), { onClose: acknowledge, closeLabel: t("Understood") });
}
