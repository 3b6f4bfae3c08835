// Changes made by others. EventSource cannot send a token, so the stream is read with fetch.

import { lostTouch, refresh } from "./queue.js";
import { headers, pause } from "./server.js";
import { kept } from "./store.js";

const SILENCE_MS = 12_000; // the server speaks every five seconds

let reading = null;

/** For a tablet that now belongs to another table. */
export const listenAnew = () => reading?.abort();

export async function listen() {
  for (;;) {
    if (kept.token && kept.state) {
      await read().catch(() => {});
      // Asking for the state shows whether it was the network, a revoked token or a restart.
      refresh();
    }
    await pause(1000);
  }
}

async function read() {
  const { id, seq } = kept.state.table;
  const stop = (reading = new AbortController());
  let silence;
  const heard = () => {
    clearTimeout(silence);
    silence = setTimeout(() => (stop.abort(), lostTouch()), SILENCE_MS);
  };
  try {
    heard();
    const response = await fetch(`/api/v1/tables/${id}/stream?after=${seq}`, {
      headers: headers(),
      signal: stop.signal,
    });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let unread = ""; ; ) {
      const { value, done } = await reader.read();
      if (done) return;
      heard();
      const lines = (unread + value).split("\n");
      unread = lines.pop();
      const latest = lines.findLast((line) => line.startsWith("data:"));
      if (latest) refresh(JSON.parse(latest.slice(5)).entry);
    }
  } finally {
    clearTimeout(silence);
  }
}
