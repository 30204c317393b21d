// Where the arrow that shows a move lies, for a hint or for a drag that is under way.
import {
  distance,
  isSame,
  least,
  middle,
  minus,
  offBearing,
  plus,
  scaled,
  toward,
} from "./geometry.js";
import { bearingOf } from "./gestures.js";
import { startingAt } from "./glide.js";
/** @import { Offer, Point, SeriesTap, Stage, Way } from "./types.js" */

/** A way that sets out this many degrees off its move's direction goes in another direction. */
const WAY_TOLERANCE = 20;
/** In cells: an arrow that points at a place starts outside it, and stops short of its middle. */
const POINTING = { tail: 0.8, tip: 0.2 };

/**
 * An arrow goes along a move's way, or else in its direction, or else it points at where to tap.
 * @param {Stage} stage
 * @param {Offer} offer
 * @param {Point | undefined} playerAt
 * @returns {Way | null}
 */
export function arrowFor(stage, offer, playerAt) {
  const { carry, grip, taps } = offer;
  const bearing = bearingOf(stage, offer.dir);
  const from = grip ? middle(grip) : (carry?.[0] ?? playerAt);

  const way = tellingWay(offer, bearing);
  if (way && carry) return startingAt(way, grip ? frontOf(stage, grip, carry) : carry[0]);
  if (bearing !== null) return arrowToward(stage, bearing, from);

  const tip = taps.length > 0 ? middle(taps) : from;
  if (!tip) return null;
  if (grip && from && !isSame(from, tip)) return [[from, tip]];
  return arrowAt(stage, tip);
}

/**
 * Where the head of an arrow is.
 * @type {(arrow: Way) => Point}
 */
export function tipOf(arrow) {
  const run = arrow.filter((run) => run.length > 1).at(-1) ?? arrow[arrow.length - 1];
  return run[run.length - 1];
}

/**
 * The part of a piece that goes first. An arrow from there ends on the cell that is to be tapped.
 * @type {(stage: Stage, grip: Point[], carry: [Point, Point]) => Point}
 */
function frontOf({ cell }, grip, [start, end]) {
  const [across, down] = minus(end, start);
  /** @type {(point: Point) => number} */
  const lead = ([x, y]) => x * across + y * down;
  const foremost = least(grip, (point) => -lead(point)) ?? grip[0];
  const front = grip.filter((point) => lead(point) === lead(foremost));
  // The middle of a front that has a gap is not on the piece.
  const centre = middle(front);
  return front.some((point) => distance(point, centre) <= cell / 2) ? centre : foremost;
}

/**
 * The arrow for one tap of a series.
 * @type {(stage: Stage, tap: SeriesTap) => Way}
 */
export function arrowForTap(stage, { taps, sends }) {
  const tip = middle(taps);
  return sends && !isSame(sends[1], tip) ? [[sends[1], tip]] : arrowAt(stage, tip);
}

/**
 * The way of what a move carries, unless that would mislead.
 * @type {(offer: Offer, bearing: number | null) => Way | null}
 */
function tellingWay({ carry, ways, grip }, bearing) {
  if (!carry) return null;
  const [start, end] = carry;
  const way = ways.map(([, way]) => way).find((way) => isSame(way[0][0], start)) ?? [carry];
  if (bearing === null || grip) return way;
  // Something that falls, for one, sets out in another direction than the one to ask for.
  const firstLeg = minus(way[0][1] ?? end, start);
  return offBearing(firstLeg, bearing) < WAY_TOLERANCE ? way : null;
}

/**
 * An arrow one cell long. With nowhere to start from, it lies in the middle of the board.
 * @type {(stage: Stage, bearing: number, from: Point | undefined) => Way}
 */
function arrowToward({ bounds: [corner, size], cell }, bearing, from) {
  const centre = plus(corner, scaled(size, 0.5));
  const tail = from ?? plus(centre, toward(bearing, -cell / 2));
  return [[tail, plus(tail, toward(bearing, cell))]];
}

/**
 * A slanting arrow that points at a place from the inside of the board, so that it stays in sight.
 * @type {(stage: Stage, place: Point) => Way}
 */
function arrowAt({ bounds, cell }, place) {
  const [[left], [width, height]] = bounds;
  const [x, y] = place;
  /** @type {Point} */
  const inward = [x - left < width / 2 ? 1 : -1, y < height / 2 ? 1 : -1];
  const tail = plus(place, scaled(inward, POINTING.tail * cell));
  const tip = plus(place, scaled(inward, POINTING.tip * cell));
  return [[tail, tip]];
}
