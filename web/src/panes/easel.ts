// The board that is drawn on. It turns the pointer and keys into strokes, and shows one under way.
import {
  distance,
  least,
  minus,
  offBearing,
  pointIn,
} from "../../../src/present/render/html/player/geometry.js";
import type { Point } from "../../../src/present/render/html/player/types.js";
import type { Canvas, Side, Stroke } from "../engine/protocol.js";
import { part, svg } from "../page/dom.js";

/** A brush, by its number; or a tool for thin walls, with the mark of an `edge` or with none. */
export type Tool = number | { mark: string | null };

/** A cell, by its number, and the side of it that was nearest to the pointer. */
interface Touch {
  cell: number;
  side: Side;
}

const KEY_SIDES: Record<string, Side | undefined> = {
  ArrowUp: "N",
  ArrowRight: "E",
  ArrowDown: "S",
  ArrowLeft: "W",
};

// These are distances from a cell's middle, as shares of its width.
/** A pointer is on a cell up to here, which takes in its corners. */
const CELL_REACH = 0.75;
/** A drag is on an edge only this far out, so that it leaves no wall in crossing a cell. */
const EDGE_REACH = 0.3;
/** Further along an edge than this is a corner, where it is unclear which wall is meant. */
const CORNER_REACH = { drag: 0.3, press: 0.45 };

/** A drag is looked at so many times in the width of a cell, so that it skips no cell or edge. */
const SAMPLES_A_CELL = 4;
/** An arrow key goes to a cell this many degrees off at most, as one of a hex board's is. */
const CURSOR_TOLERANCE = 40;
/** A cell that is this many degrees off counts as twice as far, so the cursor keeps to its line. */
const DEGREES_TO_DOUBLE = 20;
/** Room round the board, so that its outer walls can be drawn on from both sides. */
const MARGIN = 14;

/**
 * A cell that draws nothing shows by its outline. On a board with more cells than this, that would
 * be too faint to repay its cost.
 */
const MOST_OUTLINED = 2500;

const bearingOf = (side: Side): number => 90 * "NESW".indexOf(side);

/** The side of a cell that is nearest to a point, which is given from the cell's middle. */
function sideOf([x, y]: Point): Side {
  if (Math.abs(x) > Math.abs(y)) return x > 0 ? "E" : "W";
  return y > 0 ? "S" : "N";
}

/** Whether a point, given from its cell's middle, means the nearest wall. */
function meansWall([x, y]: Point, width: number, how: "press" | "drag"): boolean {
  const along = Math.min(Math.abs(x), Math.abs(y)) / width;
  const out = Math.max(Math.abs(x), Math.abs(y)) / width;
  if (along > CORNER_REACH[how]) return false;
  return how === "press" || out >= EDGE_REACH;
}

/** The level's picture over its cells' outlines, with a layer for wet paint and the cursor. */
function easelMarkup({ cells, outline, picture }: Canvas, swatches: string[]): string {
  const brushes = swatches.map((swatch, number) => `<g id="swatch${number}">${swatch}</g>`);
  const outlined = cells.length > MOST_OUTLINED ? [] : cells;
  const places = outlined.map((at) => (at ? `<use href="#place" x="${at[0]}" y="${at[1]}"/>` : ""));
  return [
    `<defs>${brushes.join("")}<path id="place" d="${outline}"/></defs>`,
    `<g class="places">${places.join("")}</g>`,
    picture.markup,
    '<g class="wet"></g><use class="cursor" href="#place"/>',
  ].join("");
}

export class Easel {
  tool: Tool = 0;
  #canvas: Canvas | undefined;
  #svg: SVGSVGElement | undefined;
  /** What the stroke that is under way has touched, in order, and where it is now. */
  #stroke: { touched: Map<string, Touch>; at: Point } | undefined;
  /** The cell that the keyboard draws on. */
  #cursor = 0;

  constructor(
    private root: HTMLElement,
    private onStroke: (stroke: Stroke) => void,
    private speak: (text: string) => void,
  ) {
    root.onpointerdown = (event) => this.#onPress(event);
    root.onpointermove = (event) => {
      if (event.isPrimary) this.#dragTo(pointIn(this.#svg, event));
    };
    root.onpointerup = () => this.#finishStroke();
    root.onpointercancel = () => this.#dropStroke();
    root.onkeydown = (event) => this.#onKey(event);
  }

  /** `swatches` are by brush. */
  show(canvas: Canvas, swatches: string[]): void {
    // The cells that a stroke has touched are numbered for the old size.
    if (String(canvas.size) !== String(this.#canvas?.size)) this.#stroke = undefined;
    this.#canvas = canvas;
    this.#svg = svg({ ...canvas.picture, markup: easelMarkup(canvas, swatches) }, MARGIN);
    this.root.replaceChildren(this.#svg);
    const isCursorOnCell = Boolean(canvas.cells[this.#cursor]);
    this.#putCursor(isCursorOnCell ? this.#cursor : canvas.cells.findIndex(Boolean));
  }

  /** The cell whose middle has the least measure, unless that is infinite. */
  #nearest(measure: (at: Point) => number): number | undefined {
    const cells = this.#canvas?.cells ?? [];
    return least([...cells.keys()], (cell) => (cells[cell] ? measure(cells[cell]) : Infinity));
  }

  #onPress(event: PointerEvent): void {
    // A second finger means a pinch, and another button a menu.
    if (!event.isPrimary || event.button !== 0) {
      this.#dropStroke();
      return;
    }
    this.root.setPointerCapture(event.pointerId);
    const at = pointIn(this.#svg, event);
    this.#stroke = { touched: new Map(), at };
    this.#touch(at, "press");
  }

  /** A quick hand leaves gaps between events, so all of the line between two is touched. */
  #dragTo(to: Point): void {
    if (!this.#stroke || !this.#canvas) return;
    const from = this.#stroke.at;
    const [across, down] = minus(to, from);
    const count = Math.ceil((SAMPLES_A_CELL * distance(from, to)) / this.#canvas.cell);
    for (let step = 1; step <= count; step++) {
      const x = from[0] + (across * step) / count;
      const y = from[1] + (down * step) / count;
      this.#touch([x, y], "drag");
    }
    this.#stroke.at = to;
  }

  /** Adds the cell or the wall at a point to the stroke, and marks it. */
  #touch(point: Point, how: "press" | "drag"): void {
    if (!this.#stroke || !this.#canvas) return;
    const { touched } = this.#stroke;
    const width = this.#canvas.cell;
    const cell = this.#nearest((at) => {
      const far = distance(at, point);
      return far < CELL_REACH * width ? far : Infinity;
    });
    if (cell === undefined) return;
    const middle = this.#canvas.cells[cell];
    if (!middle) return;
    const offset = minus(point, middle);
    const side = sideOf(offset);

    if (typeof this.tool !== "number") {
      const key = `${cell}${side}`;
      if (touched.has(key) || !meansWall(offset, width, how)) return;
      touched.set(key, { cell, side });
      const northWall = `M${-width / 2} ${-width / 2}h${width}`;
      this.#markWet(middle, `<path d="${northWall}" transform="rotate(${bearingOf(side)})"/>`);
    } else {
      // A single piece goes where the stroke ends, so a cell that is touched again goes last.
      const wasTouched = touched.delete(String(cell));
      touched.set(String(cell), { cell, side });
      if (!wasTouched) this.#markWet(middle, `<use href="#swatch${this.tool}"/>`);
    }
  }

  /** Shows a part of the stroke until the engine has drawn the level again. */
  #markWet(middle: Point, markup: string): void {
    const placed = `<g transform="translate(${middle})">${markup}</g>`;
    part(".wet", this.root).insertAdjacentHTML("beforeend", placed);
  }

  #finishStroke(): void {
    const touched = [...(this.#stroke?.touched.values() ?? [])];
    if (touched.length === 0) {
      this.#dropStroke();
      return;
    }
    this.#stroke = undefined;
    if (typeof this.tool !== "number") {
      this.#drawWalls(touched.map(({ cell, side }) => [cell, side]));
    } else {
      this.#paint(
        touched.map(({ cell }) => cell),
        this.tool,
      );
    }
  }

  #dropStroke(): void {
    this.#stroke = undefined;
    this.#svg?.querySelector(".wet")?.replaceChildren();
  }

  #paint(cells: number[], brush: number): void {
    if (!this.#canvas) return;
    const { symbol } = this.#canvas.brushes[brush];
    this.onStroke({ paint: { cells, symbol } });
  }

  /** The keyboard draws walls with any tool in hand, and plain ones with a brush. */
  #drawWalls(edges: [number, Side][]): void {
    const mark = typeof this.tool === "number" ? null : this.tool.mark;
    this.onStroke(mark === null ? { walls: edges } : { gates: { edges, mark } });
  }

  #putCursor(cell: number): void {
    this.#cursor = cell;
    const [x, y] = this.#canvas?.cells[cell] ?? [0, 0];
    part(".cursor", this.root).setAttribute("transform", `translate(${x} ${y})`);
  }

  #moveCursor(canvas: Canvas, from: Point, side: Side): void {
    const next = this.#nearest((at) => {
      const off = offBearing(minus(at, from), bearingOf(side));
      if (at === from || off > CURSOR_TOLERANCE) return Infinity;
      return distance(at, from) * (1 + off / DEGREES_TO_DOUBLE);
    });
    this.#putCursor(next ?? this.#cursor);

    const [, rows, columns] = canvas.size;
    const row = Math.floor(this.#cursor / columns) % rows;
    const column = this.#cursor % columns;
    this.speak(`Row ${row + 1}, column ${column + 1}`);
  }

  /** An arrow moves the cursor, or with Shift draws a wall. Space and Enter paint. */
  #onKey(event: KeyboardEvent): void {
    const from = this.#canvas?.cells[this.#cursor];
    if (!from || !this.#canvas || event.ctrlKey || event.metaKey || event.altKey) return;
    const side = KEY_SIDES[event.key];
    const isConfirming = event.key === " " || event.key === "Enter";
    if (side && event.shiftKey) {
      this.#drawWalls([[this.#cursor, side]]);
    } else if (side) {
      this.#moveCursor(this.#canvas, from, side);
    } else if (isConfirming && typeof this.tool === "number") {
      this.#paint([this.#cursor], this.tool);
    } else {
      return;
    }
    event.preventDefault();
  }
}
