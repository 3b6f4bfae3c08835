// Ignores the second of two quick touches on one spot, whatever has appeared there since the first.

import { h } from "./dom.js";

const WINDOW_MS = 260; // a finger that bounces comes back sooner, and a dealer who means it comes later
const RADIUS_PX = 30;

let last = null;

export const guardAgainstDoubleTouches = () => addEventListener("click", onClick, { capture: true });

function onClick(event) {
  const { timeStamp, clientX, clientY, target, detail } = event;
  if (!detail) return; // a key press has no spot
  // An amount or a PIN may well repeat a digit, and what was typed is there to be read.
  const repeats = target.closest("[data-repeats]");
  const isDouble = last && timeStamp - last.timeStamp < WINDOW_MS && Math.hypot(clientX - last.clientX, clientY - last.clientY) < RADIUS_PX;
  if (isDouble && !(repeats && repeats === last.repeats)) {
    event.preventDefault();
    event.stopPropagation();
  } else if (target.closest("button")) {
    last = { timeStamp, clientX, clientY, repeats };
    if (!repeats) markSpot(last);
  }
}

/** Cover the spot with a fading ring, so that the dealer sees the touch, and nothing under it looks pressed again. */
function markSpot({ clientX, clientY }) {
  const ring = h(".touched", { onanimationend: () => ring.remove() });
  Object.assign(ring.style, { left: `${clientX}px`, top: `${clientY}px`, width: `${2 * RADIUS_PX}px`, animationDuration: `${WINDOW_MS}ms` });
  document.body.append(ring);
}
