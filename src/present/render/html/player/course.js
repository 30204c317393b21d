// A set of levels as a course to go through: how the player stands in each, and which comes next.
import { readSave, writeSave } from "./saves.js";
/** @import { Advice, Level } from "./types.js" */

/**
 * How the player stands in one level.
 * @typedef {object} Standing
 * @property {string} name
 * @property {number | undefined} won The least cost at which it was won.
 * @property {number | undefined} best The least cost that there is, if that has been proved.
 * @property {boolean} isHopeless It has been proved that it cannot be won.
 */

/** @type {(standing: Standing) => boolean} */
export const isStillToWin = ({ won, isHopeless }) => won === undefined && !isHopeless;

/** @type {(standing: {won: number | undefined, best: number | undefined}) => boolean} */
export const isWonAtBest = ({ won, best }) => won !== undefined && won === best;

export class Course {
  /** Which of the levels is on the table. */
  index = 0;
  /**
   * What has been learnt in this visit, by a level's id. It serves where nothing can be stored.
   * @type {Map<string, {won?: number, best?: number | null}>}
   */
  #learnt = new Map();

  /** @param {Level[]} levels */
  constructor(levels) {
    this.levels = levels;
  }

  /** @returns {Standing[]} */
  standings() {
    return this.levels.map(({ name, id }) => {
      const saved = readSave(id);
      const learnt = this.#learnt.get(id);
      const best = saved.best === undefined ? learnt?.best : saved.best;
      const won = saved.won ?? learnt?.won;
      return { name, won, best: best ?? undefined, isHopeless: best === null };
    });
  }

  /**
   * Keeps what the ending must know of a level when that is no longer open.
   * @param {string} id
   * @param {{won: number | undefined, verdict: Advice | undefined}} news
   * @returns {void}
   */
  note(id, { won, verdict }) {
    if (this.levels.length < 2) return;
    const learnt = this.#learnt.get(id) ?? {};
    this.#learnt.set(id, learnt);
    if (won !== undefined) learnt.won = Math.min(won, learnt.won ?? won);
    if (verdict?.kind === "best") learnt.best = verdict.cost;
    if (verdict?.kind === "lost") learnt.best = null;
    if (learnt.best !== undefined) writeSave(id, { best: learnt.best });
  }

  /**
   * The next level that is not known to be hopeless, if one comes after the present one.
   * @returns {number | undefined}
   */
  following() {
    const found = this.standings().findIndex(
      ({ isHopeless }, index) => index > this.index && !isHopeless,
    );
    return found < 0 ? undefined : found;
  }

  /**
   * Where Next leads. After the last level, that is the first one left to win, or else the first.
   * @returns {number}
   */
  next() {
    const firstLeft = this.standings().findIndex(
      (standing, index) => index !== this.index && isStillToWin(standing),
    );
    return this.following() ?? Math.max(firstLeft, 0);
  }
}
