// Looks up which move a tap, a drag or a direction means.
import { distance, isSame, least, minus, offBearing, toward } from "./geometry.js";
/** @import { Dir, Intent, Offer, Point, Position, Stage } from "./types.js" */

/** A swipe may be this many degrees off its direction. It is over 45, so a diagonal one counts. */
const SWIPE_TOLERANCE = 50;
/** In degrees. Of two moves in one direction, it makes a swipe choose the legal one. */
const REFUSAL_PENALTY = 0.5;
/** Points are rounded, so on a hex board a cell in line may be this many degrees off. */
const LINE_TOLERANCE = 0.1;
/** For the same reason, equal lengths may differ by this share of a cell. */
const SAME_LENGTH = 0.01;

/** @type {(offer: Offer) => boolean} */
export const isLegal = (offer) => offer.reason === null;

/**
 * The move that an intent asks for, if it asks for one that can be made.
 * @type {(intent: Intent) => Offer | undefined}
 */
export function legalOfferOf(intent) {
  return "offer" in intent && isLegal(intent.offer) ? intent.offer : undefined;
}

/**
 * Names what an offer takes hold of. A piece keeps its name from move to move.
 * @type {(offer: Offer) => string | null}
 */
export function gripOf({ grip, piece }) {
  if (!grip) return null;
  return piece === null ? grip.join(" ") : `piece ${piece}`;
}

/** @type {(stage: Stage, dir: Dir | null) => number | null} */
export const bearingOf = (stage, dir) => (dir === null ? null : stage.bearings[dir]);

/**
 * All that can be taken in hand for one of these moves, in order.
 * @type {(offers: Offer[]) => string[]}
 */
function legalGrips(offers) {
  const grips = offers.filter(isLegal).flatMap((offer) => gripOf(offer) ?? []);
  return [...new Set(grips)];
}

/** @type {(points: Point[] | null, point: Point) => boolean} */
export const hasPoint = (points, point) => points?.some((other) => isSame(other, point)) ?? false;

/** @type {(offer: Offer) => number} */
const carriedDistance = ({ carry }) => (carry ? distance(...carry) : 0);

/** The gestures of one position, with one thing in hand or none. */
export class Gestures {
  /**
   * @param {Stage} stage
   * @param {Position} position
   * @param {string | null} held What is in hand, as `gripOf` names it.
   */
  constructor(stage, position, held) {
    this.stage = stage;
    this.offers = position.offers;
    this.held = held;
    /** The offers of what is in hand. */
    this.own = position.offers.filter((offer) => held !== null && gripOf(offer) === held);
    /** The offers that need nothing in hand. */
    this.direct = position.offers.filter((offer) => offer.isDirect);
    /** The offers that can be asked for without taking anything else in hand. */
    this.ready = [...this.own, ...this.direct];
    /** Where the piece that is "you" stands. */
    this.playerAt = stage.player === null ? undefined : position.tracks[stage.player][0]?.at;
  }

  /**
   * The offers of all that lies at a point.
   * @param {Point} point
   * @returns {Offer[]}
   */
  #graspedAt(point) {
    return this.offers.filter((offer) => hasPoint(offer.grip, point));
  }

  /**
   * @param {Point} point
   * @returns {boolean}
   */
  #isPlayerAt(point) {
    return this.playerAt !== undefined && isSame(point, this.playerAt);
  }

  /**
   * Of the grips of these offers, the one after that in hand. After the last comes none.
   * @param {Offer[]} offers
   * @returns {string | null}
   */
  #nextGripAmong(offers) {
    const grips = legalGrips(offers);
    const present = this.held === null ? -1 : grips.indexOf(this.held);
    return grips[present + 1] ?? null;
  }

  /**
   * What a tap means. The terminal takes the same steps, and `tests/browser/taps.json` holds both
   * to them.
   * @param {Point} point The middle of a cell.
   * @returns {Intent}
   */
  tap(point) {
    const grasped = this.#graspedAt(point);
    const canBeHeld = grasped.some(isLegal);
    const own = this.own.filter((offer) => {
      // A direction's target may be something else to take hold of, as a peg's neighbour is.
      const givesWay = canBeHeld && offer.dir !== null && !offer.isDirect;
      return hasPoint(offer.taps, point) && !givesWay;
    });
    const direct = this.direct.filter((offer) => hasPoint(offer.taps, point));

    const asked = [...own, ...direct].find(isLegal) ?? own[0];
    if (asked) return { offer: asked };
    if (canBeHeld) return { hold: this.#nextGripAmong(grasped) };
    if (direct.length > 0) return { offer: direct[0] };
    if (this.held !== null && this.#isPlayerAt(point)) return { hold: null };
    // What lies here cannot move, and the refusal with a cell to blame explains that best.
    if (grasped.length > 0) return { offer: grasped.find(({ culprit }) => culprit) ?? grasped[0] };
    return (
      this.#sendNearest(point) ?? this.#refusalToward(point) ?? { say: "No move leads there." }
    );
  }

  /**
   * The move of the nearest thing that can go to a point.
   * @param {Point} point
   * @returns {Intent | null}
   */
  #sendNearest(point) {
    const able = this.offers.filter((offer) => isLegal(offer) && hasPoint(offer.taps, point));
    const [nearest, next] = able.sort((a, b) => carriedDistance(a) - carriedDistance(b));
    if (!nearest) return null;
    const lead = next ? carriedDistance(next) - carriedDistance(nearest) : Infinity;
    if (lead < SAME_LENGTH * this.stage.cell) {
      return { say: "More than one thing can go there. Choose one first." };
    }
    return { offer: nearest };
  }

  /**
   * The refusal of the direction in which a point lies, from what is held or else the player.
   * @param {Point} point
   * @returns {Intent | null}
   */
  #refusalToward(point) {
    const origins = this.own[0]?.grip ?? (this.playerAt ? [this.playerAt] : []);
    const vectors = origins
      .filter((from) => !isSame(from, point))
      .map((from) => minus(point, from));
    const aimed = this.ready.filter(({ key }) => {
      const bearing = bearingOf(this.stage, key);
      if (bearing === null) return false;
      return vectors.some((vector) => offBearing(vector, bearing) < LINE_TOLERANCE);
    });
    if (aimed.length === 0 || aimed.some(isLegal)) return null;
    return { offer: aimed[0] };
  }

  /**
   * A drag moves what it starts on. If it starts on nothing, it is a swipe.
   * @param {Point} start The middle of the cell where it starts.
   * @param {Point} vector How the pointer itself has moved.
   * @param {Point} end The middle of the cell where it ends.
   * @returns {Intent}
   */
  drag(start, vector, end) {
    const grasped = this.#graspedAt(start);
    if (grasped.length === 0) {
      const offers = this.#isPlayerAt(start) ? this.direct : this.ready;
      return this.#offerOrExcuse(this.#along(vector, offers));
    }
    const closest = least(grasped, (offer) => this.#miss(offer, vector, end));
    const offer = closest ?? this.#along(vector, grasped);
    return offer ? { offer } : { say: "It cannot go that way." };
  }

  /**
   * How far from the finger a move would end. It is infinite if the drag cannot mean that move.
   * @param {Offer} offer
   * @param {Point} vector
   * @param {Point} end
   * @returns {number}
   */
  #miss(offer, vector, end) {
    const { carry, dir, taps } = offer;
    if (!carry) return dir === null && hasPoint(taps, end) ? 0 : Infinity;

    const bearing = bearingOf(this.stage, dir);
    if (bearing !== null) {
      const isThatWay = offBearing(vector, bearing) < SWIPE_TOLERANCE;
      return isThatWay ? distance(toward(bearing, carriedDistance(offer)), vector) : Infinity;
    }
    const [from, to] = carry;
    const miss = distance(minus(to, from), vector);
    return miss < this.stage.cell ? miss : Infinity;
  }

  /**
   * What an arrow key or its button means.
   * @param {Dir} dir
   * @returns {Intent}
   */
  steer(dir) {
    const offers = this.ready.filter(({ key }) => key === dir);
    return this.#offerOrExcuse(offers.find(isLegal) ?? offers[0]);
  }

  /**
   * The offer whose direction is nearest to that of a swipe.
   * @param {Point} vector
   * @param {Offer[]} offers
   * @returns {Offer | undefined}
   */
  #along(vector, offers) {
    return least(offers, (offer) => {
      const bearing = bearingOf(this.stage, offer.key);
      if (bearing === null) return Infinity;
      const off = offBearing(vector, bearing);
      const penalty = isLegal(offer) ? 0 : REFUSAL_PENALTY;
      return off < SWIPE_TOLERANCE ? off + penalty : Infinity;
    });
  }

  /**
   * @param {Offer | undefined} offer The move in some direction, if there is one.
   * @returns {Intent}
   */
  #offerOrExcuse(offer) {
    if (offer) return { offer };
    const isIdle = this.held === null && !this.direct.some(isLegal);
    const needsChoice = isIdle && this.offers.some(({ grip }) => grip);
    return { say: needsChoice ? "First choose what to move." : "No move goes that way." };
  }

  /**
   * The moves of the thing in hand that no tap, key or drag can tell from another.
   * @returns {Offer[]}
   */
  choices() {
    const legal = this.own.filter(isLegal);
    return legal.filter((offer) => {
      if (offer.taps.length > 0 || offer.key !== null) return false;
      if (offer.carry === null) return true;
      // Of the moves that carry it to one place, a drag makes the first.
      const dragged = legal.find(({ carry }) => String(carry) === String(offer.carry));
      return dragged !== offer;
    });
  }

  /**
   * Each place to which the thing in hand can go: a cell, or all of a column or a bar.
   * @returns {Point[][]}
   */
  targets() {
    const targets = [];
    for (const { taps, grip, carry } of this.own.filter(isLegal)) {
      if (!grip || taps.length === 0) continue;
      const furthest = least(taps, (tap) => -distance(tap, grip[0])) ?? taps[0];
      targets.push(carry ? [furthest] : taps);
    }
    return targets;
  }

  /**
   * What can be taken in hand after the present thing. An empty hand has its turn if it can move.
   * @returns {string | null}
   */
  nextGrip() {
    const next = this.#nextGripAmong(this.offers);
    const canBeEmpty = this.direct.some(({ key }) => key !== null);
    if (next !== null || canBeEmpty) return next;
    return legalGrips(this.offers)[0] ?? null;
  }

  /**
   * Whether what is in hand goes only by directions, having nowhere to be sent to.
   * @returns {boolean}
   */
  isSteeredOnly() {
    const legal = this.own.filter(isLegal);
    return legal.some(({ key }) => key !== null) && legal.every(({ taps }) => taps.length === 0);
  }
}
