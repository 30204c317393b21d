// The SVG of what is drawn over the board: frames round cells, and an arrow.
import { distance, minus, plus } from "./geometry.js";
/** @import { Point, Way } from "./types.js" */

/** How far inside their cells these frames lie, so that the cursor's frame does not hide them. */
const FRAME_INSETS = { held: 1, target: 5 };
const FRAME_CORNER_RADIUS = 9;
/** How far the barbs of an arrow reach back from its tip, and out to each side. */
const BARB = { back: 14, out: 11 };

/**
 * @typedef {object} Marks
 * @property {Point[]} [held] The cells of what is in hand.
 * @property {Point[]} [targets] Where that can go.
 * @property {Point | null} [cursor]
 * @property {Point | null} [culprit] The cell to blame for a refusal.
 * @property {Way | null} [arrow]
 */

/**
 * @param {Marks} marks
 * @param {number} cell The width of a cell.
 * @returns {string}
 */
export function marksMarkup({ held = [], targets = [], cursor, culprit, arrow }, cell) {
  const half = cell / 2;
  // A rectangle gets one frame, and any other shape gets one for each cell.
  const heldGroups = isRectangle(held, cell) ? [held] : held.map((point) => [point]);
  let markup = "";
  for (const points of heldGroups) markup += frameMarkup("held", points, half - FRAME_INSETS.held);
  for (const point of targets) markup += frameMarkup("target", [point], half - FRAME_INSETS.target);
  if (culprit) markup += frameMarkup("culprit", [culprit], half);
  if (cursor) markup += frameMarkup("cursor", [cursor], half);
  if (arrow) markup += arrowMarkup(arrow);
  return markup;
}

/** @type {(points: Point[]) => {left: number, top: number, width: number, height: number}} */
function boundingBox(points) {
  const xs = points.map(([x]) => x);
  const ys = points.map(([, y]) => y);
  const left = Math.min(...xs);
  const top = Math.min(...ys);
  return { left, top, width: Math.max(...xs) - left, height: Math.max(...ys) - top };
}

/**
 * Whether these cells fill their bounding box.
 * @type {(points: Point[], cell: number) => boolean}
 */
function isRectangle(points, cell) {
  if (points.length === 0) return false;
  const { width, height } = boundingBox(points);
  const columns = width / cell + 1;
  const rows = height / cell + 1;
  return columns * rows === points.length;
}

/** @type {(className: string, points: Point[], margin: number) => string} */
function frameMarkup(className, points, margin) {
  const { left, top, width, height } = boundingBox(points);
  const place = `x="${left - margin}" y="${top - margin}"`;
  const size = `width="${width + 2 * margin}" height="${height + 2 * margin}"`;
  const radius = Math.min(margin, FRAME_CORNER_RADIUS);
  return `<rect class="${className}" ${place} ${size} rx="${radius}"/>`;
}

/** @type {(way: Way) => string} */
function arrowMarkup(way) {
  const runs = way.filter((run) => run.length > 1);
  // A way that is all leaps has no line of its own, so one joins its ends.
  if (runs.length === 0) runs.push([way[0][0], way[way.length - 1][0]]);

  const [before, tip] = runs[runs.length - 1].slice(-2);
  const length = distance(tip, before) || 1;
  const [across, down] = minus(tip, before).map((part) => part / length);
  /** @type {(out: number) => Point} */
  const barb = (out) =>
    plus(tip, [-BARB.back * across - out * down, -BARB.back * down + out * across]);
  const head = [barb(-BARB.out), tip, barb(BARB.out)];

  const path = [...runs, head].map((run) => `M${run.join("L")}`).join("");
  // The style sheet makes the first path an outline for the second.
  return `<g class="arrow"><path d="${path}"/><path d="${path}"/></g>`;
}
