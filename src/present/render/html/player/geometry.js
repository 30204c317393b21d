// Points of a picture.
/** @import { Point } from "./types.js" */

/** @type {(a: Point, b: Point) => Point} */
export const plus = (a, b) => [a[0] + b[0], a[1] + b[1]];

/** @type {(a: Point, b: Point) => Point} */
export const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(...minus(a, b));

/** @type {(a: Point, b: Point) => boolean} */
export const isSame = (a, b) => a[0] === b[0] && a[1] === b[1];

/** @type {(vector: Point, factor: number) => Point} */
export const scaled = ([x, y], factor) => [x * factor, y * factor];

/**
 * Where a pointer is, in a picture's units.
 * @param {SVGSVGElement | undefined} svg
 * @param {MouseEvent} event
 * @returns {Point}
 */
export function pointIn(svg, { clientX, clientY }) {
  const screenToPicture = svg?.getScreenCTM()?.inverse();
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(screenToPicture);
  return [x, y];
}

/** @type {(points: Point[]) => Point} */
export function middle(points) {
  const [x, y] = points.reduce(plus);
  return [x / points.length, y / points.length];
}

/**
 * The vector with this bearing and length.
 * @param {number} bearing In degrees, clockwise from straight up.
 * @param {number} length
 * @returns {Point}
 */
export function toward(bearing, length) {
  const angle = (bearing * Math.PI) / 180;
  return [Math.sin(angle) * length, -Math.cos(angle) * length];
}

/**
 * The least turn from one bearing to another, from -179 to 180 degrees: a half turn is clockwise.
 * @type {(from: number, to: number) => number}
 */
export function turnBetween(from, to) {
  // The remainder of a negative number is negative, so it is taken twice.
  const remainder = (to - from + 179) % 360;
  return ((remainder + 360) % 360) - 179;
}

/**
 * How many degrees a vector is off a bearing.
 * @type {(vector: Point, bearing: number) => number}
 */
export function offBearing([x, y], bearing) {
  const ownBearing = (Math.atan2(x, -y) * 180) / Math.PI;
  return Math.abs(turnBetween(ownBearing, bearing));
}

/**
 * The first of the items with the least measure. An item whose measure is infinite is left out.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} measure
 * @returns {T | undefined}
 */
export function least(items, measure) {
  let best;
  let bestMeasure = Infinity;
  for (const item of items) {
    const ownMeasure = measure(item);
    if (ownMeasure < bestMeasure) {
      best = item;
      bestMeasure = ownMeasure;
    }
  }
  return best;
}
