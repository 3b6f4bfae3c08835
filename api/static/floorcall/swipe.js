// Reads a card or a badge from a USB reader, which types the number and Enter as a keyboard would.

import { h } from "./dom.js";

const LONGEST_GAP_MS = 1000; // a stray key must not become the first digit of the next card

let [typed, typedAt] = ["", 0];
let setHandler;
const handler = new Promise((resolve) => (setHandler = resolve));

// This listens at once. The page's other scripts wait for their translations, and would hear only the end of a number.
addEventListener("keydown", (event) => {
  if (event.target.matches("textarea, select, input:not([type=checkbox])") || event.ctrlKey || event.metaKey) return;
  if (event.timeStamp - typedAt > LONGEST_GAP_MS) typed = "";
  typedAt = event.timeStamp;
  if (event.key.length === 1) typed += event.key;
  if (event.key !== "Enter") return;
  const card = typed.trim();
  typed = "";
  if (!/\d/.test(card)) return;
  event.preventDefault(); // Enter would also press whichever button was touched last
  handler.then((onSwipe) => onSwipe(card));
});

/** Call `onSwipe` with each number that is typed while no text field has the focus. */
export const listenForSwipes = (onSwipe) => setHandler(onSwipe);

/** Return whether typed text is a card number: it has a digit, and no space. */
export const isCardNumber = (typed) => /^\S*\d\S*$/.test(typed.trim());

/** Render an unseen field that takes the swipes made while it is on the screen. */
export const swipeField = (onSwipe) => h("output", { hidden: true, "data-swipe": true, oninput: ({ target }) => onSwipe(target.value) });

/** Put a swiped number into the field on the screen that takes it, and return whether there is one. */
export function fillSwipeField(card) {
  const field = [...document.querySelectorAll("[data-swipe]")].find((one) => !one.closest("[inert]"));
  if (!field) return false;
  field.value = card;
  field.dispatchEvent(new Event("input"));
  return true;
}
