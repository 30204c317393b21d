// What the user is in the middle of between two moves, and what a gesture means in view of that.
import { isSame, minus } from "./geometry.js";
import { Gestures, gripOf, isLegal, legalOfferOf } from "./gestures.js";
import { Series, beginsWith } from "./series.js";
/** @import { Game } from "./game.js" */
/** @import { Intent, Offer, Point } from "./types.js" */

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
   * @param {Offer} offer
   * @returns {void}
   */
  takeHint(offer) {
    this.hinted = offer;
    this.held = gripOf(offer);
    this.tapped = [];
  }

  /**
   * @param {Point[]} tapped
   * @returns {void}
   */
  goOnWithSeries(tapped) {
    this.tapped = tapped;
    if (this.hinted && !beginsWith(this.hinted, tapped)) this.hinted = undefined;
    const sent = this.series.due[0]?.sends;
    if (this.cursor && sent) [, this.cursor] = sent;
  }

  /**
   * A series that has been begun takes every tap. Before that, it takes those that do nothing else.
   * @param {Point} point The middle of a cell.
   * @returns {Intent}
   */
  intentOfTap(point) {
    const inSeries = this.series.tap(point);
    if (this.tapped.length > 0) return inSeries ?? { say: "No move leads there. Begin again." };
    const usual = this.gestures.tap(point);
    return "hold" in usual || legalOfferOf(usual) ? usual : (inSeries ?? usual);
  }

  /**
   * @param {Point} from
   * @param {Point} to
   * @param {(point: Point) => Point} snap Gives the middle of the cell that a point is in.
   * @returns {Intent}
   */
  intentOfDrag(from, to, snap) {
    // To drag the piece whose turn it is in a series is as good as a tap where it ends.
    const sent = this.series.due[0]?.sends;
    if (sent && isSame(sent[1], snap(from))) return this.intentOfTap(snap(to));
    return this.gestures.drag(snap(from), minus(to, from), snap(to));
  }
}
