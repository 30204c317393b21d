// What the browser keeps between visits. Play goes on without it where that is not allowed.

const SAVE_VERSION = 1;

/**
 * `moves` has `null` for a restart, and `won` is the least cost at which the level was won.
 * @typedef {{moves?: (string | null)[], won?: number, level?: string}} Save
 */

/** A short name for a long text, by FNV-1a. @param {string} text */
export function fingerprint(text) {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return `${text.length.toString(36)}-${(hash >>> 0).toString(36)}`;
}

/** @param {string} id @returns {Save} */
export function readSave(id) {
  try {
    const save = JSON.parse(localStorage.getItem(`maze-game-${id}`) ?? "{}");
    return save.version === SAVE_VERSION ? save : {};
  } catch {
    return {};
  }
}

/** @param {string} id @param {Save} changes */
export function writeSave(id, changes) {
  try {
    localStorage.setItem(`maze-game-${id}`, JSON.stringify({ ...readSave(id), ...changes, version: SAVE_VERSION }));
  } catch {
    // Storage is full, or switched off.
  }
}
