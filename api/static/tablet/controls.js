// Lays out the table screen, with its prompt and the pad of buttons at the bottom.

import { h } from "../floorcall/dom.js";
import { openHandMenu, offlineTaps } from "./menus.js";
import { saved, ui, gameContext, update } from "./store.js";
import { startTap } from "./tap_flow.js";
import { t } from "../floorcall/i18n.js";

const DEBOUNCE_MS = 350;

export function layout({ optimistic, table, prompt, isWaiting, moves, main, side }) {
  const summary = optimistic.running && offlineTaps("pad").map((tap) => actionButton(tap, false));
  const more = h("button", { onclick: openHandMenu, "data-tap": "irregularity" }, ui.offline ? t("Note") : t("Irregularity"));
  const line = h("h1.prompt", { "aria-live": "polite", class: { waiting: isWaiting, long: prompt.length > (moves ? 44 : 52) } }, prompt);
  const notes = ui.offline ? [] : (saved.state.screen.notes ?? []);
  return [
    table,
    notes.length > 0 && h("p.notes", { role: "status" }, notes.join(" ")),
    moves ? h(".card-selection", null, line, h(".moves", null, moves)) : line,
    h("footer.pad", { class: { bare: !main } }, main && h(".main", null, main), h(".side", null, side, more, summary)),
  ];
}

/**
 * Return the attributes of a button that is disabled for `ms` after a touch, so that a double touch does not act
 * for two seats.
 */
export function debounced(name, ms, onTouch) {
  const onclick = (event) => {
    if (event.isTrusted) disableBriefly(name, ms);
    onTouch();
  };
  return { onclick, disabled: ui.debouncing?.name === name, "data-tap": name };
}

export function disableBriefly(name, ms = DEBOUNCE_MS) {
  const debouncing = (ui.debouncing = { name });
  setTimeout(() => ui.debouncing === debouncing && update({ debouncing: null }), ms);
}

export function actionButton(tap, disabled, onTouch = startTap) {
  const touch = debounced(tap.name, DEBOUNCE_MS, () => onTouch(tap));
  const attributes = { ...touch, disabled: disabled || touch.disabled, class: { illegal: tap.illegal }, "data-to": tap.commands[0].to };
  return h(`button.action.${tap.name}`, attributes, tap.label);
}

export function undoButton(undo, onTouch) {
  const touch = debounced("undo", DEBOUNCE_MS, onTouch);
  const isCard = undo?.card && undo.card !== "??";
  const description = isCard ? `${t("Seat {seat}", { seat: undo.seat })} · ${gameContext().game.cardName(undo.card)}` : undo?.label;
  return h("button.undo", { ...touch, disabled: !undo || touch.disabled }, t("Undo"), description && h("small", null, description));
}
