// One level being played: the moves so far, which are saved as they are made.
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

export class Game {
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
      await game.#step(offer ?? null);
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
   * @param {Offer | null} offer `null` restarts.
   * @returns {Promise<void>}
   */
  async #step(offer) {
    if (!offer) {
      this.steps.push(this.steps[0]);
      return;
    }
    const before = this.now;
    const position = await this.source.make(before.position, offer);
    this.steps.push({ position, offer, count: before.count + 1, cost: before.cost + offer.cost });
  }

  /**
   * @param {Offer | null} offer `null` restarts.
   * @returns {Promise<void>}
   */
  async make(offer) {
    await this.#step(offer);
    this.#save();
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
