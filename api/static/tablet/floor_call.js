// Renders the button that calls the floor, and the dialog that then asks why.

import { h } from "../floorcall/dom.js";
import { callReasons } from "../floorcall/call_reasons.js";
import { choiceButton, closeDialog, buttonGroup, openDialog, dialog } from "../floorcall/dialogs.js";
import { playAlarm } from "../floorcall/sound.js";
import { t } from "../floorcall/i18n.js";
import { enqueueCall } from "./queue.js";
import { save, saved, ui } from "./store.js";

const queuedCall = (action) => saved.queue.findLast((tap) => tap.body.action === action);

export function callButton() {
  const { call } = saved.state;
  const isCalled = (call || queuedCall("open")) && !queuedCall("cancel");
  let label = t("Call the floor");
  if (isCalled) label = call?.coming ? t("{name} is coming", { name: call.coming }) : t("Floor called");
  if (ui.offline && queuedCall("open")) label = t("Floor NOT called");
  const onclick = () => {
    if (!isCalled) enqueueCall("open");
    openDialog(reasonDialog);
  };
  return h("button.call-floor", { onclick, class: { called: isCalled, coming: call?.coming }, "data-tap": "call_floor" }, label);
}

function reasonDialog() {
  const send = (action, reason) => () => (enqueueCall(action, reason), closeDialog());
  const reasonButtons = saved.state.screen.topics.map((reason) =>
    choiceButton(`why-${reason}`, callReasons()[reason], send("describe", reason), { chosen: saved.state.call?.reason === reason }),
  );
  const lastHand = saved.state.table.hand?.number > 1 && choiceButton("why-last_hand", t("Dispute over the hand before"), send("about_last_hand", "dispute"));
  return dialog(
    t("The floor is called. Why?"),
    [buttonGroup(null, [reasonButtons, lastHand]), buttonGroup(null, [choiceButton("cancel_call", t("Cancel the call"), send("cancel"))])],
    { closeLabel: t("Close") },
  );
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
