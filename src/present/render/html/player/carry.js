// Carries over the games that release 0.2.0 saved. It knew a level by a fingerprint of its text or
// of its page's data, joined by hyphens. Its entries are left as they are.
import { Game } from "./game.js";
import { fingerprint, readSave, savedIds, writeSave } from "./saves.js";
/** @import { Level, Source } from "./types.js" */

/** An id of today has no hyphen, or else has a dot. */
const FORMER_ID = /^\w+(-\w+)+$/;

/** @type {() => string[]} */
export const formerIds = () => savedIds().filter((id) => FORMER_ID.test(id));

/**
 * Gives a level that has no saved game the one that is under another id.
 * @type {(formerId: string, id: string) => void}
 */
export function carryGame(formerId, id) {
  const { moves, won } = readSave(formerId);
  if (moves && !readSave(id).moves) writeSave(id, { moves, won });
}

/**
 * Finds the wins whose ids cannot be worked out any more. Each goes to the first level that its
 * moves win at its cost. That takes a look at every level, so it is done once for a set of them.
 * @template {Level} L
 * @param {L[]} levels
 * @param {(level: L, formerId: string) => boolean} mayHaveHad Whether the id is worth a try.
 * @returns {Promise<void>}
 */
export async function carryWins(levels, mayHaveHad) {
  const unclaimed = new Set(formerIds().filter((id) => readSave(id).won !== undefined));
  const record = `carried.${fingerprint(levels.map(({ id }) => id).join())}`;
  if (unclaimed.size === 0 || readSave(record).isCarried) return;

  for (const level of levels) {
    const candidates = [...unclaimed].filter((formerId) => mayHaveHad(level, formerId));
    if (candidates.length === 0 || readSave(level.id).moves) continue;
    // The player will say what is wrong with a level that cannot be opened.
    const win = await firstWinOf(level, candidates).catch(() => undefined);
    if (win === undefined) continue;
    carryGame(win, level.id);
    unclaimed.delete(win);
  }
  writeSave(record, { isCarried: true });
}

/** @type {(level: Level, formerIds: string[]) => Promise<string | undefined>} */
async function firstWinOf(level, formerIds) {
  const source = await level.open();
  for (const formerId of formerIds) {
    if (await isWonBy(source, formerId)) return formerId;
  }
  return undefined;
}

/** @type {(source: Source, formerId: string) => Promise<boolean>} */
async function isWonBy(source, formerId) {
  const { won } = readSave(formerId);
  const { steps } = await Game.resume(source, formerId);
  return steps.some(({ position, cost }) => position.isGoal && cost === won);
}
