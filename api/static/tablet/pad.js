// The line that says what to do, and the controls under the dealer's hand.

import { h } from "../floorcall/dom.js";
import { openHand, plainTaps } from "./menus.js";
import { now, pack, show } from "./store.js";
import { begin } from "./tapping.js";
import { t } from "../floorcall/words.js";

const BOUNCE_MS = 350;

export function layout({ sight, table, prompt, isWaiting, moves, main, side }) {
  const summary = sight.running && plainTaps("pad").map((tap) => button(tap, false));
  const more = h("button", { onclick: openHand, "data-tap": "irregularity" }, now.offline ? t("Note") : t("Irregularity"));
  const line = h("h1.prompt", { "aria-live": "polite", class: { waiting: isWaiting, long: prompt.length > (moves ? 44 : 52) } }, prompt);
  return [
    table,
    moves ? h(".composing", null, line, h(".moves", null, moves)) : line,
    h("footer.pad", { class: { bare: !main } }, main && h(".main", null, main), h(".side", null, side, more, summary)),
  ];
}

/** After a touch the button rests, so that a finger that bounces does not act for two seats. */
export function once(name, ms, act) {
  const onclick = (event) => {
    if (event.isTrusted) rest(name, ms);
    act();
  };
  return { onclick, disabled: now.resting?.name === name, "data-tap": name };
}

export function rest(name, ms = BOUNCE_MS) {
  const resting = (now.resting = { name });
  setTimeout(() => now.resting === resting && show({ resting: null }), ms);
}

export function button(tap, disabled, act = begin) {
  const touch = once(tap.name, BOUNCE_MS, () => act(tap));
  const attributes = { ...touch, disabled: disabled || touch.disabled, class: { illegal: tap.illegal }, "data-to": tap.commands[0].to };
  return h(`button.action.${tap.name}`, attributes, tap.label);
}

export function undoButton(undo, act) {
  const touch = once("undo", BOUNCE_MS, act);
  const isCard = undo?.card && undo.card !== "??";
  const what = isCard ? `${t("Seat {seat}", { seat: undo.seat })} · ${pack().game.cardName(undo.card)}` : undo?.label;
  return h("button.undo", { ...touch, disabled: !undo || touch.disabled }, t("Undo"), what && h("small", null, what));
}
