// Holds the page's UI state, which a reload discards. `update` changes that state and renders the page.

export const ui = {
  dialog: null, // the open dialog's render function
};

let render = () => {};

export function setRenderer(renderer) {
  render = renderer;
}

export function update(changes = {}) {
  Object.assign(ui, changes);
  render();
}
