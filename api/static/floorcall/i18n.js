// Translates text and formats money. The Spanish catalog is the server's own.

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

export function money(cents) {
  const digits = cents % 100 ? 2 : 0;
  const dollars = (Math.abs(cents) / 100).toLocaleString("en-US", { minimumFractionDigits: digits });
  return `${cents < 0 ? "−" : ""}${currency()}${dollars}`;
}
