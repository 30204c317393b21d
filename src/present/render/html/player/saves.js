// What the browser keeps between visits. Play goes on without it where that is not allowed.

const SAVE_VERSION = 1;
const SAVE_PREFIX = "maze-game-";

/**
 * A storage is given by its name, since even getting it may throw.
 * @typedef {"localStorage" | "sessionStorage"} Area
 */

/**
 * @typedef {object} Save
 * @property {(string | null)[]} [moves] `null` stands for a restart.
 * @property {number} [won] The least cost at which the level was won.
 * @property {number | null} [best] The least cost that there is, or `null` if it cannot be won.
 * @property {boolean} [isFolded] For a text of rules, whether the player has put it away.
 * @property {string} [level] For a set of levels, the id of the one that was last open.
 * @property {boolean} [isCarried] For a set of levels, whether older wins have been looked for.
 */

const FNV_OFFSET_BASIS = 0x811c9dc5;
const FNV_PRIME = 0x01000193;

/**
 * A short name for a long text: its length, and its FNV-1a hash.
 * @type {(text: string) => string}
 */
export function fingerprint(text) {
  let hash = FNV_OFFSET_BASIS;
  for (let index = 0; index < text.length; index++) {
    hash = Math.imul(hash ^ text.charCodeAt(index), FNV_PRIME);
  }
  const unsigned = hash >>> 0;
  return `${text.length.toString(36)}-${unsigned.toString(36)}`;
}

/**
 * Gives nothing if the entry is missing, damaged or of another version.
 * @template T
 * @param {Area} area
 * @param {string} key
 * @param {number} version
 * @returns {T | undefined}
 */
export function readStored(area, key, version) {
  try {
    const entry = JSON.parse(window[area].getItem(key) ?? "{}");
    return entry.version === version ? entry : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Stores what may be lost without a word.
 * @type {(area: Area, key: string, version: number, entry: object) => void}
 */
export function tryToStore(area, key, version, entry) {
  try {
    window[area].setItem(key, JSON.stringify({ ...entry, version }));
  } catch {
    // Storage is full, or switched off.
  }
}

/** @type {(id: string) => Save} */
export function readSave(id) {
  return readStored("localStorage", SAVE_PREFIX + id, SAVE_VERSION) ?? {};
}

/** @type {(id: string, changes: Save) => void} */
export function writeSave(id, changes) {
  tryToStore("localStorage", SAVE_PREFIX + id, SAVE_VERSION, { ...readSave(id), ...changes });
}

/** @returns {string[]} */
export function savedIds() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(SAVE_PREFIX));
    return keys.map((key) => key.slice(SAVE_PREFIX.length));
  } catch {
    return [];
  }
}

/**
 * What each level of a game is saved under. That is its meaning, and a number if an earlier level
 * means the same.
 * @type {(meanings: string[]) => string[]}
 */
export function saveIds(meanings) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  return meanings.map((meaning) => {
    const count = (counts.get(meaning) ?? 0) + 1;
    counts.set(meaning, count);
    return count === 1 ? meaning : `${meaning}.${count}`;
  });
}

/**
 * What the choice among a game's levels is saved under.
 * @type {(title: string) => string}
 */
export const choiceId = (title) => `choice.${fingerprint(title)}`;
