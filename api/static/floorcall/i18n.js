const spanish = await fetch("/es.json")
  .then((response) => response.json())
  .then(({ catalog }) => catalog)
  .catch(() => ({}));

/** The English is the key. */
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
