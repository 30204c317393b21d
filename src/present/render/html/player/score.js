// How far a game has come and how far it has to go, in a player's words.
import { counted } from "./describe.js";
/** @import { Advice, Stage } from "./types.js" */

/**
 * Such as "12 moves", or "cost 12" where moves differ in their cost.
 * @type {(stage: Stage, cost: number) => string}
 */
export function amountInWords({ countsMoves }, cost) {
  return countsMoves ? counted(cost, "move") : `cost ${cost.toLocaleString("en")}`;
}

/**
 * Such as "in 12 moves" or "at cost 12".
 * @type {(stage: Stage, cost: number) => string}
 */
export function priceInWords(stage, cost) {
  return `${stage.countsMoves ? "in" : "at"} ${amountInWords(stage, cost)}`;
}

/** @type {(stage: Stage, step: {count: number, cost: number}) => string} */
export function scoreInWords(stage, { count, cost }) {
  const moves = counted(count, "move");
  return stage.countsMoves ? moves : `${moves} · ${amountInWords(stage, cost)}`;
}

/**
 * @param {Stage} stage
 * @param {number} cost
 * @param {Advice | undefined} verdict The advice for the start, once it is known.
 * @returns {string}
 */
export function winInWords(stage, cost, verdict) {
  const solved = `Solved ${priceInWords(stage, cost)}`;
  if (verdict?.kind !== "best") return `${solved}!`;
  if (verdict.cost === cost) return `${solved}, the best there is!`;
  return `${solved}. The best is ${verdict.cost.toLocaleString("en")}.`;
}
