const TIMEOUT_MS = 12_000;

export function newIdempotencyKey() {
  // crypto.randomUUID needs HTTPS, which a room may not have yet.
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Resolves to `{ status, body }`, or to null if floorcall gave no answer that settles anything. */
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

/** The headers of a page that is signed in by cookie. */
export const csrfHeaders = () => ({ "X-CSRFToken": document.cookie.match(/csrftoken=([^;]+)/)?.[1] });

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
