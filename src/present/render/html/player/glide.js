// Animates a stamp from where it was to where it is.
import { distance, isSame, minus, plus } from "./geometry.js";
/** @import { Point, Way } from "./types.js" */

/** A longer way takes longer, so that the eye can follow it, but none holds up the next move. */
const GLIDE_MILLISECONDS = { least: 110, aCell: 35, most: 450 };

/**
 * Where a stamp is, and how far it is turned.
 * @typedef {{at: Point, angle: number}} Pose
 */

/**
 * A pose as a CSS transform.
 * @type {(pose: Pose) => string}
 */
export function transformOf({ at: [x, y], angle }) {
  return `translate(${x}px, ${y}px) rotate(${angle}deg)`;
}

/**
 * A stamp follows its piece's way, if that leads to where the stamp ends. With no way it goes
 * straight.
 * @param {SVGElement} element
 * @param {{from: Pose, to: Pose, way: Way | undefined}} motion
 * @param {number} cell The width of a cell.
 * @returns {void}
 */
export function glide(element, { from, to, way }, cell) {
  if (!way && isSame(from.at, to.at) && from.angle === to.angle) return;
  const waypoints = waypointsOf(way ? startingAt(way, from.at) : [[from.at, to.at]]);
  const end = waypoints[waypoints.length - 1];
  if (!isSame(end.at, to.at)) return;

  const frames = waypoints.map(({ at, gone }, index) => {
    // A stamp that only turns covers no distance, so its frames are spread evenly.
    const offset = end.gone > 0 ? gone / end.gone : index / (waypoints.length - 1);
    const angle = from.angle + (to.angle - from.angle) * offset;
    return { offset, transform: transformOf({ at, angle }) };
  });
  const wanted = GLIDE_MILLISECONDS.least + (GLIDE_MILLISECONDS.aCell * end.gone) / cell;
  const duration = Math.min(wanted, GLIDE_MILLISECONDS.most);
  element.animate(frames, { duration, easing: "ease-out" });
}

/**
 * The same way, moved so that it starts at a point.
 * @type {(way: Way, start: Point) => Way}
 */
export function startingAt(way, start) {
  const shift = minus(start, way[0][0]);
  return way.map((run) => run.map((point) => plus(point, shift)));
}

/**
 * The same way, from its end to its start.
 * @type {(way: Way) => Way}
 */
export function backwards(way) {
  return way.map((run) => [...run].reverse()).reverse();
}

/**
 * Each point of a way, with the distance gone so far. The leap between two runs counts for nothing.
 * @type {(way: Way) => {at: Point, gone: number}[]}
 */
function waypointsOf(way) {
  const waypoints = [];
  let gone = 0;
  for (const run of way) {
    let previous = run[0];
    for (const at of run) {
      gone += distance(previous, at);
      waypoints.push({ at, gone });
      previous = at;
    }
  }
  return waypoints;
}
