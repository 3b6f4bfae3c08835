// Renders the buttons that call the floor and call for service, with their dialogs.

import { h } from "../floorcall/dom.js";
import { callReasons } from "../floorcall/call_reasons.js";
import { choiceButton, closeDialog, buttonGroup, openDialog, dialog } from "../floorcall/dialogs.js";
import { runningHand } from "../floorcall/hands.js";
import { playAlarm } from "../floorcall/sound.js";
import { t } from "../floorcall/i18n.js";
import { enqueueCall } from "./queue.js";
import { save, saved, ui } from "./store.js";

const SERVICES = ["chips", "food", "seat_open", "security"];

const isService = (reason) => [...SERVICES, "service"].includes(reason);
const queuedCall = (action, isAbout = () => true) => saved.queue.findLast(({ body }) => body.action === action && isAbout(body.reason));
const forARuling = (reason) => !isService(reason);
const send = (action, reason) => () => (enqueueCall(action, reason), closeDialog());

/** Return the waiting call whose reason passes a test, or an empty one if it is still in the queue. */
function waitingCall(isAbout) {
  const queued = saved.queue.findLast(({ body }) => ["open", "cancel"].includes(body.action) && isAbout(body.reason));
  if (queued) return queued.body.action === "open" ? {} : null;
  return (saved.state.calls ?? []).find(({ reason }) => isAbout(reason));
}

export function callButton() {
  const call = waitingCall(forARuling);
  let label = t("Call the floor");
  if (call) label = call.coming ? t("{name} is coming", { name: call.coming }) : t("Floor called");
  if (ui.offline && queuedCall("open", forARuling)) label = t("Floor NOT called");
  const onclick = () => {
    if (!call) enqueueCall("open");
    openDialog(reasonDialog);
  };
  return h("button.call-floor", { onclick, class: { called: call, coming: call?.coming }, "data-tap": "call_floor" }, label);
}

function reasonDialog() {
  const { screen, table } = saved.state;
  const call = waitingCall(forARuling);
  const reasonButton = (reason) => choiceButton(`why-${reason}`, callReasons()[reason], send(call ? "describe" : "open", reason), { chosen: call?.reason === reason });
  const hasAHandBefore = table.hand?.number > (runningHand(table) ? 1 : 0);
  const lastHand = call && hasAHandBefore && choiceButton("why-last_hand", t("Dispute over the hand before"), send("about_last_hand", "dispute"));
  const another = call?.coming && choiceButton("call_again", t("Make a new call"), () => enqueueCall("open"));
  // Only a call that has no reason yet can turn out to be for service. A dispute must not be replaced by one.
  const hasNoReason = call && !(call.reason || queuedCall("describe") || queuedCall("about_last_hand"));
  const services = SERVICES.filter((reason) => !waitingCall((one) => one === reason));
  return dialog(
    t("The floor is called. Why?"),
    [
      buttonGroup(null, [screen.topics.filter(forARuling).map(reasonButton), lastHand]),
      hasNoReason && buttonGroup(t("Service"), services.map(reasonButton)),
      call && buttonGroup(null, [another, choiceButton("cancel_call", t("Cancel the call"), send("cancel"))]),
    ],
    { closeLabel: t("Close") },
  );
}

/** Render the button for a service call, which rings only for those who answer its kind. */
export function serviceButton() {
  const button = (reason) => {
    const isWaiting = waitingCall((one) => one === reason);
    const label = [callReasons()[reason], isWaiting && h("small", null, t("Called. Touch to cancel."))];
    return choiceButton(`service-${reason}`, label, send(isWaiting ? "cancel" : "open", reason), { chosen: isWaiting });
  };
  const onclick = () => openDialog(() => dialog(t("Service"), buttonGroup(null, SERVICES.map(button)), { closeLabel: t("Close") }));
  return h("button.service", { onclick, class: { called: waitingCall(isService) }, "data-tap": "service" }, t("Service"));
}

/**
 * Return a warning dialog while a call is stuck in the queue, so that the dealer does not wait for a floorperson
 * who was never told.
 */
export function undeliveredCallDialog() {
  const call = ui.offline && queuedCall("open");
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
