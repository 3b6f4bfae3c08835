// What the tablet knows. `kept` outlives a reload; `now` does not.

import { now, show } from "../floorcall/view.js";

const KEY = "floorcall.tablet.1";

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
  changingDealer: false,
  resting: null, // the button that was just touched, which a double touch must not record twice
  cannotSave: false,
});

export { now, show };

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
