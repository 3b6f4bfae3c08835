// Fills in a game's form from a preset, and marks the preset that the form agrees with.

const buttons = [...document.querySelectorAll("[data-preset]")];

/** Return each field that a preset sets, with its value. A menu's values are JSON, as a number's is. */
const valuesOf = (button) =>
  Object.entries(JSON.parse(button.dataset.preset)).map(([name, value]) => [button.form.elements[`rules.${name}`], JSON.stringify(value)]);

function markChosen() {
  for (const button of buttons) button.setAttribute("aria-pressed", valuesOf(button).every(([field, value]) => field.value === value));
}

for (const button of buttons) {
  button.addEventListener("click", () => {
    for (const [field, value] of valuesOf(button)) field.value = value;
    markChosen();
  });
}
addEventListener("input", markChosen);
markChosen();
