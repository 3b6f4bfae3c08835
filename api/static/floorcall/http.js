// Sends JSON requests to the API, for the tablet, the console and the forms.

const TIMEOUT_MS = 12_000;

export function newIdempotencyKey() {
  // crypto.randomUUID needs HTTPS, which a room may not have yet.
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Send a request and resolve to `{ status, body }`. Resolve to null if the outcome is unknown: a timeout, a network
 * or server error, or an answer that is not floorcall's.
 */
export async function apiRequest(method, path, { headers, body, key }) {
  try {
    const response = await fetch(`/api/v1/${path}`, {
      method,
      headers: { ...headers, ...(key && { "Idempotency-Key": key }) },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    if (method === "DELETE" && response.status === 204) return { status: 204, body: {} };
    const answer = { status: response.status, body: await response.json() };
    const isFromFloorcall = response.ok || answer.body.code;
    return isFromFloorcall && response.status < 500 ? answer : null;
  } catch {
    return null;
  }
}

/** Return the CSRF header that a page signed in by cookie must send. */
export const csrfHeaders = () => ({ "X-CSRFToken": document.cookie.match(/csrftoken=([^;]+)/)?.[1] });

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
