// What the tablet knows. `kept` outlives a reload; `now` does not.

import { GAMES } from "../floorcall/games.js";
import { now, show } from "../floorcall/view.js";

// A hand that is entered from video is kept apart, lest it take the place of a real table.
const video = new URLSearchParams(location.search).get("video");
const KEY = video ? `floorcall.video.1.${video}` : "floorcall.tablet.1";

export const kept = {
  token: null,
  language: navigator.language.startsWith("es") ? "es" : "en",
  state: null, // the server's latest answer
  dealer: null, // { badge, name, unverified }
  queue: [], // taps that the server has not acknowledged, oldest first
  notices: [], // what went wrong, until the dealer has seen it
  ...JSON.parse(localStorage.getItem(KEY)),
};

Object.assign(now, {
  offline: false,
  picking: null, // the card, or offline the seat, that was touched and waits for the grid
  touched: null, // the cards of a move that is being composed, and what they can be
  changingDealer: false,
  resting: null, // the button that was just touched, which a double touch must not record twice
  cannotSave: false,
});

export { now, show };

/** What a grid of cards and a question need to know of the table. */
export function pack() {
  const { deck, seen, chip } = kept.state.screen;
  return { game: GAMES[kept.state.table.game], deck, seen, chip };
}

export function keep(changes = {}) {
  Object.assign(kept, changes);
  try {
    localStorage.setItem(KEY, JSON.stringify(kept));
    now.cannotSave = false;
  } catch {
    now.cannotSave = true;
  }
  show();
}

// A second window of this page must not write an older queue over this one's.
addEventListener("storage", (event) => {
  if (event.key !== KEY || !event.newValue) return;
  Object.assign(kept, JSON.parse(event.newValue));
  show();
});
