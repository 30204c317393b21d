// Pictures for the brushes that the engine has none for, and for what lines say of cells.
import type { Point } from "../../../../src/present/render/html/player/types.js";
import { distance, minus } from "../../../../src/present/render/html/player/geometry.js";
import type { Brush, BrushChoice } from "../../engine/protocol.js";

/** Each is a path in a cell that is centred on the origin. */
const ICONS: Record<Brush["kind"], string> = {
  symbol: "M-22-22h44v44h-44z",
  wall: "M-22 22V-22H22",
  gate: "M-22 22v-9m0-13v-9m0-13h9m13 0h9",
  start: "M-12-17L18 0-12 17z",
  place: "M-19 0a19 19 0 1 0 38 0a19 19 0 1 0-38 0",
  turns: "M-12 24V4Q-12-10 2-10H21M11-20l10 10-10 10",
  tag: "M-20-20H2L22 0 0 22-20 2zM-9-9h1",
  arrow: "M-17 17L17-17M-3-17H17V3",
  link: "M-24 18a6 6 0 1 0 12 0a6 6 0 1 0-12 0M-13 13L13-13M12-18a6 6 0 1 0 12 0a6 6 0 1 0-12 0",
};

/** How a choice looks, as SVG that is centred on the origin. */
export function pictureOf({ kind, colour }: Brush, { swatch }: BrushChoice): string {
  const style = colour ? ` style="stroke:${colour}"` : "";
  return swatch ?? `<path class="icon ${kind}" d="${ICONS[kind]}"${style}/>`;
}

/** An arrow stops so far short of the middles of its cells, so that it hides neither. */
const ARROW_GAP = 12;

export function arrowBetween(from: Point, to: Point, colour: string | null): string {
  const [across, down] = minus(to, from);
  const angle = (Math.atan2(down, across) * 180) / Math.PI;
  const line = `M${ARROW_GAP} 0H${distance(from, to) - ARROW_GAP}m-9-7l9 7-9 7`;
  const style = colour ? ` style="stroke:${colour}"` : "";
  return `<path class="icon pointer" d="${line}" transform="translate(${from}) rotate(${angle})"${style}/>`;
}
