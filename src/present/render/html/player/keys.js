// The keys that go in each direction.
/** @import { Dir } from "./types.js" */

/**
 * By the name that the browser gives a key.
 * @type {Record<string, Dir>}
 */
export const KEY_DIRECTIONS = {
  ArrowUp: 0,
  PageUp: 1,
  ArrowRight: 2,
  PageDown: 3,
  ArrowDown: 4,
  End: 5,
  ArrowLeft: 6,
  Home: 7,
  "<": 8,
  ">": 9,
};

/** By direction, as a keyboard has them. */
const KEY_CAPS = ["↑", "PgUp", "→", "PgDn", "↓", "End", "←", "Home", "<", ">"];

/** @type {(dir: Dir) => string} */
export const keyName = (dir) => KEY_CAPS[dir];
