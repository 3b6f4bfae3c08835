// Ignores the second of two quick touches on one spot, whatever has appeared there since the first.

import { h } from "./dom.js";

const RADIUS_PX = 30;

let last = null;

export const guardAgainstDoubleTouches = (windowMs) => addEventListener("click", (event) => onClick(event, windowMs), { capture: true });

function onClick(event, windowMs) {
  const { timeStamp, clientX, clientY, target, detail } = event;
  if (!detail) return; // a key press has no spot
  // Some buttons, such as the digits of an amount, are meant to be repeated, and show what they did.
  const repeats = target.closest("[data-repeats]");
  const isDouble = last && timeStamp - last.timeStamp < windowMs && Math.hypot(clientX - last.clientX, clientY - last.clientY) < RADIUS_PX;
  if (isDouble && !(repeats && repeats === last.repeats)) {
    event.preventDefault();
    event.stopPropagation();
  } else if (target.closest("button")) {
    last = { timeStamp, clientX, clientY, repeats };
    if (!repeats) markSpot(last, windowMs);
  }
}

/** Cover the spot with a fading ring, so that the dealer sees the touch, and nothing under it looks pressed again. */
function markSpot({ clientX, clientY }, windowMs) {
  const ring = h(".touched", { onanimationend: () => ring.remove() });
  Object.assign(ring.style, { left: `${clientX}px`, top: `${clientY}px`, width: `${2 * RADIUS_PX}px`, animationDuration: `${windowMs}ms` });
  document.body.append(ring);
}
