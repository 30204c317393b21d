// The buttons of the directions, each of which lies the way that it points.
import { element, iconMarkup } from "./elements.js";
/** @import { Dir, Stage } from "./types.js" */

/**
 * The directions in reading order. A button's place is its row, and the first of the two columns
 * that it takes: half steps let six buttons stand as hexagons do. Floors have their own column.
 * @type {{dir: Dir, name: string, square: string, hex?: string}[]}
 */
const CROSS_BUTTONS = [
  { dir: 7, name: "North-west", square: "1 / 1", hex: "1 / 2" },
  { dir: 0, name: "North", square: "1 / 3" },
  { dir: 1, name: "North-east", square: "1 / 5", hex: "1 / 4" },
  { dir: 6, name: "West", square: "2 / 1" },
  { dir: 2, name: "East", square: "2 / 5" },
  { dir: 5, name: "South-west", square: "3 / 1", hex: "3 / 2" },
  { dir: 4, name: "South", square: "3 / 3" },
  { dir: 3, name: "South-east", square: "3 / 5", hex: "3 / 4" },
  { dir: 8, name: "Up", square: "1 / 7" },
  { dir: 9, name: "Down", square: "3 / 7" },
];

/**
 * Gives the cross a button for each direction in which the level has moves.
 * @type {(cross: HTMLElement, stage: Stage) => void}
 */
export function fillCross(cross, { bearings, directions }) {
  // Only hexagons have no neighbour to the north.
  const isHex = bearings[0] === null;
  cross.replaceChildren();
  cross.hidden = directions.length === 0;
  const hasDiagonals = directions.some((dir) => (bearings[dir] ?? 0) % 90 !== 0);
  const squareShape = hasDiagonals ? "square" : "cross";
  cross.dataset.shape = isHex ? "hex" : squareShape;
  for (const { dir, name, square, hex = square } of CROSS_BUTTONS) {
    if (!directions.includes(dir)) continue;
    const bearing = bearings[dir];
    const button = element("button");
    button.innerHTML = iconMarkup(bearing === null ? "stairs" : "arrow");
    button.ariaLabel = name;
    button.title = name;
    button.dataset.dir = String(dir);
    button.style.gridArea = `${isHex ? hex : square} / auto / span 2`;
    if (bearing !== null) button.style.setProperty("--bearing", `${bearing}deg`);
    cross.append(button);
  }
}
