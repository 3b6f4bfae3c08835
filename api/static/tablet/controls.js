// Lays out the table screen, with its prompt and the pad of buttons at the bottom.

import { h } from "../floorcall/dom.js";
import { acknowledgement } from "./latest.js";
import { mendingControls } from "./mending.js";
import { finishTaps } from "./summary_taps.js";
import { openHandMenu } from "./menus.js";
import { saved, ui, gameContext } from "./store.js";
import { startTap } from "./tap_flow.js";
import { t } from "../floorcall/i18n.js";

const WIDE_DECK = 48; // its grid has twelve cards or more across

export function layout({ optimistic, table, prompt, isWaiting, moves, main, side }) {
  const mending = saved.held && mendingControls();
  const summary = optimistic.running && finishTaps(optimistic).map((tap) => actionButton(tap, false));
  const more = h("button", { onclick: openHandMenu, "data-tap": "irregularity" }, ui.offline ? t("Misdeal or note") : t("Irregularity"));
  const line = h("h1.prompt", { "aria-live": "polite", class: { waiting: isWaiting, long: prompt.length > (moves ? 44 : 52) } }, prompt);
  const notes = ui.offline ? [] : (saved.state.screen.notes ?? []);
  return [
    table,
    h(".news", null, mending?.line ?? [acknowledgement(optimistic), notes.length > 0 && h("p.notes", { role: "status" }, notes.join(" "))]),
    moves ? h(".card-selection", null, line, h(".moves", null, moves)) : line,
    h("footer.pad", { class: { bare: !main, wide: main && saved.state.screen.deck.length >= WIDE_DECK } }, main && h(".main", null, main), h(".side", null, side, more, mending?.apply ?? summary)),
  ];
}

const labelOf = ({ label, discreet_label }) => (saved.state.discreet && discreet_label) || label;

export function actionButton(tap, disabled, onTouch = startTap) {
  const label = labelOf(tap);
  const attributes = { onclick: () => onTouch({ ...tap, label }), disabled, class: { illegal: tap.illegal }, "data-tap": tap.name, "data-to": tap.commands[0].to };
  return h(`button.action.${tap.name}`, attributes, label);
}

export function undoButton(undo, onclick) {
  const isCard = undo?.seat && undo.card && undo.card !== "??";
  const description = isCard ? `${t("Seat {seat}", { seat: undo.seat })} · ${gameContext().game.cardName(undo.card)}` : undo && labelOf(undo);
  return h("button.undo", { onclick, disabled: !undo, "data-tap": "undo" }, t("Undo"), description && h("small", null, description));
}
