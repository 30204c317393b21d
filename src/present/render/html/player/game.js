// One level being played: the moves so far, which are saved as they are made.
import { isLegal } from "./gestures.js";
import { readSave, writeSave } from "./saves.js";
/** @import { Offer, Position, Source } from "./types.js" */

/** A step with no offer is the start or a restart, so a restart is undone as a move is. */
/** @typedef {{position: Position, offer: Offer | null, count: number, cost: number}} Step */

export class Game {
  /** The saved moves as this tab last read or wrote them, as JSON. */
  #known = "";

  /** @param {Source} source @param {string} id @param {Position} start */
  constructor(source, id, start) {
    this.source = source;
    this.id = id;
    /** @type {Step[]} */
    this.steps = [{ position: start, offer: null, count: 0, cost: 0 }];
  }

  /** Goes on from where the level was left. @param {Source} source @param {string} id */
  static async resume(source, id) {
    const game = new Game(source, id, await source.start());
    game.#known = game.#savedMoves();
    const moves = JSON.parse(game.#known);
    for (const text of Array.isArray(moves) ? moves : []) {
      const offer = game.now.position.offers.find((offer) => offer.text === text && isLegal(offer));
      if (!offer && text !== null) break;
      await game.#step(offer ?? null);
    }
    return game;
  }

  get now() {
    return this.steps[this.steps.length - 1];
  }

  /** Whether another tab has played this level since this one last did. */
  get isStale() {
    const saved = this.#savedMoves();
    // If the save has been cleared, this tab has the only record.
    return saved !== this.#known && saved !== "null";
  }

  #savedMoves() {
    return JSON.stringify(readSave(this.id).moves ?? null);
  }

  /** @param {Offer | null} offer */
  async #step(offer) {
    const { position, count, cost } = this.now;
    this.steps.push(offer ? { position: await this.source.make(position, offer), offer, count: count + 1, cost: cost + offer.cost } : this.steps[0]);
  }

  /** @param {Offer | null} offer `null` restarts. */
  async make(offer) {
    await this.#step(offer);
    this.#save();
  }

  /** Returns the step that was undone, if there was one. */
  undo() {
    const undone = this.steps.length > 1 ? this.steps.pop() : undefined;
    this.#save();
    return undone;
  }

  /** Keeps the present try, and the one before it. It never writes over another tab's moves. */
  #save() {
    if (this.isStale) return;
    const restarts = this.steps.flatMap(({ offer }, index) => (offer ? [] : [index]));
    const moves = this.steps.slice((restarts.at(-2) ?? 0) + 1).map(({ offer }) => offer?.text ?? null);
    const won = Math.min(readSave(this.id).won ?? Infinity, this.now.position.isGoal ? this.now.cost : Infinity);
    writeSave(this.id, won < Infinity ? { moves, won } : { moves });
    this.#known = this.#savedMoves();
  }
}
