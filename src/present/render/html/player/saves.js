// What the browser keeps between visits. Play goes on without it where that is not allowed.

const SAVE_VERSION = 1;

/** @typedef {"localStorage" | "sessionStorage"} Area */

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

/**
 * Nothing if the entry is missing, damaged or of another version. `area` is a name, since even getting a storage may throw.
 * @template T @param {Area} area @param {string} key @param {number} version @returns {T | undefined}
 */
export function readStored(area, key, version) {
  try {
    const entry = JSON.parse(window[area].getItem(key) ?? "{}");
    return entry.version === version ? entry : undefined;
  } catch {
    return undefined;
  }
}

/** For what may be lost without a word. @param {Area} area @param {string} key @param {number} version @param {object} entry */
export function tryToStore(area, key, version, entry) {
  try {
    window[area].setItem(key, JSON.stringify({ ...entry, version }));
  } catch {
    // Storage is full, or switched off.
  }
}

/** @param {string} id @returns {Save} */
export function readSave(id) {
  return readStored("localStorage", `maze-game-${id}`, SAVE_VERSION) ?? {};
}

/** @param {string} id @param {Save} changes */
export function writeSave(id, changes) {
  tryToStore("localStorage", `maze-game-${id}`, SAVE_VERSION, { ...readSave(id), ...changes });
}
