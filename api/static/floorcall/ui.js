// What a page shows just now. A change redraws it.

export const ui = {
  dialog: null, // a function that draws what lies over the page
};

let render = () => {};

export function setRenderer(renderer) {
  render = renderer;
}

export function update(changes = {}) {
  Object.assign(ui, changes);
  render();
}
