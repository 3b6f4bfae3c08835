// Reads a form's fields: what they held when the page was made, and what has changed since.

/** The property that holds what the user entered. */
export const propertyOf = (field) => (field.type === "checkbox" ? "checked" : "value");

function defaultOf(field) {
  if (field.type === "checkbox") return field.defaultChecked;
  return field.options ? (([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value ?? "") : field.defaultValue;
}

export const isChanged = (field) => defaultOf(field) !== undefined && field[propertyOf(field)] !== defaultOf(field);

export const hasUnsavedInput = (element) => element.tagName === "FORM" && [...element.elements].some(isChanged);

// What each field is known to hold on the server, once that differs from what the page was made with.
const known = new WeakMap();

/**
 * Return those of `fields` that somebody else has changed, going by a fresh copy of their form. Each takes its new
 * value unless the user has typed over it, and is not reported again.
 */
export function changedElsewhere(fields, freshForm) {
  const isSame = (field) => (other) => other.name === field.name && (field.type !== "checkbox" || other.value === field.value);
  return fields.filter((field) => {
    const fresh = [...freshForm.elements].find(isSame(field));
    if (!fresh || defaultOf(field) === undefined) return false;
    const [before, now, property] = [known.get(field) ?? defaultOf(field), defaultOf(fresh), propertyOf(field)];
    known.set(field, now);
    if (now === before || now === field[property]) return false;
    if (field[property] === before) field[property] = now;
    return true;
  });
}
