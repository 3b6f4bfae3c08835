// Builds DOM elements and updates them in place. No HTML is parsed, so typed text cannot become markup.

/** Create an element: `h("button.big", { onclick }, "Deal")`. False and null children and attributes are left out. */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name === "class") classes.push(...Object.keys(value).filter((className) => value[className]));
    else if (name.startsWith("on")) element[name] = value || null;
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  if (classes.length) element.className = classes.join(" ");
  element.append(...children.flat(Infinity).filter((child) => child !== false && child != null));
  return element;
}

// Nodes whose identity differs are replaced, not updated, so a touch that began on Fold cannot end on All-in.
const identity = ({ nodeName, id, dataset }) => `${nodeName} ${id} ${JSON.stringify({ ...dataset })}`;

/**
 * Update `old` in place to match `fresh`, because a button that is replaced under a finger loses its tap. Elements
 * for which `shouldSkip` is true are left alone.
 */
export function morph(old, fresh, shouldSkip = () => false) {
  if (identity(old) !== identity(fresh)) return old.replaceWith(fresh);
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  if (shouldSkip(old)) return;
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  old.onclick = fresh.onclick;
  old.oninput = fresh.oninput;
  // Children with an id are matched by that id, so they keep their state when siblings come or go.
  const freshChildren = [...fresh.childNodes];
  const ids = new Set(freshChildren.map(({ id }) => id).filter(Boolean));
  let next = old.firstChild;
  for (const child of freshChildren) {
    const match = child.id && [...old.children].find(({ id }) => id === child.id);
    while (match && next && next !== match && !ids.has(next.id)) next = removeAndAdvance(next);
    if (match && match !== next) morph(old.insertBefore(match, next), child, shouldSkip);
    else if (!next || (!match && ids.has(next.id))) old.insertBefore(child, next);
    else {
      const current = next;
      next = next.nextSibling;
      morph(current, child, shouldSkip);
    }
  }
  while (next) next = removeAndAdvance(next);
}

/** Remove a node and return its next sibling. */
function removeAndAdvance(node) {
  const after = node.nextSibling;
  node.remove();
  return after;
}
