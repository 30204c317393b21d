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

/** Where a pointer is, in a picture's units. @param {SVGSVGElement | undefined} svg @param {MouseEvent} event @returns {Point} */
export function pointIn(svg, { clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg?.getScreenCTM()?.inverse());
  return [x, y];
}

/** @param {Point[]} points @returns {Point} */
export function middle(points) {
  const [x, y] = points.reduce(plus);
  return [x / points.length, y / points.length];
}

/** @param {number} bearing In degrees, clockwise from straight up. @param {number} length @returns {Point} */
export function toward(bearing, length) {
  const angle = (bearing * Math.PI) / 180;
  return [Math.sin(angle) * length, -Math.cos(angle) * length];
}

/** The signed least turn from one bearing to another. @type {(from: number, to: number) => number} */
export const turnBetween = (from, to) => ((((to - from + 179) % 360) + 360) % 360) - 179;

/** How many degrees a vector is off a bearing. @type {(vector: Point, bearing: number) => number} */
export const offBearing = ([x, y], bearing) => Math.abs(turnBetween((Math.atan2(x, -y) * 180) / Math.PI, bearing));

/**
 * The first of those with the least measure, unless that is infinite.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} measure
 * @returns {T | undefined}
 */
export function least(items, measure) {
  let [best, bound] = [/** @type {T | undefined} */ (undefined), Infinity];
  for (const item of items) {
    const own = measure(item);
    if (own < bound) [best, bound] = [item, own];
  }
  return best;
}
