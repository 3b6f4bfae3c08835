// Translates text and formats money and times. The Spanish catalog is the server's own.

const spanish = await fetch("/es.json")
  .then((response) => response.json())
  .then(({ catalog }) => catalog)
  .catch(() => ({}));

/** Translate a message, whose English text is its key, and fill in its `{placeholders}`. */
export function t(english, values = {}) {
  const message = (document.documentElement.lang === "es" && spanish[english]) || english;
  return message.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

export const currency = () => document.documentElement.dataset.currency || "$";

/** Format a time of day on the room's clock. The `medium` style has seconds. */
export function clockTime(at, timeStyle = "short") {
  const hourCycle = document.documentElement.dataset.clock === "12" ? "h12" : "h23";
  return new Date(at).toLocaleTimeString("en-US", { timeStyle, hourCycle, timeZone: document.body.dataset.zone });
}

export const calendarDay = (at) => new Date(at).toLocaleDateString("en-CA", { timeZone: document.body.dataset.zone });

export function money(cents) {
  const digits = cents % 100 ? 2 : 0;
  const dollars = (Math.abs(cents) / 100).toLocaleString("en-US", { minimumFractionDigits: digits });
  return `${cents < 0 ? "−" : ""}${currency()}${dollars}`;
}
