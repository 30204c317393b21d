// Looks up which move a tap, a drag or a direction means.
import { distance, isSame, least, middle, minus, offBearing, plus, toward } from "./geometry.js";
/** @import { Dir, Intent, Offer, Point, Position, Stage, Way } from "./types.js" */

/** A swipe may be this many degrees off its direction. */
const SWIPE_TOLERANCE = 50;
/** Points are rounded, so on a hex board a cell in line may be this many degrees off, and equal lengths this much of a cell apart. */
const LINE_TOLERANCE = 0.1;
const SAME_LENGTH = 0.01;

/** @type {(offer: Offer) => boolean} */
export const isLegal = (offer) => offer.reason === null;

/** Names what an offer takes hold of. A piece keeps its name from move to move. @param {Offer} offer */
export const gripOf = ({ grip, piece }) => grip && (piece === null ? grip.join(" ") : `piece ${piece}`);

/** @type {(points: Point[] | null, point: Point) => boolean} */
const has = (points, point) => points?.some((other) => isSame(other, point)) ?? false;

/** @type {(offer: Offer) => number} */
const lengthOf = ({ carry }) => (carry ? distance(...carry) : 0);

/** The gestures of one position, with one thing in hand or none. */
export class Gestures {
  /** @param {Stage} stage @param {Position} position @param {string | null} held */
  constructor(stage, position, held) {
    this.stage = stage;
    this.offers = position.offers;
    this.held = held;
    this.own = position.offers.filter((offer) => held !== null && gripOf(offer) === held);
    this.direct = position.offers.filter((offer) => offer.isDirect);
    this.focus = stage.player === null ? undefined : position.tracks[stage.player][0]?.at;
  }

  /** The offers of all that lies at a point. @param {Point} point */
  #graspedAt(point) {
    return this.offers.filter((offer) => has(offer.grip, point));
  }

  /** The one after that in hand; after the last, none. @param {Offer[]} offers */
  #nextOf(offers) {
    const grips = [...new Set(offers.filter(isLegal).flatMap((offer) => gripOf(offer) ?? []))];
    return grips[grips.indexOf(this.held ?? "") + 1] ?? null;
  }

  /**
   * What a tap means. The terminal takes the same steps, and `tests/browser/taps.json` holds both to them.
   * @param {Point} point The middle of a cell.
   * @returns {Intent}
   */
  tap(point) {
    const grasped = this.#graspedAt(point);
    const canBeHeld = grasped.some(isLegal);
    // A direction's target may be something else to take hold of, as a peg's neighbour is.
    const own = this.own.filter((offer) => has(offer.taps, point) && !(canBeHeld && offer.dir !== null && !offer.isDirect));
    const direct = this.direct.filter((offer) => has(offer.taps, point));
    const asked = [...own, ...direct].find(isLegal) ?? own[0];
    if (asked) return { offer: asked };
    if (canBeHeld) return { hold: this.#nextOf(grasped) };
    if (direct.length > 0) return { offer: direct[0] };
    if (this.held !== null && this.focus && isSame(point, this.focus)) return { hold: null };
    // What lies here cannot move, and the refusal with a cell to blame explains that best.
    if (grasped.length > 0) return { offer: grasped.find(({ culprit }) => culprit) ?? grasped[0] };
    return this.#sendNearest(point) ?? this.#refusalToward(point) ?? { say: "No move leads there." };
  }

  /** The move of the nearest thing that can go to a point. @param {Point} point @returns {Intent | null} */
  #sendNearest(point) {
    const able = this.offers.filter((offer) => isLegal(offer) && has(offer.taps, point));
    const [nearest, next] = able.sort((a, b) => lengthOf(a) - lengthOf(b));
    if (!nearest) return null;
    const isTie = next && lengthOf(next) - lengthOf(nearest) < SAME_LENGTH * this.stage.cell;
    return isTie ? { say: "More than one thing can go there. Choose one first." } : { offer: nearest };
  }

  /** The refusal of the direction in which a point lies, from what is held or else the player. @param {Point} point @returns {Intent | null} */
  #refusalToward(point) {
    const origins = this.own[0]?.grip ?? (this.focus ? [this.focus] : []);
    const aimed = [...this.own, ...this.direct].filter(({ key }) => {
      const bearing = key === null ? null : this.stage.bearings[key];
      return bearing !== null && origins.some((from) => !isSame(from, point) && offBearing(minus(point, from), bearing) < LINE_TOLERANCE);
    });
    return aimed.length > 0 && !aimed.some(isLegal) ? { offer: aimed[0] } : null;
  }

  /** @param {Point} start The middle of a cell. @param {Point} vector @param {Point} end The middle of a cell. @returns {Intent} */
  drag(start, vector, end) {
    const grasped = this.#graspedAt(start);
    const isOnPlayer = this.focus !== undefined && isSame(start, this.focus);
    if (grasped.length === 0) return this.#found(this.#along(vector, isOnPlayer ? this.direct : [...this.own, ...this.direct]));
    const { bearings, cell } = this.stage;
    /** How far from the finger it would end. @param {Offer} offer */
    const miss = (offer) => {
      const { carry, dir, taps } = offer;
      const bearing = dir === null ? null : bearings[dir];
      if (!carry) return dir === null && has(taps, end) ? 0 : Infinity;
      if (bearing !== null) return offBearing(vector, bearing) < SWIPE_TOLERANCE ? distance(toward(bearing, lengthOf(offer)), vector) : Infinity;
      return distance(minus(carry[1], carry[0]), vector) < cell ? distance(minus(carry[1], carry[0]), vector) : Infinity;
    };
    const offer = least(grasped, miss) ?? this.#along(vector, grasped);
    return offer ? { offer } : { say: "It cannot go that way." };
  }

  /** @param {Dir} dir @returns {Intent} */
  steer(dir) {
    const offers = [...this.own, ...this.direct].filter(({ key }) => key === dir);
    return this.#found(offers.find(isLegal) ?? offers[0]);
  }

  /** @param {Point} vector @param {Offer[]} offers */
  #along(vector, offers) {
    return least(offers, (offer) => {
      const bearing = offer.key === null ? null : this.stage.bearings[offer.key];
      const off = bearing === null ? Infinity : offBearing(vector, bearing);
      return off < SWIPE_TOLERANCE ? off + (isLegal(offer) ? 0 : 0.5) : Infinity;
    });
  }

  /** @param {Offer | undefined} offer @returns {Intent} */
  #found(offer) {
    if (offer) return { offer };
    const needsChoice = this.held === null && !this.direct.some(isLegal) && this.offers.some(({ grip }) => grip);
    return { say: needsChoice ? "First choose what to move." : "No move goes that way." };
  }

  /** The moves of the thing in hand that no tap, key or drag can tell from another. */
  choices() {
    const legal = this.own.filter(isLegal);
    /** @type {(offer: Offer) => boolean} */
    const hasOwnDrag = (offer) => offer.carry !== null && legal.find(({ carry }) => String(carry) === String(offer.carry)) === offer;
    return legal.filter((offer) => offer.taps.length === 0 && offer.key === null && !hasOwnDrag(offer));
  }

  /** A point for each place to which the thing in hand can go. @returns {Point[]} */
  targets() {
    return this.own.filter(isLegal).flatMap(({ taps, grip, carry }) => {
      if (!grip || taps.length === 0) return [];
      return [carry ? (least(taps, (tap) => -distance(tap, grip[0])) ?? taps[0]) : middle(taps)];
    });
  }

  /** What can be taken in hand after the present thing. An empty hand has its turn if it can move. */
  nextGrip() {
    const canBeEmpty = this.direct.some(({ key }) => key !== null);
    return this.#nextOf(this.offers) ?? (canBeEmpty ? null : (this.offers.filter(isLegal).map(gripOf).find(Boolean) ?? null));
  }

  /** Whether what is in hand goes only by directions, having nowhere to be sent to. */
  isSteeredOnly() {
    const legal = this.own.filter(isLegal);
    return legal.some(({ key }) => key !== null) && legal.every(({ taps }) => taps.length === 0);
  }

  /** An arrow that shows a move: along its way, or else pointing at where to tap. @param {Offer} offer @returns {Way | null} */
  arrow({ carry, ways, grip, taps, dir }) {
    const { bearings, bounds, cell } = this.stage;
    const bearing = dir === null ? null : bearings[dir];
    const from = grip ? middle(grip) : (carry?.[0] ?? this.focus);
    const way = carry && (ways.find(([, way]) => isSame(way[0][0], carry[0]))?.[1] ?? [carry]);
    // A way that sets out in another direction, as that of something that falls, would mislead.
    if (carry && from && way && (bearing === null || grip || offBearing(minus(way[0][1] ?? carry[1], carry[0]), bearing) < 20)) {
      return way.map((run) => run.map((point) => plus(point, minus(from, carry[0]))));
    } else if (bearing !== null) {
      const tail = from ?? plus(plus(bounds[0], [bounds[1][0] / 2, bounds[1][1] / 2]), toward(bearing, -cell / 2));
      return [[tail, plus(tail, toward(bearing, cell))]];
    }
    const tip = taps.length > 0 ? middle(taps) : from;
    if (!tip) return null;
    const inward = /** @type {Point} */ ([tip[0] - bounds[0][0] < bounds[1][0] / 2 ? 1 : -1, tip[1] < bounds[1][1] / 2 ? 1 : -1]);
    return [from && !isSame(from, tip) && grip ? [from, tip] : [0.8, 0.2].map((far) => plus(tip, [inward[0] * far * cell, inward[1] * far * cell]))];
  }
}
