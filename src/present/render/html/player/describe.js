// The game in words, for the message line and for a screen reader.
import { isSame, plus } from "./geometry.js";
/** @import { Offer, Point, Position, Stage } from "./types.js" */

/** A larger board is described only where the cursor is. */
const MOST_DESCRIBED_CELLS = 900;

/** @type {(text: string) => string} */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {Stage} stage @param {Offer} offer */
export function moveInWords(stage, { verb, piece, rest }) {
  return [verb, piece === null ? "" : stage.pieces[piece].name, rest].filter(Boolean).join(" ");
}

/** @param {Stage} stage @param {Point} point */
function cellAt({ grid }, [x, y]) {
  const cells = grid?.floors.map(([left, top], floor) => ({ floor, col: (x - left) / grid.pitch[0], row: (y - top) / grid.pitch[1] }));
  /** @type {(place: number, count: number) => boolean} */
  const isIn = (place, count) => Number.isInteger(place) && place >= 0 && place < count;
  return cells?.find(({ row, col }) => grid && isIn(col, grid.size[0]) && isIn(row, grid.size[1]));
}

/** "floor 2, row 1, column 3", or nothing off the board. @param {Stage} stage @param {Point} point */
export function whereIs(stage, point) {
  const cell = cellAt(stage, point);
  const floor = cell && (stage.grid?.floors.length ?? 0) > 1 ? `floor ${cell.floor + 1}, ` : "";
  return cell ? `${floor}row ${cell.row + 1}, column ${cell.col + 1}` : "";
}

/** The pieces on a cell, and then all else that is there. @param {Stage} stage @param {Position} position @param {Point} point */
export function whatIsAt(stage, { tracks }, point) {
  const pieces = stage.pieces.filter(({ cells }, piece) =>
    tracks[piece].some(({ at, drawing, words }) => drawing !== null && !words && cells.some((cell) => isSame(plus(at, cell), point))),
  );
  const isBar = stage.bars.some((bar) => isSame(bar, point));
  const here = [...tracks, stage.fixed].flat().filter(({ at }) => isSame(at, isBar ? plus(point, [0, stage.cell / 2]) : point));
  return [...new Set([...pieces.map(({ name }) => name), ...here.map(({ words }) => words)])].filter(Boolean).join(", ");
}

/** "car B", "row 2", "row 1, column 3". @param {Stage} stage @param {Position} position @param {Offer} offer */
export function gripInWords(stage, position, { piece, grip }) {
  if (piece !== null || !grip) return stage.pieces[piece ?? 0].name;
  const [first, last] = [grip[0], grip[grip.length - 1]].map((point) => whereIs(stage, point).split(", "));
  return first.filter((part) => last.includes(part)).join(", ") || whatIsAt(stage, position, grip[0]).replace(/:.*/, "");
}

/** The values that have no place on the board. @param {Stage} stage @param {Position} position */
function valuesInWords(stage, { tracks }) {
  return tracks.flat().filter(({ words, at }) => words && !cellAt(stage, at)).map(({ words }) => words);
}

/** What a move has led to: who is now where, and the values. @param {Stage} stage @param {Position} before @param {Position} after */
export function changesInWords(stage, before, after) {
  const moved = stage.pieces.flatMap(({ name }, piece) => {
    const [[was], [now]] = [before.tracks[piece], after.tracks[piece]];
    if (!now) return was ? [`${name} is gone`] : [];
    if (piece === stage.player) return [`${whereIs(stage, now.at)}: ${whatIsAt(stage, after, now.at)}`];
    return was && isSame(was.at, now.at) ? [] : [`${name} at ${whereIs(stage, now.at)}`];
  });
  return [...moved.slice(0, 4), ...valuesInWords(stage, after)].map(capitalised).join(". ");
}

/** A line for each row, and for each value. @param {Stage} stage @param {Position} position @param {Point[]} stops */
export function boardInWords(stage, position, stops) {
  const cells = stops.length > MOST_DESCRIBED_CELLS ? [] : stops.flatMap((at) => ({ at, cell: cellAt(stage, at) }));
  /** @type {Map<string, string[]>} */
  const rows = new Map();
  for (const { at, cell } of cells.sort((a, b) => (a.cell?.floor ?? 0) - (b.cell?.floor ?? 0) || a.at[1] - b.at[1] || a.at[0] - b.at[0])) {
    const row = whereIs(stage, at).replace(/, column.*/, "");
    if (cell) rows.set(row, [...(rows.get(row) ?? []), `${cell.col + 1}: ${whatIsAt(stage, position, at)}`]);
  }
  const tooLarge = stops.length > MOST_DESCRIBED_CELLS ? ["The board is large: press C, and explore it with the arrow keys"] : [];
  return [...[...rows].map(([row, parts]) => `${row}. ${parts.join("; ")}`), ...tooLarge, ...valuesInWords(stage, position)].map(capitalised);
}
