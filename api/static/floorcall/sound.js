let speaker = null;

// A browser allows sound only once the page has been touched.
addEventListener("pointerup", () => (speaker ??= new AudioContext()).resume());

export const canSound = () => speaker !== null;

/** Three rising notes, and a buzz where there is one. */
export function alarm() {
  if (!speaker) return;
  navigator.vibrate?.([200, 100, 200]);
  [660, 880, 1100].forEach((frequency, at) => {
    const note = new OscillatorNode(speaker, { frequency, type: "triangle" });
    note.connect(speaker.destination);
    note.start(speaker.currentTime + at * 0.18);
    note.stop(speaker.currentTime + at * 0.18 + 0.15);
  });
}
