// What the tablet knows. `kept` outlives a reload; `now` does not.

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

export const now = {
  offline: false,
  sheet: null, // a function that draws what lies over the table
  picking: null, // the card, or offline the seat, that was touched and waits for the grid
  changingDealer: false,
  resting: false, // just after Next hand, which a double touch must not record twice
  cannotSave: false,
};

let draw = () => {};

export function onChange(drawing) {
  draw = drawing;
}

export function show(changes = {}) {
  Object.assign(now, changes);
  draw();
}

export function keep(changes = {}) {
  Object.assign(kept, changes);
  try {
    localStorage.setItem(KEY, JSON.stringify(kept));
    now.cannotSave = false;
  } catch {
    now.cannotSave = true;
  }
  draw();
}

// A second window of this page must not write an older queue over this one's.
addEventListener("storage", (event) => {
  if (event.key !== KEY || !event.newValue) return;
  Object.assign(kept, JSON.parse(event.newValue));
  draw();
});
