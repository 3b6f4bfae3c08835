import { kept } from "./store.js";

const GIVE_UP_MS = 12_000;

export function newKey() {
  // crypto.randomUUID needs HTTPS, which a room may not have yet.
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function headers() {
  return { Authorization: `Bearer ${kept.token}`, "Accept-Language": kept.language };
}

/** Resolves to `{ status, body }`, or to null if floorcall gave no answer that settles anything. */
export async function request(method, path, body, key) {
  try {
    const response = await fetch(`/api/v1/tablet${path}`, {
      method,
      headers: { ...headers(), ...(key && { "Idempotency-Key": key }) },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(GIVE_UP_MS),
    });
    const answer = { status: response.status, body: await response.json() };
    const isOurs = response.ok || answer.body.code;
    return isOurs && response.status < 500 ? answer : null;
  } catch {
    return null;
  }
}

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
