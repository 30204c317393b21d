// The ways that stamps take from one picture to the next, and the frames that move them along.
import { distance, isSame, least, minus, plus, scaled } from "./geometry.js";
/** @import { Beat, Point, Seat, Stamp, Way } from "./types.js" */

/**
 * Where a stamp is, and how far it is turned.
 * @typedef {{at: Point, angle: number}} Pose
 */

/**
 * A point of a way, and the distance from the way's start.
 * @typedef {{at: Point, gone: number}} Waypoint
 */

/**
 * How a stamp comes to its place.
 * @typedef {object} Passage
 * @property {Way} way
 * @property {string} source The name of the stamp that showed the same thing at the way's start.
 */

/**
 * Names a stamp among all those of a picture.
 * @type {(track: number, stamp: Stamp) => string}
 */
export const nameOfStamp = (track, { key }) => `${track} ${key}`;

/**
 * A pose as a CSS transform.
 * @type {(pose: Pose) => string}
 */
export function transformOf({ at: [x, y], angle }) {
  return `translate(${x}px, ${y}px) rotate(${angle}deg)`;
}

/**
 * The passage of each stamp that a beat moves, by its name. A stamp follows its piece's way, if
 * that leads to where the stamp ends. With no way it goes straight.
 * @type {(before: Stamp[][], beat: Beat) => Map<string, Passage>}
 */
export function passagesIn(before, beat) {
  const { tracks, ways } = beat;
  const found = passagesOfTiles(before, beat);
  const waysOfPieces = new Map(ways);
  for (const [track, stamps] of tracks.entries()) {
    const winding = waysOfPieces.get(track);
    if (stamps === before[track] && !winding) continue;
    const origins = new Map(before[track]?.map(({ key, at }) => [key, at]));
    for (const stamp of stamps) {
      const from = origins.get(stamp.key);
      if (!from || stamp.drawing === null || (!winding && isSame(from, stamp.at))) continue;
      const way = winding ? startingAt(winding, from) : [[from, stamp.at]];
      const name = nameOfStamp(track, stamp);
      if (isSame(endOf(way).at, stamp.at)) found.set(name, { way, source: name });
    }
  }
  return found;
}

/** @type {(before: Stamp[][], beat: Beat) => Map<string, Passage>} */
function passagesOfTiles(before, { tracks, handovers }) {
  const found = new Map();
  if (handovers.length === 0) return found;
  const givers = namesBySeat(before);
  const takers = namesBySeat(tracks);
  for (const [from, to] of handovers) {
    const source = givers(from);
    const name = takers(to);
    if (source && name) found.set(name, { way: [[from[1], to[1]]], source });
  }
  return found;
}

/** @type {(tracks: Stamp[][]) => (seat: Seat) => string | undefined} */
function namesBySeat(tracks) {
  const names = new Map();
  for (const [track, stamps] of tracks.entries()) {
    for (const stamp of stamps) {
      const seat = String([stamp.key, stamp.at]);
      if (stamp.drawing !== null) names.set(seat, nameOfStamp(track, stamp));
    }
  }
  return (seat) => names.get(String(seat));
}

/**
 * The frames of a stamp that goes along a way, and turns meanwhile.
 * @type {(way: Way, angles: {from: number, to: number}) => Keyframe[]}
 */
export function framesAlong(way, { from, to }) {
  const waypoints = waypointsOf(way);
  const length = endOf(way).gone;
  return waypoints.map(({ at, gone }, index) => {
    // A stamp that only turns covers no distance, so its frames are spread evenly.
    const offset = length > 0 ? gone / length : index / (waypoints.length - 1);
    return { offset, transform: transformOf({ at, angle: from + (to - from) * offset }) };
  });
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
 * The same ways, each from its end to its start.
 * @type {(ways: Beat["ways"]) => Beat["ways"]}
 */
export function backwards(ways) {
  return ways.map(([piece, way]) => [piece, way.map((run) => [...run].reverse()).reverse()]);
}

/**
 * The way from a point, which may be beside a way or past its end, on to that way's end.
 * @type {(way: Way, point: Point) => Way}
 */
export function onwardFrom(way, point) {
  const [run, ...later] = way;
  const { gone } = nearestOn(way, point);
  const ahead = waypointsOf([run]).filter((waypoint) => waypoint.gone > gone);
  const rest = ahead.length > 0 ? ahead.map(({ at }) => at) : run.slice(-1);
  return [[point, ...rest], ...later];
}

/**
 * The point of a way's first run that is nearest to another.
 * @type {(way: Way, point: Point) => Waypoint}
 */
export function nearestOn([run], point) {
  const waypoints = waypointsOf([run]);
  const feet = waypoints.slice(1).map((end, index) => {
    const start = waypoints[index];
    const line = minus(end.at, start.at);
    const [x, y] = minus(point, start.at);
    return between(start, end, (x * line[0] + y * line[1]) / (end.gone - start.gone || 1));
  });
  return least(feet, ({ at }) => distance(at, point)) ?? waypoints[0];
}

/**
 * The point at a distance along a way's first run, or else the end of that.
 * @type {(way: Way, gone: number) => Point}
 */
export function pointAlong([run], gone) {
  const waypoints = waypointsOf([run]);
  const next = waypoints.findIndex((waypoint) => waypoint.gone > gone);
  if (next < 1) return run[run.length - 1];
  const start = waypoints[next - 1];
  return between(start, waypoints[next], gone - start.gone).at;
}

/**
 * The point at a distance from the start of a line, but not beyond either end.
 * @type {(start: Waypoint, end: Waypoint, wanted: number) => Waypoint}
 */
function between(start, end, wanted) {
  const length = end.gone - start.gone;
  const gone = Math.min(Math.max(wanted, 0), length);
  const at = plus(start.at, scaled(minus(end.at, start.at), gone / (length || 1)));
  return { at, gone: start.gone + gone };
}

/** @type {(way: Way) => Waypoint} */
export function endOf(way) {
  const waypoints = waypointsOf(way);
  return waypoints[waypoints.length - 1];
}

/**
 * Each point of a way. The leap between two runs counts for nothing.
 * @type {(way: Way) => Waypoint[]}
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
