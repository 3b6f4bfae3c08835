// Listens to the table's event stream for changes made by others. EventSource cannot send a token, so the stream is
// read with fetch.

import { markOffline, refresh } from "./queue.js";
import { tabletHeaders, sleep } from "./api.js";
import { saved } from "./store.js";

const SILENCE_MS = 12_000; // the server sends a heartbeat every five seconds

let connection = null;

/** Drop the connection, so that `listen` connects to the table that the tablet was just enrolled to. */
export const reconnect = () => connection?.abort();

export async function listen() {
  for (;;) {
    if (saved.token && saved.state) {
      await readStream().catch(() => {});
      // Fetching the state shows whether the cause was the network, a revoked token or a restart.
      refresh();
    }
    await sleep(1000);
  }
}

async function readStream() {
  const { id, seq } = saved.state.table;
  const controller = (connection = new AbortController());
  let timeout;
  const resetTimeout = () => {
    clearTimeout(timeout);
    timeout = setTimeout(() => (controller.abort(), markOffline()), SILENCE_MS);
  };
  try {
    resetTimeout();
    const response = await fetch(`/api/v1/tables/${id}/stream?after=${seq}`, {
      headers: tabletHeaders(),
      signal: controller.signal,
    });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let buffer = ""; ; ) {
      const { value, done } = await reader.read();
      if (done) return;
      resetTimeout();
      const lines = (buffer + value).split("\n");
      buffer = lines.pop();
      const latest = lines.findLast((line) => line.startsWith("data:"));
      if (latest) refresh(JSON.parse(latest.slice(5)).entry);
    }
  } finally {
    clearTimeout(timeout);
  }
}
