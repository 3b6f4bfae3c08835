// A move that is made of touched cards. After each touch the server says what they can be.

import { cardGrid, toggled } from "../floorcall/cards.js";
import { h } from "../floorcall/dom.js";
import { t } from "../floorcall/words.js";
import { felt } from "./felt.js";
import { taps } from "./menus.js";
import { button, layout, rest } from "./pad.js";
import { SLOW_MS, lostTouch, refresh } from "./queue.js";
import { request } from "./server.js";
import { keep, kept, now, pack, show } from "./store.js";
import { begin } from "./tapping.js";

const LAST_CARD_MS = 800;

function touched() {
  const { seq } = kept.state.table;
  return now.touched?.seq === seq ? now.touched : { seq, played: [], lying: [], meaning: null, isAsking: false };
}

export function composing(sight, undo, isWaiting) {
  const { screen } = kept.state;
  const { played, lying, meaning, isAsking } = touched();
  const isBusy = isWaiting || isAsking;
  const onTheTable = (cards) => ({
    onclick: () => isWaiting || touch({ lying: cards.reduce(toggled, touched().lying) }),
    classes: { picked: lying.includes(cards[0]) },
  });
  const moves = (meaning?.taps ?? taps("pad")).map((tap) => button(tap, isBusy, make));
  const clear = meaning && h("button", { onclick: () => show({ touched: null }), "data-tap": "clear" }, t("Clear"));
  return layout({
    sight,
    table: felt(sight, { seat: screen.to_act, down: [], touch: onTheTable }),
    prompt: (meaning ?? screen).prompt,
    isWaiting,
    moves: [moves, clear],
    main: cardGrid((code) => touch({ played: toggled(played, code) }), { ...pack(), picked: played, disabled: isBusy }),
    side: undo,
  });
}

function make(tap) {
  now.touched = null;
  begin(tap);
}

async function touch(changes) {
  const mine = { ...touched(), ...changes, isAsking: true };
  if (!mine.played.length && !mine.lying.length) return show({ touched: null });
  show({ touched: mine });
  const query = new URLSearchParams({ played: mine.played.join(" "), lying: mine.lying.join(" ") });
  const slow = new Promise((resolve) => setTimeout(resolve, SLOW_MS));
  const answer = await Promise.race([request("GET", `/meaning?${query}`), slow]);
  if (now.touched !== mine) return undefined;
  if (answer?.status !== 200 || mine.seq !== kept.state.table.seq) return dropped(answer);
  const meaning = answer.body;
  if (meaning.at_once) rest("start_hand", LAST_CARD_MS); // which takes the place of the grid
  return meaning.at_once ? make(meaning.taps[0]) : show({ touched: { ...mine, played: meaning.played, meaning, isAsking: false } });
}

/** The dealer must not think that a card is recorded because it was touched. */
function dropped(answer) {
  now.touched = null;
  const problem = { detail: t("The cards that you just touched were not recorded. Enter that move again.") };
  keep({ notices: [...kept.notices, { problem, tap: { body: {} } }] });
  return answer ? refresh() : lostTouch();
}
