// What the user is in the middle of between two moves, and what a gesture means in view of that.
import { arrowFor, tipOf } from "./arrow.js";
import { distance, isSame, minus } from "./geometry.js";
import { Gestures, gripOf, hasPoint, isLegal, legalOfferOf } from "./gestures.js";
import { Series, beginsWith } from "./series.js";
/** @import { Game } from "./game.js" */
/** @import { Intent, Offer, Point, Way } from "./types.js" */

/**
 * In cells: a place this near to an arrow's tip is at its head. It is just over a half, since the
 * tip may lie between two cells.
 */
const HEAD_REACH = 0.55;

export class Hand {
  /** @type {Game} */
  #game;
  /**
   * What is in hand, as `gripOf` names it.
   * @type {string | null}
   */
  held = null;
  /**
   * The taps so far of a move that needs several.
   * @type {Point[]}
   */
  tapped = [];
  /** @type {Point | null} */
  cursor = null;
  /** @type {Offer | undefined} */
  hinted;
  /**
   * Whether the user has yet to tap the piece that the hint points out. Such a tap chooses it,
   * though it is in hand already.
   */
  #isLent = false;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
  }

  /** @returns {Gestures} */
  get gestures() {
    return new Gestures(this.#game.source.stage, this.#game.now.position, this.held);
  }

  /** @returns {Series} */
  get series() {
    return new Series(this.#game.now.position.offers, this.tapped);
  }

  /**
   * Forgets what was meant for the position that the game has just left.
   * @returns {void}
   */
  moveOn() {
    // Only a piece stays in hand, and only while it can move.
    const staysHeld = this.gestures.own.some((offer) => isLegal(offer) && offer.piece !== null);
    if (!staysHeld) this.held = null;
    this.tapped = [];
    this.hinted = undefined;
  }

  /**
   * @param {string | null} grip
   * @returns {void}
   */
  hold(grip) {
    this.held = grip;
    this.#isLent = false;
  }

  /**
   * @param {Offer} offer
   * @returns {void}
   */
  takeHint(offer) {
    this.hinted = offer;
    this.held = gripOf(offer);
    this.tapped = [];
    this.#isLent = true;
    // The key that the hint names must make its move, and not move the cursor.
    if (offer.key !== null) this.cursor = null;
  }

  /**
   * @param {Point[]} tapped
   * @returns {void}
   */
  goOnWithSeries(tapped) {
    this.#isLent = tapped.length > this.tapped.length;
    this.tapped = tapped;
    if (this.hinted && !beginsWith(this.hinted, tapped)) this.hinted = undefined;
    const sent = this.series.due[0]?.sends;
    if (this.cursor && sent) [, this.cursor] = sent;
  }

  /**
   * The hinted move, unless the user has taken something else in hand.
   * @returns {Offer | undefined}
   */
  get #followed() {
    const { hinted, held } = this;
    return hinted && (held === null || held === gripOf(hinted)) ? hinted : undefined;
  }

  /**
   * @param {Offer} offer
   * @returns {Way | null}
   */
  #arrowOf(offer) {
    return arrowFor(this.#game.source.stage, offer, this.gestures.playerAt);
  }

  /**
   * @param {Point} point
   * @param {Point} place
   * @returns {boolean}
   */
  #isNear(point, place) {
    return distance(point, place) < HEAD_REACH * this.#game.source.stage.cell;
  }

  /**
   * What a tap means if it does as the hint shows. That comes before any other meaning.
   * @param {Point} point
   * @returns {Intent | undefined}
   */
  #tapOnHint(point) {
    const offer = this.#followed;
    if (!offer) return undefined;
    if (offer.series.length > 0) {
      const tapped = [...this.tapped, point];
      const isComplete = tapped.length === offer.series.length;
      if (beginsWith(offer, tapped)) return isComplete ? { offer } : { tapped };
      const sent = offer.series[this.tapped.length]?.sends;
      return this.#isLent && sent && isSame(sent[1], point) ? { tapped: this.tapped } : undefined;
    }
    if (hasPoint(offer.taps, point)) return { offer };
    if (hasPoint(offer.grip, point)) return this.#isLent ? { hold: gripOf(offer) } : undefined;
    const arrow = this.#arrowOf(offer);
    return arrow && this.#isNear(point, tipOf(arrow)) ? { offer } : undefined;
  }

  /**
   * A series that has been begun takes every tap. Before that, it takes those that do nothing else.
   * @param {Point} point The middle of a cell.
   * @returns {Intent}
   */
  intentOfTap(point) {
    const onHint = this.#tapOnHint(point);
    if (onHint) return onHint;
    const inSeries = this.series.tap(point);
    if (this.tapped.length > 0) return inSeries ?? { say: "No move leads there. Begin again." };
    const usual = this.gestures.tap(point);
    return "hold" in usual || legalOfferOf(usual) ? usual : (inSeries ?? usual);
  }

  /**
   * The hinted move, if a drag goes from one end of its arrow to the other.
   * @param {Point} from
   * @param {Point} to
   * @returns {Offer | undefined}
   */
  #dragOnHint(from, to) {
    const offer = this.hinted;
    // A swipe means its own direction, wherever it happens to end.
    if (!offer || offer.series.length > 0 || (!offer.grip && offer.key !== null)) return undefined;
    const arrow = this.#arrowOf(offer);
    if (!arrow) return undefined;
    return this.#isNear(from, arrow[0][0]) && this.#isNear(to, tipOf(arrow)) ? offer : undefined;
  }

  /**
   * @param {Point} from
   * @param {Point} to
   * @param {(point: Point) => Point} snap Gives the middle of the cell that a point is in.
   * @returns {Intent}
   */
  intentOfDrag(from, to, snap) {
    const offer = this.#dragOnHint(from, to);
    if (offer) return { offer };
    // To drag the piece whose turn it is in a series is as good as a tap where it ends.
    const sent = this.series.due[0]?.sends;
    if (sent && isSame(sent[1], snap(from))) return this.intentOfTap(snap(to));
    return this.gestures.drag(snap(from), minus(to, from), snap(to));
  }
}
