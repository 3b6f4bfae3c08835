// Renders the screen of games in which the dealer enters a move by selecting cards. After each touch, the server says
// which moves the selection can be.

import { cardGrid, toggled } from "../floorcall/cards.js";
import { h } from "../floorcall/dom.js";
import { t } from "../floorcall/i18n.js";
import { felt } from "./felt.js";
import { tapsAt } from "./offered_taps.js";
import { actionButton, layout } from "./controls.js";
import { SLOW_MS, markOffline, refresh } from "./queue.js";
import { sleep, request } from "./api.js";
import { save, saved, ui, gameContext, update } from "./store.js";
import { startTap } from "./tap_flow.js";

const pendingTouches = []; // each has a played `card`, `lying` cards on the table, a `tap` or `clear`

function currentSelection() {
  const { seq } = saved.state.table;
  return ui.selection?.seq === seq ? ui.selection : { seq, played: [], lying: [], meaning: null };
}

const offeredTaps = () => currentSelection().meaning?.taps ?? tapsAt("pad");

export function cardSelectionScreen(optimistic, undo, isWaiting) {
  const { screen } = saved.state;
  const { played, lying, meaning } = currentSelection();
  const onTheTable = (cards) => ({
    onclick: () => queueTouch({ lying: cards }),
    classes: { picked: [...lying, ...pendingTouches.flatMap((touch) => touch.lying ?? [])].includes(cards[0]) },
  });
  const moves = offeredTaps().map((tap) => actionButton(tap, false, () => queueTouch({ tap: tap.name })));
  const clear = meaning && h("button", { onclick: () => queueTouch({ clear: true }), "data-tap": "clear" }, t("Clear"));
  return layout({
    optimistic,
    table: felt(optimistic, { seat: screen.to_act, down: [], touch: onTheTable }),
    prompt: (meaning ?? screen).prompt,
    isWaiting,
    moves: [moves, clear],
    main: cardGrid((card) => queueTouch({ card, seq: saved.state.table.seq }), { ...gameContext(), picked: [...played, ...pendingTouches.map(({ card }) => card)] }),
    side: undo,
  });
}

/** Queue a touch. Touches are applied in order, each after the server has answered the one before. */
async function queueTouch(touch) {
  if (pendingTouches.push(touch) > 1) return update();
  update();
  while (pendingTouches.length) {
    while (saved.queue.length && !ui.offline) await sleep(20);
    if (await applyTouch(pendingTouches[0])) pendingTouches.shift();
    else discardTouches();
  }
  return update();
}

/** Apply one touch to the selection. Resolve to false if the touch could not be applied. */
async function applyTouch({ card, seq, lying = [], tap, clear }) {
  const { screen } = saved.state;
  if (screen.seen.includes(card) && seq !== saved.state.table.seq) return true; // it was played while this touch waited
  if (ui.offline || saved.notices.length || !screen.composes) return false;
  if (tap) return submitMove(offeredTaps().find(({ name }) => name === tap));
  const before = currentSelection();
  const after = { ...before, played: card ? toggled(before.played, card) : before.played, lying: lying.reduce(toggled, before.lying) };
  if (clear || !(after.played.length || after.lying.length)) {
    ui.selection = null;
    return true;
  }
  const query = new URLSearchParams({ played: after.played.join(" "), lying: after.lying.join(" ") });
  const answer = await Promise.race([request("GET", `/meaning?${query}`), sleep(SLOW_MS)]);
  if (answer?.status !== 200 || after.seq !== saved.state.table.seq) return (answer ? refresh() : markOffline(), false);
  const meaning = answer.body;
  ui.selection = { ...after, played: meaning.played, meaning };
  // Taking a card away may leave a whole move, but the dealer has not said that it is the one.
  const hasPicked = after.played.length > before.played.length;
  return !(meaning.at_once && hasPicked) || submitMove(meaning.taps[0]);
}

function submitMove(tap) {
  if (!tap) return false;
  ui.selection = null;
  startTap(tap);
  return true;
}

/** Drop the selection and the queued touches, and tell the dealer that they were not recorded. */
function discardTouches() {
  [pendingTouches.length, ui.selection] = [0, null];
  const problem = { detail: t("The cards that you just touched were not recorded. Enter that move again.") };
  save({ notices: [...saved.notices, { problem, tap: { body: {} } }] });
}
