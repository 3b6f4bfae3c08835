// Plays the alarm for a new floor call, or for a call that did not get through.

let audioContext = null;

// A browser allows sound only once the page has been touched.
addEventListener("pointerup", () => (audioContext ??= new AudioContext()).resume());

export const canPlaySound = () => audioContext !== null;

/** Play three rising notes, and vibrate if the device can. */
export function playAlarm() {
  if (!audioContext) return;
  navigator.vibrate?.([200, 100, 200]);
  [660, 880, 1100].forEach((frequency, index) => {
    const note = new OscillatorNode(audioContext, { frequency, type: "triangle" });
    note.connect(audioContext.destination);
    note.start(audioContext.currentTime + index * 0.18);
    note.stop(audioContext.currentTime + index * 0.18 + 0.15);
  });
}
