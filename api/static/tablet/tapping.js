// From a touched tap to its commands: ask what it needs, say its consequence, get the floor.

import { asking, titleOf } from "../floorcall/asks.js";
import { h } from "../floorcall/dom.js";
import { badgeAndPin } from "../floorcall/keypad.js";
import { adopt, enqueue, newTap, shownHand } from "./queue.js";
import { request } from "./server.js";
import { close, open, sheet } from "../floorcall/sheets.js";
import { keep, kept, now, pack, show } from "./store.js";
import { t } from "../floorcall/words.js";

export function begin(tap, fields = {}) {
  const isCounted = kept.state.table.seats.some(({ seat, stack }) => seat === tap.seat && stack !== null);
  // The hand is fixed now: a question that was left open must not land in the next one.
  const fixed = { ...tap, shown: shownHand() };
  const asks = (tap.asks ?? []).filter((one) => !(one.if_uncounted && isCounted));
  asking({ title: titleOf(tap), lead: () => consequence(tap), table: pack }, asks, (all) => confirm(fixed, all), fields);
}

const consequence = (tap) => tap.consequence && h("p.consequence", null, tap.consequence);

function confirm(tap, fields) {
  const framed = (heading, body) => sheet(titleOf(tap), [consequence(tap), heading && h("h3", null, heading), body]);
  const commands = tap.commands.map((command, at, all) => (at === all.length - 1 ? { ...command, ...fields } : command));
  if (tap.floor && !kept.state.table.reconstructs) {
    const body = badgeAndPin(ruling(commands, tap));
    return open(() => framed(t("The floor confirms with badge and PIN"), body()));
  }
  const send = () => {
    show({ sheet: null, picking: null });
    enqueue(commands, about(tap));
  };
  // A tap that asked something has had its consequence on the screen all along.
  if (!tap.consequence || tap.asks?.length) return send();
  const yes = h("button.go.confirm", { onclick: send, "data-tap": "confirm" }, t("Confirm"));
  return open(() => framed(null, commands.length > 0 && yes));
}

export const choiceOf = ({ name, commands }) => `${name} ${JSON.stringify(commands)}`;

function about(tap) {
  const { label, place, down, ends, after, commands, ofTable, shown } = tap;
  const beginsOrNotes = ["start_hand", "next_hand", "note"].includes(commands[0].type);
  return { label, down, ends, after, shown, choice: choiceOf(tap), grid: place === "grid", ofHand: !ofTable && !beginsOrNotes };
}

/** A PIN is never saved, so a ruling goes straight to the server and not through the queue. */
function ruling(commands, source) {
  const tap = newTap(commands, about(source)); // one key, however often the floor has to try
  return async (badge, pin) => {
    const answer = !now.offline && !kept.queue.length && (await request("POST", "/taps", { ...tap.body, floor: { badge, pin } }, tap.key));
    if (!answer) return t("No answer from the server. Try again.");
    if (answer.status === 200) adopt(answer.body);
    else if (answer.status === 409) {
      adopt(answer.body.tablet);
      kept.notices.push({ problem: { ...answer.body, tablet: undefined }, tap });
    } else return answer.body.detail;
    keep();
    return close();
  };
}
