// Holds the tablet's state. `saved` is kept in IndexedDB and survives a reload; `ui` does not.
//
// Taps can be waiting across an upgrade, so the storage keys and the fields of `saved` must not change.

import { GAMES } from "../floorcall/games.js";
import { ui, update } from "../floorcall/ui.js";
import { read, write } from "./database.js";

// A hand entered from video has its own key, so that it cannot overwrite a live table's state.
const video = new URLSearchParams(location.search).get("video");
const STORAGE_KEY = video ? `floorcall.video.1.${video}` : "floorcall.tablet.1";
const otherWindows = new BroadcastChannel(STORAGE_KEY);

export const saved = {
  token: null,
  language: navigator.language.startsWith("es") ? "es" : "en",
  languageChoice: null, // see language.js
  state: null, // the server's latest answer
  dealer: null, // { badge, name, unverified }
  queue: [], // taps that the server has not acknowledged, oldest first
  held: null, // { problem, taps, since }: a refused tap and all after it, which wait to be mended
  summary: null, // the `pot` and the `split` that are entered for a one-touch hand, until its winner is touched
  notices: [], // refusals and other news that the dealer has not dismissed
  offlineAfter: null, // the entry after which the taps of an outage were recorded, until the dealer is told of them
  calledAfter: 0, // the entry after which the dealer made the latest call
  carried: [], // the keys of the taps that were taken over from localStorage
};

Object.assign(ui, {
  offline: false,
  picking: null, // the touched card (offline: or the touched seat) that waits for a card from the grid
  selection: null, // the cards selected for a move, and the moves that they can be
  changingDealer: false,
  changingPin: null, // the render function of the dialog over the sign-in screen
  showsReadiness: false,
  cannotSave: false,
  isSaving: false,
});

export { ui, update };

export const waitingCount = () => saved.queue.length + (saved.held?.taps.length ?? 0);

/** Return what the card grid and the questions need to know about the table's game. */
export function gameContext() {
  const { deck, seen, chip } = saved.state.screen;
  return { game: GAMES[saved.state.table.game], deck, seen: grayed(seen), chip };
}

// A state that an earlier release saved has neither of these fields.
export const layouts = () => saved.state.table.layouts ?? [];
export const showsButton = () => saved.state.table.shows_button ?? true;

/** Return the cards to gray out. A discreet screen grays none, since that would show what has been folded. */
export const grayed = (seen) => (saved.state.discreet ? [] : seen);

let couldNotRead = false; // then nothing is written either, which would replace taps that still wait on the disk

/** Load what was saved, with anything that release 0.1 left in localStorage. */
export async function load() {
  const stored = await read(STORAGE_KEY).catch(() => ((couldNotRead = ui.cannotSave = true), null));
  const old = JSON.parse(localStorage.getItem(STORAGE_KEY));
  Object.assign(saved, old, { queue: [] }, stored);
  if (!old) return;
  // A killed browser can bring back what was removed from localStorage, and a tap must be taken over only once.
  const waiting = (old.queue ?? []).filter(({ key }) => !saved.carried.includes(key));
  await save({ queue: [...saved.queue, ...waiting], carried: [...saved.carried, ...waiting.map(({ key }) => key)] });
  if (!ui.cannotSave) localStorage.removeItem(STORAGE_KEY);
}

let hasChanged = false;

/** Change `saved`, render the page, and write it to the disk. Changes made during a write share the next one. */
export async function save(changes = {}) {
  Object.assign(saved, changes);
  otherWindows.postMessage(saved);
  hasChanged = true;
  if (ui.isSaving) return update();
  update({ isSaving: true });
  while (hasChanged) {
    hasChanged = false;
    ui.cannotSave = couldNotRead || (await write(STORAGE_KEY, saved).then(() => false, () => true));
  }
  return update({ isSaving: false });
}

// A second window of this page must not write an older queue over this one's.
otherWindows.onmessage = ({ data }) => {
  Object.assign(saved, data);
  update();
};
