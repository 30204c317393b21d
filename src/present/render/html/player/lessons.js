// How to make a move, in words that suit a finger, or a mouse and keys.
import { capitalised, moveInWords } from "./describe.js";
import { keyName } from "./keys.js";
import { usesFinger } from "./pointer.js";
/** @import { Offer, Stage } from "./types.js" */

/** @typedef {Stage["lessons"][number]} Lesson */

/** By direction. No swipe goes to another floor. */
const SWIPES = [
  "up",
  "up and to the right",
  "right",
  "down and to the right",
  "down",
  "down and to the left",
  "left",
  "up and to the left",
];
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
  if (!isByFinger && offer.key !== null) return `Press ${keyName(offer.key)}.`;
  if (!isByFinger && hasButton) return hasSpace ? "Press Space." : "Press Enter.";
  if (hasButton) return `Tap “${capitalised(moveInWords(stage, offer))}”.`;
  const gesture = pointedGesture(offer, isByFinger ? "Tap" : "Click");
  return isByFinger ? `${gesture}.` : `${gesture}, or press Enter.`;
}

/** @type {(offer: Offer, tap: string) => string} */
function pointedGesture({ series, isDirect, grip, key }, tap) {
  if (series.length > 0) return `${tap} each place that the arrow points to`;
  if (key !== null && key >= UPSTAIRS) return `${tap} ${key === UPSTAIRS ? "▲" : "▼"}`;
  if (!isDirect) return "Drag along the arrow";
  return key === null || grip ? `${tap} where the arrow points` : `Swipe ${SWIPES[key]}`;
}
