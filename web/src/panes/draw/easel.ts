// The board that is drawn on. It turns the pointer and keys into strokes, and shows one under way.
import {
  distance,
  least,
  minus,
  offBearing,
  pointIn,
} from "../../../../src/present/render/html/player/geometry.js";
import type { Point } from "../../../../src/present/render/html/player/types.js";
import type { Brush, Canvas } from "../../engine/protocol.js";
import { part, svg } from "../../page/dom.js";
import { type Side, type Touch, bearingOf, easelMarkup, marksOf, wetMarkup } from "./markup.js";
import type { Grip, Hand } from "./palette.js";

/** The cells that a tool has touched, in order. For thin walls, `sides` has a letter for each. */
export interface Stroke {
  hand: Hand;
  cells: number[];
  sides: string;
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
/** A path enters a cell only this far in, so that a shaky hand adds no turns to it. */
const PATH_REACH = 0.45;
/** A drag is on an edge only this far out, so that it leaves no wall in crossing a cell. */
const EDGE_REACH = 0.3;
/** Further along an edge than this is a corner, where it is unclear which wall is meant. */
const CORNER_REACH = { drag: 0.3, press: 0.45 };

/** So many cells make a stroke. Taps on fewer wait for more. */
const LEAST_CELLS: Record<Brush["gesture"], number> = { cells: 1, edges: 1, pair: 2, path: 3 };

/** A drag is looked at so many times in the width of a cell, so that it skips no cell or edge. */
const SAMPLES_A_CELL = 4;
/** An arrow key goes to a cell this many degrees off at most, as one of a hex board's is. */
const CURSOR_TOLERANCE = 40;
/** A cell that is this many degrees off counts as twice as far, so the cursor keeps to its line. */
const DEGREES_TO_DOUBLE = 20;
/** Room round the board, so that its outer walls can be drawn on from both sides. */
const MARGIN = 14;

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

export class Easel {
  #grip: Grip | undefined;
  #canvas: Canvas | undefined;
  #svg: SVGSVGElement | undefined;
  /** What the stroke that is under way has touched, in order. It may take several taps. */
  #touched: Touch[] = [];
  /** How many of those are from earlier taps. */
  #tapped = 0;
  /** Where the pointer is while it is down. */
  #pointer: Point | undefined;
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
    root.onpointerup = () => {
      if (this.#pointer) this.#finishStroke();
    };
    root.onpointercancel = () => this.dropStroke();
    root.onkeydown = (event) => this.#onKey(event);
  }

  show(canvas: Canvas): void {
    // The cells that a stroke has touched are numbered for the old size.
    if (String(canvas.size) !== String(this.#canvas?.size)) this.dropStroke();
    this.#canvas = canvas;
    this.#svg = svg({ ...canvas.picture, markup: easelMarkup(canvas) }, MARGIN);
    this.root.replaceChildren(this.#svg);
    const isCursorOnCell = Boolean(canvas.cells[this.#cursor]);
    this.#putCursor(isCursorOnCell ? this.#cursor : canvas.cells.findIndex(Boolean));
  }

  /** Takes up a tool, or the same one again for a new canvas. */
  take(grip: Grip | undefined): void {
    if (grip?.hand !== this.#grip?.hand) this.dropStroke();
    this.#grip = grip;
    const canvas = this.#canvas;
    if (!grip || !canvas) return;
    // The picture of a level with errors shows none of its lines.
    const marked = canvas.error ? canvas.brushes : [grip.brush];
    part(".marks", this.root).innerHTML = marked.map((brush) => marksOf(brush, canvas)).join("");
    part("#in-hand", this.root).innerHTML = grip.picture;
    this.#showWet();
  }

  dropStroke(): void {
    this.#touched = [];
    this.#tapped = 0;
    this.#pointer = undefined;
    this.#svg?.querySelector(".wet")?.replaceChildren();
  }

  /** The cell whose middle has the least measure, unless that is infinite. */
  #nearest(measure: (at: Point) => number): number | undefined {
    const cells = this.#canvas?.cells ?? [];
    return least([...cells.keys()], (cell) => (cells[cell] ? measure(cells[cell]) : Infinity));
  }

  #onPress(event: PointerEvent): void {
    // A second finger means a pinch, and another button a menu.
    if (!event.isPrimary || event.button !== 0) {
      this.dropStroke();
      return;
    }
    this.root.setPointerCapture(event.pointerId);
    this.#pointer = pointIn(this.#svg, event);
    this.#tapped = this.#touched.length;
    this.#touch(this.#pointer, "press");
    this.#showWet();
  }

  /** A quick hand leaves gaps between events, so all of the line between two is touched. */
  #dragTo(to: Point): void {
    if (!this.#pointer || !this.#canvas) return;
    const from = this.#pointer;
    const [across, down] = minus(to, from);
    const count = Math.ceil((SAMPLES_A_CELL * distance(from, to)) / this.#canvas.cell);
    for (let step = 1; step <= count; step++) {
      const x = from[0] + (across * step) / count;
      const y = from[1] + (down * step) / count;
      this.#touch([x, y], "drag");
    }
    this.#pointer = to;
    this.#showWet();
  }

  /** Adds the cell or the wall at a point to the stroke. */
  #touch(point: Point, how: "press" | "drag"): void {
    if (!this.#grip || !this.#canvas) return;
    const { gesture } = this.#grip.brush;
    const width = this.#canvas.cell;
    const reach = width * (gesture === "path" && how === "drag" ? PATH_REACH : CELL_REACH);
    const cell = this.#nearest((at) => {
      const far = distance(at, point);
      return far < reach ? far : Infinity;
    });
    const middle = this.#canvas.cells[cell ?? -1];
    if (cell === undefined || !middle) return;
    const offset = minus(point, middle);
    const side = sideOf(offset);
    if (gesture === "edges") {
      const isNew = !this.#touched.some((old) => old.cell === cell && old.side === side);
      if (isNew && meansWall(offset, width, how)) this.#touched.push({ cell, side });
    } else if (this.#touched.at(-1)?.cell !== cell) {
      // A drag is a stroke of its own, whatever was tapped before it.
      if (how === "drag" && this.#tapped > 0) {
        this.#touched = this.#touched.slice(-1);
        this.#tapped = 0;
      }
      this.#touched.push({ cell, side });
    }
  }

  /** Shows the stroke until the engine has drawn the level again. */
  #showWet(): void {
    if (!this.#grip || !this.#canvas || this.#touched.length === 0) return;
    part(".wet", this.root).innerHTML = wetMarkup(this.#touched, this.#grip.brush, this.#canvas);
  }

  /** Hands the stroke over, unless it is a tap that waits for more. Another there ends it. */
  #finishStroke(): void {
    this.#pointer = undefined;
    const touched = this.#touched;
    const added = touched.length - this.#tapped;
    if (!this.#grip || added === 0) {
      this.dropStroke();
      return;
    }
    if (added === 1 && touched.length < LEAST_CELLS[this.#grip.brush.gesture]) return;
    this.#touched = [];
    const sides = touched.map(({ side }) => side).join("");
    this.onStroke({ hand: this.#grip.hand, cells: touched.map(({ cell }) => cell), sides });
  }

  /** The keyboard draws walls with any tool in hand, and plain ones unless it is for walls. */
  #drawWall(side: Side): void {
    const plain = this.#canvas?.brushes.find(({ kind }) => kind === "wall")?.choices[0];
    const hand = this.#grip?.brush.gesture === "edges" ? this.#grip.hand : plain;
    if (hand) this.onStroke({ hand, cells: [this.#cursor], sides: side });
  }

  /** Does with the cursor's cell what a tap would. */
  #tapCursor(at: Point): void {
    this.#tapped = this.#touched.length;
    this.#touch(at, "press");
    this.#showWet();
    this.#finishStroke();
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
      this.#drawWall(side);
    } else if (side) {
      this.#moveCursor(this.#canvas, from, side);
    } else if (isConfirming && this.#grip?.brush.gesture !== "edges") {
      this.#tapCursor(from);
    } else if (event.key === "Escape") {
      this.dropStroke();
    } else {
      return;
    }
    event.preventDefault();
  }
}
