// The list of the keys that do something in one level.
import { element } from "./elements.js";
import { keyName } from "./keys.js";
/** @import { Dir, Stage } from "./types.js" */

/**
 * What the page has for a level, besides its stage.
 * @typedef {object} Fittings
 * @property {string[]} buttons The words of the moves that have a button with a name.
 * @property {boolean} hasNext Whether another level follows.
 */

/** Only so many buttons have a digit. */
const DIGIT_KEYS = 9;

/** @type {{dirs: Dir[], deed: string}[]} */
const DIRECTION_DEEDS = [
  { dirs: [6, 0, 4, 2], deed: "Move" },
  { dirs: [7, 1, 5, 3], deed: "Move diagonally" },
  { dirs: [8], deed: "Go up a floor" },
  { dirs: [9], deed: "Go down a floor" },
];

/** @type {(keys: string[], deed: string) => HTMLElement} */
function shortcutEntry(keys, deed) {
  const caps = keys.map((key) => element("kbd", key));
  return element("li", element("span", ...caps), " ", deed);
}

/** @type {(stage: Stage, fittings: Fittings) => HTMLElement[]} */
export function shortcutEntries(stage, { buttons, hasNext }) {
  const entries = [];
  for (const { dirs, deed } of DIRECTION_DEEDS) {
    const keys = dirs.filter((dir) => stage.directions.includes(dir)).map(keyName);
    if (keys.length > 0) entries.push(shortcutEntry(keys, deed));
  }
  for (const [index, words] of buttons.slice(0, DIGIT_KEYS).entries()) {
    const digit = buttons.length > 1 ? [String(index + 1)] : [];
    entries.push(shortcutEntry(index === 0 ? ["Space", ...digit] : digit, words));
  }
  if (stage.lessons.some(({ means }) => ["drag", "transfer", "shift"].includes(means))) {
    entries.push(shortcutEntry(["P"], "Choose the next thing to move"));
  }
  if (stage.needsPointer) {
    entries.push(
      shortcutEntry(["C"], "Show a cursor, which the arrows move"),
      shortcutEntry(["Enter"], "Tap at the cursor"),
      shortcutEntry(["Esc"], "Let go"),
    );
  }
  if (stage.grid && stage.grid.floors.length > 1) {
    entries.push(shortcutEntry(["F"], "Look at another floor"));
  }
  entries.push(
    shortcutEntry(["U", "Z"], "Undo"),
    shortcutEntry(["R"], "Restart"),
    shortcutEntry(["H"], "Hint; Enter takes it"),
  );
  if (hasNext) entries.push(shortcutEntry(["N"], "Next level"));
  return entries;
}
