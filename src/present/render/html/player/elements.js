// Makes and finds the elements of the page. Users' text only ever goes into text nodes.

/** The lines of each icon, in a square of 24 units. */
const ICON_PATHS = {
  arrow: "M12 19V5M6 11l6-6 6 6",
  stairs: "M12 6l7 12H5z",
  undo: "M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  restart: "M19.5 14.5a8 8 0 1 1-1.5-8L20 9M20 3.5V9h-5.5",
  hint: "M9.5 21h5M9.5 17c0-3-3.5-4-3.5-8a6 6 0 0 1 12 0c0 4-3.5 5-3.5 8z",
  next: "M6 5l9 7-9 7zM19 5v14",
};

/** @type {(name: keyof ICON_PATHS) => string} */
export function iconMarkup(name) {
  return `<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="${ICON_PATHS[name]}"/></svg>`;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * An element that is known to be there.
 * @type {(root: Element, selector: string) => HTMLElement}
 */
export function partOf(root, selector) {
  return /** @type {HTMLElement} */ (root.querySelector(selector));
}
