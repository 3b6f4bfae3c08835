// One touch calls the floor, and one more says why.

import { h } from "../floorcall/dom.js";
import { reasons } from "../floorcall/reasons.js";
import { choice, close, group, open, sheet } from "../floorcall/sheets.js";
import { alarm } from "../floorcall/sound.js";
import { t } from "../floorcall/words.js";
import { enqueueCall } from "./queue.js";
import { keep, kept, now } from "./store.js";

const waiting = (action) => kept.queue.findLast((tap) => tap.body.action === action);

export function callButton() {
  const { call } = kept.state;
  const isCalled = (call || waiting("open")) && !waiting("cancel");
  let label = t("Call the floor");
  if (isCalled) label = call?.coming ? t("{name} is coming", { name: call.coming }) : t("Floor called");
  if (now.offline && waiting("open")) label = t("Floor NOT called");
  const onclick = () => {
    if (!isCalled) enqueueCall("open");
    open(why);
  };
  return h("button.call-floor", { onclick, class: { called: isCalled, coming: call?.coming }, "data-tap": "call_floor" }, label);
}

function why() {
  const send = (action, reason) => () => (enqueueCall(action, reason), close());
  const given = kept.state.screen.topics.map((reason) =>
    choice(`why-${reason}`, reasons()[reason], send("describe", reason), { chosen: kept.state.call?.reason === reason }),
  );
  const lastHand = kept.state.table.hand?.number > 1 && choice("why-last_hand", t("Dispute over the hand before"), send("about_last_hand", "dispute"));
  return sheet(
    t("The floor is called. Why?"),
    [group(null, [given, lastHand]), group(null, [choice("cancel_call", t("Cancel the call"), send("cancel"))])],
    { leaveLabel: t("Close") },
  );
}

/** A dealer must never think that somebody is coming when nobody has heard. */
export function undelivered() {
  const call = now.offline && waiting("open");
  if (!call || call.acknowledged) return null;
  if (!call.sounded) alarm();
  call.sounded = true;
  const leave = () => {
    call.acknowledged = true;
    now.sheet = null;
    keep();
  };
  const words = t("The call did not get through. Call the floor by voice. The tablet keeps trying.");
  return sheet(t("THE FLOOR WAS NOT CALLED"), h("p.alarm", { role: "alert" }, words), { leave, leaveLabel: t("Understood") });
}
