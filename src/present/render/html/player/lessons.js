// How to make a move, in words that suit a finger, or a mouse and keys.
import { capitalised, moveInWords } from "./describe.js";
import { keyName } from "./keys.js";
import { usesFinger } from "./pointer.js";
/** @import { Dir, Offer, Stage } from "./types.js" */

/** @typedef {Stage["lessons"][number]} Lesson */

/**
 * The directions that have an arrow key, as a swipe goes. Any other is more easily pointed at.
 * @type {Record<Dir, string>}
 */
const SWIPES = { 0: "up", 2: "right", 4: "down", 6: "left" };
/** The direction that goes up a floor. */
const UPSTAIRS = 8;

/** @type {(stage: Stage, lesson: Lesson) => string} */
function meansInWords(stage, { name, means }) {
  const isByFinger = usesFinger();
  const tap = isByFinger ? "tap" : "click";
  const steer = isByFinger ? "swipe" : "use the arrow keys";
  const hasSpace = !isByFinger && stage.buttons[0] === name;
  return {
    drag: `drag a piece, or ${tap} it and then where it should go`,
    transfer: `drag from one to another, or ${tap} one and then the other`,
    shift: `drag; or ${tap} to choose, and then use the arrows`,
    visit: `${tap} where you want to go`,
    pick: `${tap} a piece`,
    tap: `${tap} a place on the board`,
    series: `${tap} the marked cells that you mean, one after another`,
    direction: `${steer}, or ${tap} where you want to go`,
    swipe: steer,
    button: hasSpace ? "press Space, or click its button" : `${tap} its button`,
  }[means];
}

/**
 * What follows the name of a lesson.
 * @type {(stage: Stage, lesson: Lesson) => string}
 */
export function lessonInWords(stage, lesson) {
  const outcome = lesson.effect ? ` It ${lesson.effect}.` : "";
  return `${meansInWords(stage, lesson)}.${outcome}`;
}

/**
 * A sentence that says how to make a hinted move.
 * @param {Stage} stage
 * @param {Offer} offer
 * @param {{hasButton: boolean, hasSpace: boolean}} controls Whether a button with the move's words
 * is shown, and whether Space presses that one.
 * @returns {string}
 */
export function hintedGesture(stage, offer, { hasButton, hasSpace }) {
  const isByFinger = usesFinger();
  const { key } = offer;
  if (hasButton) {
    if (isByFinger) return `Tap “${capitalised(moveInWords(stage, offer))}”.`;
    return hasSpace ? "Press Space." : "Press Enter.";
  }
  if (isByFinger) return `${pointedGesture(offer, "Tap")}.`;
  if (key !== null && key in SWIPES) return `Press ${keyName(key)}.`;
  return `${pointedGesture(offer, "Click")}, or press ${key === null ? "Enter" : keyName(key)}.`;
}

/** @type {(offer: Offer, tap: string) => string} */
function pointedGesture({ series, isDirect, grip, key }, tap) {
  if (series.length > 0) return `${tap} each place that the arrow points to`;
  if (key !== null && key >= UPSTAIRS) return `${tap} ${key === UPSTAIRS ? "▲" : "▼"}`;
  if (!isDirect) return "Drag along the arrow";
  if (key !== null && key in SWIPES && !grip) return `Swipe ${SWIPES[key]}`;
  return `${tap} where the arrow points`;
}
