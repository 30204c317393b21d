// One level being played: the moves so far, which are saved as they are made.
import { isSame } from "./geometry.js";
import { isLegal } from "./gestures.js";
import { readSave, writeSave } from "./saves.js";
/** @import { Offer, Position, Source } from "./types.js" */

/**
 * A position of the game, and how it was reached.
 * @typedef {object} Step
 * @property {Position} position
 * @property {Offer | null} offer The start has none. Nor has a restart, which can be undone too.
 * @property {number} count The moves since the start or the last restart.
 * @property {number} cost What those moves cost.
 */

/**
 * The moves of a position that may do the same as its move `first` and then `second`, at no more
 * cost. The terminal does likewise, in `play/joining.rs`.
 * @type {(position: Position, first: Offer, second: Offer) => Offer[]}
 */
function longerMoves({ offers }, first, second) {
  /** @type {(offer: Offer) => boolean} */
  const isAlike = ({ verb, piece }) => verb === first.verb && piece === first.piece;
  const end = second.carry?.[1];
  if (!end || !isAlike(second)) return [];
  return offers.filter((offer) => {
    // Whoever goes round by two keys where a third would do has made two moves.
    const needsSeveralKeys = offer.key === null || first.key === null;
    const endsThere = offer.carry !== null && isSame(offer.carry[1], end);
    const isNoDearer = offer.cost <= first.cost + second.cost;
    return isLegal(offer) && isAlike(offer) && needsSeveralKeys && endsThere && isNoDearer;
  });
}

/**
 * The looks count too, since a graph has one state for all the orders of like pieces.
 * @type {(a: Position, b: Position) => boolean}
 */
function isSamePosition(a, b) {
  return a.state === b.state && JSON.stringify(a.tracks) === JSON.stringify(b.tracks);
}

export class Game {
  /**
   * The step that an arrow key has just made, which the next may lengthen.
   * @type {Step | undefined}
   */
  #steered;
  /** The saved moves as this tab last read or wrote them, as JSON. */
  #known = "";

  /**
   * @param {Source} source
   * @param {string} id What the game is saved under.
   * @param {Position} start
   */
  constructor(source, id, start) {
    this.source = source;
    this.id = id;
    /** @type {Step[]} */
    this.steps = [{ position: start, offer: null, count: 0, cost: 0 }];
  }

  /**
   * Goes on from where the level was left, as far as the saved moves can be made.
   * @param {Source} source
   * @param {string} id
   * @returns {Promise<Game>}
   */
  static async resume(source, id) {
    const game = new Game(source, id, await source.start());
    game.#known = game.#savedMoves();
    const moves = JSON.parse(game.#known);
    if (!Array.isArray(moves)) return game;
    for (const text of moves) {
      const { offers } = game.now.position;
      const offer = offers.find((offer) => offer.text === text && isLegal(offer));
      const isRestart = text === null;
      if (!offer && !isRestart) break;
      game.steps.push(await game.#stepFrom(game.now, offer ?? null));
    }
    return game;
  }

  /** @returns {Step} */
  get now() {
    return this.steps[this.steps.length - 1];
  }

  /**
   * Whether another tab has played this level since this one last did.
   * @returns {boolean}
   */
  get isStale() {
    const saved = this.#savedMoves();
    // If the save has been cleared, this tab has the only record.
    return saved !== this.#known && saved !== "null";
  }

  /** @returns {string} */
  #savedMoves() {
    return JSON.stringify(readSave(this.id).moves ?? null);
  }

  /**
   * @param {Step} before
   * @param {Offer | null} offer `null` restarts.
   * @returns {Promise<Step>}
   */
  async #stepFrom(before, offer) {
    if (!offer) return this.steps[0];
    const position = await this.source.make(before.position, offer);
    return { position, offer, count: before.count + 1, cost: before.cost + offer.cost };
  }

  /**
   * @param {Offer | null} offer `null` restarts.
   * @param {{isSteered?: boolean}} [options] An arrow key makes the shortest move in its direction.
   * So moves that are steered one after another count as one, where the rules have one for them.
   * @returns {Promise<void>}
   */
  async make(offer, { isSteered = false } = {}) {
    const step = await this.#stepFrom(this.now, offer);
    const joined = isSteered && this.now === this.#steered ? await this.#joinedWith(step) : null;
    if (joined) this.steps.pop();
    this.steps.push(joined ?? step);
    this.#steered = isSteered ? this.now : undefined;
    this.#save();
  }

  /**
   * Has the next arrow key begin a move of its own.
   * @returns {void}
   */
  endSlide() {
    this.#steered = undefined;
  }

  /**
   * One step that can take the place of the latest and the next, if there is one.
   * @param {Step} next
   * @returns {Promise<Step | null>}
   */
  async #joinedWith(next) {
    const [before, latest] = this.steps.slice(-2);
    if (!latest.offer || !next.offer) return null;
    for (const offer of longerMoves(before.position, latest.offer, next.offer)) {
      const step = await this.#stepFrom(before, offer);
      if (isSamePosition(step.position, next.position)) return step;
    }
    return null;
  }

  /** @returns {Step | undefined} The step that was undone, if there was one. */
  undo() {
    const undone = this.steps.length > 1 ? this.steps.pop() : undefined;
    this.#save();
    return undone;
  }

  /**
   * Keeps the present try, and the one before it. It never writes over another tab's moves.
   * @returns {void}
   */
  #save() {
    if (this.isStale) return;
    const starts = [...this.steps.keys()].filter((index) => !this.steps[index].offer);
    const previousStart = starts.at(-2) ?? 0;
    const moves = this.steps.slice(previousStart + 1).map(({ offer }) => offer?.text ?? null);

    const wonBefore = readSave(this.id).won ?? Infinity;
    const wonNow = this.now.position.isGoal ? this.now.cost : Infinity;
    const won = Math.min(wonBefore, wonNow);
    writeSave(this.id, won < Infinity ? { moves, won } : { moves });
    this.#known = this.#savedMoves();
  }
}
