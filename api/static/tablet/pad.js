// The line that says what to do, and the controls under the dealer's hand.

import { h } from "./dom.js";
import { openHand, plainTaps } from "./menus.js";
import { kept, now } from "./store.js";
import { begin } from "./tapping.js";
import { t } from "./words.js";

export function layout({ sight, table, prompt, isWaiting, main, side }) {
  const summary = sight.running && plainTaps("pad").map((tap) => button(tap, false));
  const more = h("button", { onclick: openHand, "data-tap": "irregularity" }, now.offline ? t("Note") : t("Irregularity"));
  return [
    table,
    h("h1.prompt", { "aria-live": "polite", class: { waiting: isWaiting, long: prompt.length > 52 } }, prompt),
    h("footer.pad", { class: { bare: !main } }, main && h(".main", null, main), h(".side", null, side, more, summary)),
  ];
}

export function button(tap, disabled) {
  const attributes = { onclick: () => begin(tap), disabled, "data-tap": tap.name, "data-to": tap.commands[0].to };
  return h(`button.action.${tap.name}`, attributes, tap.label);
}

/** `after` makes sure that it takes back what the dealer saw, and not what somebody did since. */
export function undoButton(undo, after) {
  const isWaiting = !now.offline && kept.queue.length > 0;
  const tap = { label: t("Undo"), commands: [{ type: "undo_tap" }], after, floor: undo?.floor, consequence: undo?.floor && undo.label };
  const attributes = { onclick: () => begin(tap), disabled: !undo || isWaiting, "data-tap": "undo" };
  return h("button.undo", attributes, t("Undo"), undo?.label && h("small", null, undo.label));
}
