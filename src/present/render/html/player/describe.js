// The game in words, for the message line and for a screen reader.
import { isSame, plus } from "./geometry.js";
/** @import { Offer, Point, Position, Stage } from "./types.js" */

/** A larger board is described only where the cursor is. */
const MOST_DESCRIBED_CELLS = 900;

/** After a move, only so many pieces are told of, so that a screen reader keeps up with play. */
const MOST_DESCRIBED_PIECES = 4;

/** @type {(text: string) => string} */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * Such as "1 move" or "1,200 moves".
 * @type {(count: number, noun: string) => string}
 */
export function counted(count, noun) {
  const ending = count === 1 ? "" : "s";
  return `${count.toLocaleString("en")} ${noun}${ending}`;
}

/** @type {(stage: Stage, offer: Offer) => string} */
export function moveInWords(stage, { verb, piece, rest }) {
  const name = piece === null ? "" : stage.pieces[piece].name;
  return [verb, name, rest].filter(Boolean).join(" ");
}

/**
 * A move for a sentence. The board shows no coordinates, so "(1, 4)" is "row 1, column 4" there.
 * @type {(stage: Stage, offer: Offer) => string}
 */
export function moveInFull(stage, offer) {
  const rest = offer.rest
    .replaceAll(/\((\d+), (\d+), (\d+)\)/g, "floor $1, row $2, column $3")
    .replaceAll(/\((\d+), (\d+)\)/g, "row $1, column $2");
  return moveInWords(stage, { ...offer, rest });
}

/**
 * The cell whose middle a point is, if there is one. Its numbers start from 0.
 * @type {(stage: Stage, point: Point) => {floor: number, row: number, column: number} | undefined}
 */
function cellAt({ grid }, [x, y]) {
  if (!grid) return undefined;
  const [columns, rows] = grid.size;
  const [columnPitch, rowPitch] = grid.pitch;
  /** @type {(index: number, count: number) => boolean} */
  const isIndex = (index, count) => Number.isInteger(index) && index >= 0 && index < count;
  for (const [floor, [left, top]] of grid.floors.entries()) {
    const column = (x - left) / columnPitch;
    const row = (y - top) / rowPitch;
    if (isIndex(column, columns) && isIndex(row, rows)) return { floor, row, column };
  }
  return undefined;
}

/**
 * Such as "floor 2, row 1". A board with one floor does not name it.
 * @type {(stage: Stage, cell: {floor: number, row: number}) => string}
 */
function rowInWords({ grid }, { floor, row }) {
  const hasFloors = grid && grid.floors.length > 1;
  return hasFloors ? `floor ${floor + 1}, row ${row + 1}` : `row ${row + 1}`;
}

/**
 * Such as "floor 2, row 1, column 3". It is empty for a point off the board.
 * @type {(stage: Stage, point: Point) => string}
 */
export function whereIs(stage, point) {
  const cell = cellAt(stage, point);
  return cell ? `${rowInWords(stage, cell)}, column ${cell.column + 1}` : "";
}

/**
 * The pieces on a cell, and then all else that is there.
 * @type {(stage: Stage, position: Position, point: Point) => string}
 */
export function whatIsAt(stage, { tracks }, point) {
  const pieces = stage.pieces.filter(({ cells }, piece) => {
    // A piece's nose is told of by its own words.
    const bodies = tracks[piece].filter(
      ({ drawing, words }) => drawing !== null && !words.startsWith("facing "),
    );
    return bodies.some(({ at }) => cells.some((cell) => isSame(plus(at, cell), point)));
  });
  // The stamp of a bar lies half a cell below the point that stands for it.
  const isBar = stage.bars.some((bar) => isSame(bar, point));
  const anchor = isBar ? plus(point, [0, stage.cell / 2]) : point;
  const stamps = [...tracks, stage.fixed].flat().filter(({ at }) => isSame(at, anchor));

  const names = new Set([...pieces.map(({ name }) => name), ...stamps.map(({ words }) => words)]);
  return [...names].filter(Boolean).join(", ");
}

/**
 * What an offer takes hold of, such as "car B", "row 2" or "row 1, column 3".
 * @type {(stage: Stage, position: Position, offer: Offer) => string}
 */
export function gripInWords(stage, position, { piece, grip }) {
  if (piece !== null || !grip) return stage.pieces[piece ?? 0].name;
  // A line of cells is named by what its two ends have in common.
  const first = whereIs(stage, grip[0]).split(", ");
  const last = whereIs(stage, grip[grip.length - 1]).split(", ");
  const common = first.filter((part) => last.includes(part)).join(", ");
  if (common) return common;
  // Something off the board is named without the value that follows its colon.
  return whatIsAt(stage, position, grip[0]).replace(/:.*/, "");
}

/**
 * The values that have no place on the board.
 * @type {(stage: Stage, position: Position) => string[]}
 */
function valuesInWords(stage, { tracks }) {
  const offBoard = tracks.flat().filter(({ words, at }) => words && !cellAt(stage, at));
  return offBoard.map(({ words }) => words);
}

/**
 * What a move has led to: who is now where, and the values.
 * @type {(stage: Stage, before: Position, after: Position) => string}
 */
export function changesInWords(stage, before, after) {
  const changes = [];
  for (const [piece, { name }] of stage.pieces.entries()) {
    const [was] = before.tracks[piece];
    const [now] = after.tracks[piece];
    if (!now) {
      if (was) changes.push(`${name} is gone`);
    } else if (piece === stage.player) {
      changes.push(`${whereIs(stage, now.at)}: ${whatIsAt(stage, after, now.at)}`);
    } else if (!was || !isSame(was.at, now.at)) {
      changes.push(`${name} at ${whereIs(stage, now.at)}`);
    }
  }
  const sentences = [...changes.slice(0, MOST_DESCRIBED_PIECES), ...valuesInWords(stage, after)];
  return sentences.map(capitalised).join(". ");
}

/**
 * A line for each row, and for each value.
 * @type {(stage: Stage, position: Position, stops: Point[]) => string[]}
 */
export function boardInWords(stage, position, stops) {
  const rows =
    stops.length > MOST_DESCRIBED_CELLS
      ? ["The board is large: press C, and explore it with the arrow keys"]
      : rowsInWords(stage, position, stops);
  return [...rows, ...valuesInWords(stage, position)].map(capitalised);
}

/** @type {(stage: Stage, position: Position, stops: Point[]) => string[]} */
function rowsInWords(stage, position, stops) {
  const cells = stops.flatMap((at) => {
    const cell = cellAt(stage, at);
    return cell ? [{ ...cell, at }] : [];
  });
  cells.sort((a, b) => a.floor - b.floor || a.at[1] - b.at[1] || a.at[0] - b.at[0]);

  /** @type {Map<string, string[]>} */
  const rows = new Map();
  for (const cell of cells) {
    const row = rowInWords(stage, cell);
    const contents = rows.get(row) ?? [];
    contents.push(`${cell.column + 1}: ${whatIsAt(stage, position, cell.at)}`);
    rows.set(row, contents);
  }
  return [...rows].map(([row, contents]) => `${row}. ${contents.join("; ")}`);
}
