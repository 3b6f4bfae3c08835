// Holds the tablet's state. `saved` is kept in localStorage and survives a reload; `ui` does not.
//
// Taps can be waiting across an upgrade, so the storage keys and the shape of `saved` must not change.

import { GAMES } from "../floorcall/games.js";
import { ui, update } from "../floorcall/ui.js";

// A hand entered from video has its own key, so that it cannot overwrite a live table's state.
const video = new URLSearchParams(location.search).get("video");
const STORAGE_KEY = video ? `floorcall.video.1.${video}` : "floorcall.tablet.1";

export const saved = {
  token: null,
  language: navigator.language.startsWith("es") ? "es" : "en",
  state: null, // the server's latest answer
  dealer: null, // { badge, name, unverified }
  queue: [], // taps that the server has not acknowledged, oldest first
  notices: [], // refusals that the dealer has not dismissed
  ...JSON.parse(localStorage.getItem(STORAGE_KEY)),
};

Object.assign(ui, {
  offline: false,
  picking: null, // the touched card (offline: the touched seat) that waits for a card from the grid
  selection: null, // the cards selected for a move, and the moves that they can be
  changingDealer: false,
  debouncing: null, // the button that is briefly disabled against a double touch
  cannotSave: false,
});

export { ui, update };

/** Return what the card grid and the questions need to know about the table's game. */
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
