// What a page shows just now. A change redraws it.

export const now = {
  sheet: null, // a function that draws what lies over the page
};

let draw = () => {};

export function onChange(drawing) {
  draw = drawing;
}

export function show(changes = {}) {
  Object.assign(now, changes);
  draw();
}
