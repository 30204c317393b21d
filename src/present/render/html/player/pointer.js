// Tells taps from drags, and leaves pinches and other buttons to the browser.

/** A pointer that goes further than this is dragged. A finger slips a little even in a tap. */
const DRAG_PIXELS = 14;

/**
 * @typedef {object} PointerListener
 * @property {(at: PointerEvent) => void} tap
 * @property {(from: PointerEvent, to: PointerEvent) => void} preview A drag is under way.
 * @property {(from: PointerEvent, to: PointerEvent) => void} drag
 * @property {() => void} cancel
 */

/** @type {(from: PointerEvent, to: PointerEvent) => boolean} */
function isFar(from, to) {
  return Math.hypot(to.clientX - from.clientX, to.clientY - from.clientY) > DRAG_PIXELS;
}

/** @type {(element: HTMLElement, listener: PointerListener) => void} */
export function watchPointer(element, listener) {
  /** @type {PointerEvent | null} */
  let press = null;
  // A drag that comes back to where it began is called off, and is no tap.
  let hasDragged = false;
  const cancel = () => {
    if (press) listener.cancel();
    press = null;
  };

  // A second finger may come down anywhere.
  element.ownerDocument.addEventListener(
    "pointerdown",
    (event) => {
      if (!event.isPrimary) cancel();
    },
    { capture: true },
  );
  element.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0 || event.ctrlKey) return;
    press = event;
    hasDragged = false;
    element.setPointerCapture(event.pointerId);
  });
  element.addEventListener("pointermove", (event) => {
    if (press?.pointerId !== event.pointerId) return;
    if (isFar(press, event)) {
      hasDragged = true;
      listener.preview(press, event);
    } else if (hasDragged) {
      listener.cancel();
    }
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
