// A move that is made of touched cards. After each touch the server says what they can be.

import { cardGrid, toggled } from "../floorcall/cards.js";
import { h } from "../floorcall/dom.js";
import { t } from "../floorcall/words.js";
import { felt } from "./felt.js";
import { taps } from "./menus.js";
import { button, layout, rest } from "./pad.js";
import { SLOW_MS, lostTouch, refresh } from "./queue.js";
import { pause, request } from "./server.js";
import { keep, kept, now, pack, show } from "./store.js";
import { begin } from "./tapping.js";

const LAST_CARD_MS = 800;
const ahead = []; // touches that wait for the answer to an earlier one: a `card`, `lying` cards or a `tap`

function touched() {
  const { seq } = kept.state.table;
  return now.touched?.seq === seq ? now.touched : { seq, played: [], lying: [], meaning: null };
}

const offered = () => touched().meaning?.taps ?? taps("pad");

export function composing(sight, undo, isWaiting) {
  const { screen } = kept.state;
  const { played, lying, meaning } = touched();
  const onTheTable = (cards) => ({
    onclick: () => enter({ lying: cards }),
    classes: { picked: [...lying, ...ahead.flatMap((one) => one.lying ?? [])].includes(cards[0]) },
  });
  const moves = offered().map((tap) => button(tap, false, () => enter({ tap: tap.name })));
  const clear = meaning && h("button", { onclick: () => enter({ clear: true }), "data-tap": "clear" }, t("Clear"));
  return layout({
    sight,
    table: felt(sight, { seat: screen.to_act, down: [], touch: onTheTable }),
    prompt: (meaning ?? screen).prompt,
    isWaiting,
    moves: [moves, clear],
    main: cardGrid((card) => enter({ card }), { ...pack(), picked: [...played, ...ahead.map(({ card }) => card)] }),
    side: undo,
  });
}

/** Touches are taken in order, each against the table as the one before left it. */
async function enter(touch) {
  if (ahead.push(touch) > 1) return show();
  show();
  while (ahead.length) {
    while (kept.queue.length && !now.offline) await pause(20);
    if (await take(ahead[0])) ahead.shift();
    else dropAll();
  }
  return show();
}

async function take({ card, lying = [], tap, clear }) {
  const { screen } = kept.state;
  if (screen.seen.includes(card)) return true; // a finger that bounced on a card just played
  if (now.offline || kept.notices.length || !screen.composes) return false;
  if (tap) return make(offered().find(({ name }) => name === tap));
  const was = touched();
  const mine = { ...was, played: card ? toggled(was.played, card) : was.played, lying: lying.reduce(toggled, was.lying) };
  if (clear || !(mine.played.length || mine.lying.length)) {
    now.touched = null;
    return true;
  }
  const query = new URLSearchParams({ played: mine.played.join(" "), lying: mine.lying.join(" ") });
  const answer = await Promise.race([request("GET", `/meaning?${query}`), pause(SLOW_MS)]);
  if (answer?.status !== 200 || mine.seq !== kept.state.table.seq) return (answer ? refresh() : lostTouch(), false);
  const meaning = answer.body;
  now.touched = { ...mine, played: meaning.played, meaning };
  if (meaning.at_once) rest("start_hand", LAST_CARD_MS); // which takes the place of the grid
  return !meaning.at_once || make(meaning.taps[0]);
}

function make(tap) {
  if (!tap) return false;
  now.touched = null;
  begin(tap);
  return true;
}

/** The dealer must not think that a card is recorded because it was touched. */
function dropAll() {
  [ahead.length, now.touched] = [0, null];
  const problem = { detail: t("The cards that you just touched were not recorded. Enter that move again.") };
  keep({ notices: [...kept.notices, { problem, tap: { body: {} } }] });
}
