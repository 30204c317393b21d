// Tells taps from drags, and leaves pinches and other buttons to the browser.

/** A pointer that goes further than this is dragged. */
const DRAG_PIXELS = 14;

/**
 * @typedef {object} PointerListener
 * @property {(at: PointerEvent) => void} tap
 * @property {(from: PointerEvent, to: PointerEvent) => void} preview
 * @property {(from: PointerEvent, to: PointerEvent) => void} drag
 * @property {() => void} cancel
 */

/** @param {HTMLElement} element @param {PointerListener} listener */
export function watchPointer(element, listener) {
  /** @type {PointerEvent | null} */
  let press = null;
  let hasDragged = false;
  /** @type {(from: PointerEvent, to: PointerEvent) => boolean} */
  const isFar = (from, to) => Math.hypot(to.clientX - from.clientX, to.clientY - from.clientY) > DRAG_PIXELS;
  const cancel = () => {
    if (press) listener.cancel();
    press = null;
  };

  // A second finger may come down anywhere.
  element.ownerDocument.addEventListener("pointerdown", (event) => event.isPrimary || cancel(), true);
  element.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0 || event.ctrlKey) return;
    [press, hasDragged] = [event, false];
    element.setPointerCapture(event.pointerId);
  });
  element.addEventListener("pointermove", (event) => {
    if (press?.pointerId !== event.pointerId) return;
    hasDragged ||= isFar(press, event);
    if (isFar(press, event)) listener.preview(press, event);
    else if (hasDragged) listener.cancel();
  });
  element.addEventListener("pointerup", (event) => {
    if (press?.pointerId !== event.pointerId) return;
    if (isFar(press, event)) listener.drag(press, event);
    else if (!hasDragged) listener.tap(press);
    press = null;
  });
  element.addEventListener("pointercancel", cancel);
  element.addEventListener("contextmenu", cancel);
}
