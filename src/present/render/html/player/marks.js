// The SVG of what is drawn over the board: frames round cells, and an arrow.
import { distance, isSame, minus, plus, toward } from "./geometry.js";
/** @import { Point, Stage, Way } from "./types.js" */

/** How far inside its cell each kind of frame lies, so that the cursor's hides no other. */
const FRAME_INSETS = { held: 1, target: 5, culprit: 0, cursor: 0 };
/** Their bearings from its middle. */
const HEXAGON_CORNERS = [0, 60, 120, 180, 240, 300];
const FRAME_CORNER_RADIUS = 9;
/** How far the barbs of an arrow reach back from its tip, and out to each side. */
const BARB = { back: 12, out: 10 };
/** How much of its start an arrow leaves out. */
const CLEAR_OF_TAIL = 21;

/**
 * @typedef {object} Marks
 * @property {Point[]} [held] The cells of what is in hand.
 * @property {Point[][]} [targets] The cells of each place where that can go.
 * @property {Point | null} [cursor]
 * @property {Point | null} [culprit] The cell to blame for a refusal.
 * @property {Way | null} [arrow]
 */

/** @type {(marks: Marks, stage: Stage) => string} */
export function marksMarkup({ held = [], targets = [], cursor, culprit, arrow }, stage) {
  let markup = frames("held", held, stage);
  for (const target of targets) markup += frames("target", target, stage);
  if (culprit) markup += frames("culprit", [culprit], stage);
  if (cursor) markup += frames("cursor", [cursor], stage);
  if (arrow) markup += arrowMarkup(arrow);
  return markup;
}

/**
 * Rows of hexagons are shifted against each other, so columns are closer than a cell is wide.
 * @type {(stage: Stage) => boolean}
 */
function isHexagonal({ grid, cell }) {
  return grid !== null && grid.pitch[0] < cell;
}

/**
 * A rectangle of squares gets one frame, and any other shape gets one for each cell.
 * @type {(kind: keyof typeof FRAME_INSETS, points: Point[], stage: Stage) => string}
 */
function frames(kind, points, stage) {
  // Bars and stacks stand under the board, and are made of squares whatever its cells are.
  const isBar = points.some((point) => stage.bars.some((foot) => isSame(foot, point)));
  if (isHexagonal(stage) && !isBar) {
    return points.map((point) => hexagonFrame(kind, point, stage)).join("");
  }
  if (isRectangle(points, stage.cell)) return squareFrame(kind, points, stage);
  return points.map((point) => squareFrame(kind, [point], stage)).join("");
}

/** @type {(kind: keyof typeof FRAME_INSETS, centre: Point, stage: Stage) => string} */
function hexagonFrame(kind, centre, stage) {
  const toSide = stage.cell / 2 - FRAME_INSETS[kind];
  const toCorner = toSide / Math.cos(Math.PI / 6);
  const corners = HEXAGON_CORNERS.map((bearing) => plus(centre, toward(bearing, toCorner)));
  return `<polygon class="${kind}" points="${corners.join(" ")}" stroke-linejoin="round"/>`;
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

/** @type {(kind: keyof typeof FRAME_INSETS, points: Point[], stage: Stage) => string} */
function squareFrame(kind, points, stage) {
  const margin = stage.cell / 2 - FRAME_INSETS[kind];
  const { left, top, width, height } = boundingBox(points);
  const place = `x="${left - margin}" y="${top - margin}"`;
  const size = `width="${width + 2 * margin}" height="${height + 2 * margin}"`;
  const radius = Math.min(margin, FRAME_CORNER_RADIUS);
  // A tint over all of a jug or a tube would look like water in it.
  const fill = points.length > 1 ? 'style="fill: none"' : "";
  return `<rect class="${kind}" ${place} ${size} rx="${radius}" ${fill}/>`;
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

  // The line begins at the rim of what moves, and so leaves its face or its label in view.
  const tail = `stroke-dasharray="1e5" stroke-dashoffset="-${CLEAR_OF_TAIL}"`;
  /** @type {(run: Point[], index: number) => string} */
  const pathOf = (run, index) => `<path d="M${run.join("L")}" ${index === 0 ? tail : ""}/>`;
  const paths = [...runs, head].map(pathOf).join("");
  // The style sheet makes the first group an outline for the second.
  return `<g class="arrow"><g>${paths}</g><g>${paths}</g></g>`;
}
