// Sends JSON requests to the API, for the tablet, the console and the forms.

const TIMEOUT_MS = 12_000;

export function newIdempotencyKey() {
  // crypto.randomUUID needs HTTPS, which a room may not have yet.
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Send a request and resolve to `{ status, body }`, or to null if nothing answered. */
export async function sendRequest(method, path, { headers, body, key }) {
  try {
    const response = await fetch(`/api/v1/${path}`, {
      method,
      headers: { ...headers, ...(key && { "Idempotency-Key": key }) },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const hasNoJson = response.status >= 500 || (method === "DELETE" && response.status === 204);
    return { status: response.status, body: hasNoJson ? {} : await response.json() };
  } catch {
    return null;
  }
}

/** Return whether an answer settles its request. No answer, a server error, or one that is not floorcall's does not. */
export const isSettled = (answer) => Boolean(answer && (answer.status < 300 || answer.body.code));

/** Send a request and resolve to `{ status, body }`, or to null if its outcome is unknown. */
export async function apiRequest(method, path, options) {
  const answer = await sendRequest(method, path, options);
  return isSettled(answer) ? answer : null;
}

/** Return a problem's sentence, without the name of the request's field that it begins with. */
export const sentenceOf = ({ detail, field }) => (field ? detail.replace(`${field}: `, "") : detail);

/** Return the CSRF header that a page signed in by cookie must send. */
export const csrfHeaders = () => ({ "X-CSRFToken": document.cookie.match(/csrftoken=([^;]+)/)?.[1] });

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
