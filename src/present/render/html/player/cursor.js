// Where the keyboard's cursor starts, and where an arrow key takes it.
import { distance, least, minus, offBearing } from "./geometry.js";
/** @import { Dir, Point, Stage } from "./types.js" */

/**
 * By direction. Floors are drawn side by side, so up and down go right and left.
 * @type {number[]}
 */
const CURSOR_BEARINGS = [0, 45, 90, 135, 180, 225, 270, 315, 90, 270];
/** The directions from this one on are up and down. */
const FIRST_VERTICAL = 8;
/** A stop may be this many degrees off the key's direction, which takes in the diagonal ones. */
const CURSOR_TOLERANCE = 50;
/** A stop that is this many degrees off counts as twice as far, so the cursor keeps to its line. */
const DEGREES_TO_DOUBLE = 30;

/**
 * The first stop in reading order.
 * @type {(stops: Point[]) => Point | undefined}
 */
export function firstStop(stops) {
  // No picture is a million units wide, so the row decides before the column.
  return least(stops, ([x, y]) => y * 1e6 + x);
}

/**
 * The nearest stop in a direction, if there is one. Up and down go to another floor.
 * @type {(stage: Stage, stops: Point[], from: Point, dir: Dir) => Point | undefined}
 */
export function nextStop({ grid }, stops, from, dir) {
  const floorWidth = grid ? grid.size[0] * grid.pitch[0] : 0;
  const leastDistance = dir < FIRST_VERTICAL ? 1 : floorWidth;
  return least(stops, (stop) => {
    const off = offBearing(minus(stop, from), CURSOR_BEARINGS[dir]);
    const far = distance(stop, from);
    if (off > CURSOR_TOLERANCE || far < leastDistance) return Infinity;
    return far * (1 + off / DEGREES_TO_DOUBLE);
  });
}
