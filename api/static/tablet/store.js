// What the tablet knows. `kept` outlives a reload; `now` does not.

import { GAMES } from "../floorcall/games.js";
import { ui, update } from "../floorcall/ui.js";

// A hand that is entered from video is kept apart, lest it take the place of a real table.
const video = new URLSearchParams(location.search).get("video");
const STORAGE_KEY = video ? `floorcall.video.1.${video}` : "floorcall.tablet.1";

export const saved = {
  token: null,
  language: navigator.language.startsWith("es") ? "es" : "en",
  state: null, // the server's latest answer
  dealer: null, // { badge, name, unverified }
  queue: [], // taps that the server has not acknowledged, oldest first
  notices: [], // what went wrong, until the dealer has seen it
  ...JSON.parse(localStorage.getItem(STORAGE_KEY)),
};

Object.assign(ui, {
  offline: false,
  picking: null, // the card, or offline the seat, that was touched and waits for the grid
  selection: null, // the cards of a move that is being composed, and what they can be
  changingDealer: false,
  debouncing: null, // the button that was just touched, which a double touch must not record twice
  cannotSave: false,
});

export { ui, update };

/** What a grid of cards and a question need to know of the table. */
export function gameContext() {
  const { deck, seen, chip } = saved.state.screen;
  return { game: GAMES[saved.state.table.game], deck, seen, chip };
}

export function save(changes = {}) {
  Object.assign(saved, changes);
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(saved));
    ui.cannotSave = false;
  } catch {
    ui.cannotSave = true;
  }
  update();
}

// A second window of this page must not write an older queue over this one's.
addEventListener("storage", (event) => {
  if (event.key !== STORAGE_KEY || !event.newValue) return;
  Object.assign(saved, JSON.parse(event.newValue));
  update();
});
