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

/**
 * Whether the latest input was a finger's, once there has been any.
 * @type {boolean | undefined}
 */
let wasFinger;

/**
 * Whether to speak of taps and swipes, and not of clicks and keys.
 * @type {() => boolean}
 */
export const usesFinger = () => wasFinger ?? matchMedia("(pointer: coarse)").matches;

/** @type {(page: Document) => void} */
function watchDevice(page) {
  /** @type {(event: Event) => void} */
  const note = (event) => {
    wasFinger = event instanceof PointerEvent && event.pointerType !== "mouse";
  };
  page.addEventListener("pointerdown", note, { capture: true });
  page.addEventListener("keydown", note, { capture: true });
}

/**
 * A browser takes a flick for a fling even where nothing scrolls, and would then spend the next tap
 * on stopping it.
 * @type {(element: HTMLElement, isDragging: () => boolean) => void}
 */
function preventFlings(element, isDragging) {
  /** @type {(event: Event) => void} */
  const prevent = (event) => {
    if (isDragging() && event.cancelable) event.preventDefault();
  };
  const mayPrevent = { passive: false };
  element.addEventListener("touchmove", prevent, mayPrevent);
  // A touch stays with what it began on, even if that is a mark which has since been drawn anew.
  element.addEventListener(
    "touchstart",
    ({ target }) => target?.addEventListener("touchmove", prevent, mayPrevent),
    { passive: true },
  );
}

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

  watchDevice(element.ownerDocument);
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
    else if (hasDragged) listener.cancel();
    else listener.tap(press);
    press = null;
  });
  preventFlings(element, () => press !== null);
  element.addEventListener("pointercancel", cancel);
  element.addEventListener("contextmenu", cancel);
}
