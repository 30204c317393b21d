// What the easel shows, as SVG: the level, what its lines say, and a stroke that is under way.
import type { Point } from "../../../../src/present/render/html/player/types.js";
import type { Brush, Canvas } from "../../engine/protocol.js";
import { arrowBetween, pictureOf } from "./icons.js";

export type Side = "N" | "E" | "S" | "W";

/** A cell, by its number, and the side of it that was nearest to the pointer. */
export interface Touch {
  cell: number;
  side: Side;
}

/**
 * A cell that draws nothing shows by its outline. On a board with more cells than this, that would
 * be too faint to repay its cost.
 */
const MOST_OUTLINED = 2500;

export const bearingOf = (side: Side): number => 90 * "NESW".indexOf(side);

/** The level's picture over its cells' outlines, and layers for marks, paint and the cursor. */
export function easelMarkup({ cells, outline, picture, drawn }: Canvas): string {
  const swatches = drawn.map(({ swatch }, number) => `<g id="swatch${number}">${swatch}</g>`);
  const outlined = cells.length > MOST_OUTLINED ? [] : cells;
  const places = outlined.map((at) => (at ? `<use href="#place" x="${at[0]}" y="${at[1]}"/>` : ""));
  return [
    `<defs><path id="place" d="${outline}"/></defs>`,
    `<g class="places">${places.join("")}</g>`,
    picture.markup,
    // These come after the picture, so that its own sprites are found first.
    `<defs>${swatches.join("")}<g id="in-hand"></g></defs>`,
    '<g class="marks"></g><g class="wet"></g><use class="cursor" href="#place"/>',
  ].join("");
}

/** What a brush's lines say of cells, where the picture does not show it. */
export function marksOf(brush: Brush, { cells }: Canvas): string {
  const icon = pictureOf(brush, brush.choices[0]);
  const marks = brush.marks.map(([cell, to]) => {
    const from = cells[cell];
    const target = cells[to ?? cell];
    if (!from || !target) return "";
    if (to !== null) return arrowBetween(from, target, brush.colour);
    return `<g transform="translate(${from}) scale(.8)">${icon}</g>`;
  });
  return marks.join("");
}

/** What a brush has touched so far. */
export function wetMarkup(
  touched: Touch[],
  { gesture, colour }: Brush,
  { cells, cell: width }: Canvas,
): string {
  const points = touched.map(({ cell }): Point => cells[cell] ?? [0, 0]);
  const placed = (href: string, [x, y]: Point): string => `<use href="${href}" x="${x}" y="${y}"/>`;
  let markup: string[];
  if (gesture === "cells") {
    markup = points.map((at) => placed("#in-hand", at));
  } else if (gesture === "edges") {
    const northWall = `M${-width / 2} ${-width / 2}h${width}`;
    markup = touched.map(
      ({ side }, index) =>
        `<path class="wall" d="${northWall}" transform="translate(${points[index]}) rotate(${bearingOf(side)})"/>`,
    );
  } else {
    const ends = gesture === "pair" ? [points[0], ...points.slice(1).slice(-1)] : points;
    markup = ends.slice(1).map((to, index) => arrowBetween(ends[index], to, colour));
    markup.push(`<g class="origin">${placed("#place", points[0])}</g>`);
  }
  return markup.join("");
}
