// Has what is dragged follow the finger, along the way of some move and no further than that goes.
import { arrowFor } from "./arrow.js";
import { distance, isSame, least, plus } from "./geometry.js";
import { bearingOf, isLegal } from "./gestures.js";
import {
  endOf,
  nameOfStamp,
  nearestOn,
  onwardFrom,
  passagesIn,
  pointAlong,
  startingAt,
} from "./glide.js";
/** @import { Board } from "./board.js" */
/** @import { Game } from "./game.js" */
/** @import { Hand } from "./hand.js" */
/** @import { Beat, Offer, Point, Stamp, Way } from "./types.js" */

/**
 * One way that a drag may take.
 * @typedef {object} Course
 * @property {Way} way It starts at the origin.
 * @property {number | null} piece The piece that is known to go that way.
 * @property {Offer} [offer] A tap of a series has none.
 * @property {Map<string, Way>} [movers] The way of each stamp that moves, once that is asked for.
 */

/** @type {Point} */
const ORIGIN = [0, 0];

/**
 * The courses of what lies at a point.
 * @type {(game: Game, hand: Hand, start: Point) => Course[]}
 */
function coursesFrom({ source: { stage } }, { gestures, series }, start) {
  const sent = series.due[0]?.sends;
  if (sent && isSame(sent[1], start)) {
    return series
      .targets()
      .map((to) => ({ way: startingAt([[start, to]], ORIGIN), piece: sent[0] }));
  }

  const { offers, direct, playerAt } = gestures;
  const grasped = offers.filter(({ grip }) => grip?.some((point) => isSame(point, start)));
  const isPlayer = grasped.length === 0 && playerAt !== undefined && isSame(playerAt, start);
  const own = isPlayer ? direct : grasped;
  const open = new Set(own.filter(isLegal).map(({ dir }) => dir));
  const courses = [];
  for (const offer of own) {
    const { carry, dir, isDirect, taps } = offer;
    const goesSomewhere = carry || bearingOf(stage, dir) !== null || (!isDirect && taps.length > 0);
    // A losing move is followed like any other, but it never leads further than a legal one.
    const isWanted = goesSomewhere && (isLegal(offer) || !open.has(dir));
    const way = isWanted && arrowFor(stage, offer, playerAt);
    if (!way) continue;
    const subject = isPlayer ? stage.player : offer.piece;
    const piece = carry && isLegal(offer) ? subject : null;
    courses.push({ way: startingAt(way, ORIGIN), piece, offer });
  }
  return courses;
}

/**
 * The way of each stamp that sets out in a beat. Of two tiles that change places, only the one that
 * goes the finger's way is dragged.
 * @type {(before: Stamp[][], beat: Beat, course: Way) => Map<string, Way>}
 */
function moversIn(before, beat, course) {
  const movers = new Map();
  for (const [name, { way, source }] of passagesIn(before, beat)) {
    const goesAlong = () => nearestOn(course, endOf(startingAt(way, ORIGIN)).at).gone > 0;
    const isTile = source !== name || endOf(way).gone === 0;
    if (!isTile || goesAlong()) movers.set(source, way);
  }
  return movers;
}

/** One drag, in one position. */
export class Drag {
  /** @type {Game} */
  #game;
  /** @type {Board} */
  #board;
  /** @type {Course[]} */
  #courses;
  /**
   * How far the finger has gone, until it is lifted.
   * @type {Point | null}
   */
  #vector = null;
  /** Whether anything follows it. */
  #isFollowed = false;

  /**
   * @param {{game: Game, hand: Hand, board: Board}} table
   * @param {Point} start The middle of the cell where it starts.
   */
  constructor({ game, hand, board }, start) {
    this.#game = game;
    this.#board = board;
    this.position = game.now.position;
    this.#courses = coursesFrom(game, hand, start);
  }

  /**
   * @param {Point} vector How far the finger has gone.
   * @returns {void}
   */
  follow(vector) {
    this.#vector = vector;
    const course = least(this.#courses, ({ way }) => distance(nearestOn(way, vector).at, vector));
    if (!course) return;
    const { offer, way } = course;
    // What goes from place to place by no way of its own, such as a disc of a stack, is carried.
    const isCarried = offer !== undefined && !offer.carry && offer.dir === null;
    const { gone } = nearestOn(way, vector);
    const places = new Map();
    for (const [name, own] of course.movers ?? this.#findMovers(course)) {
      places.set(name, isCarried ? plus(own[0][0], vector) : pointAlong(own, gone));
    }
    this.#isFollowed = places.size > 0;
    this.#board.lead(places);
  }

  /**
   * The part of a move's arrow that lies ahead of what is dragged, so that it does not cover that.
   * @param {Way | null} arrow
   * @returns {Way | null}
   */
  ahead(arrow) {
    if (!arrow || !this.#vector || !this.#isFollowed) return arrow;
    const { cell } = this.#board.stage;
    const start = nearestOn(arrow, plus(arrow[0][0], this.#vector)).gone + cell / 2;
    if (endOf(arrow).gone - start < cell / 2) return null;
    return onwardFrom(arrow, pointAlong(arrow, start));
  }

  /**
   * What is led stays where it is, for the move to take it from there.
   * @returns {void}
   */
  end() {
    this.#vector = null;
  }

  /**
   * The piece itself follows at once. All that goes with it joins in when the source has told what
   * the move begins with.
   * @param {Course} course
   * @returns {Map<string, Way>}
   */
  #findMovers(course) {
    const { piece, offer, way } = course;
    const { tracks } = this.position;
    /** @type {Map<string, Way>} */
    const own = new Map();
    if (piece !== null) {
      for (const stamp of tracks[piece]) {
        if (stamp.drawing !== null) own.set(nameOfStamp(piece, stamp), startingAt(way, stamp.at));
      }
    }
    course.movers = own;
    if (!offer) return own;

    const joinIn = async () => {
      const [first] = await this.#game.source.beats(this.position, offer);
      const all = first ? moversIn(tracks, first, way) : new Map();
      // The move may begin with something else, such as the player's walk to a box.
      if (own.size === 0 || [...own.keys()].some((name) => all.has(name))) course.movers = all;
      if (this.#vector && this.position === this.#game.now.position) this.follow(this.#vector);
    };
    // If the source fails, so will the move, which then says why.
    joinIn().catch(() => {});
    return own;
  }
}
