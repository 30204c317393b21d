// The board that is drawn on. It turns the pointer and the keys into strokes, and shows one under way.
import { distance, least, minus, offBearing, pointIn } from "../../../src/present/render/html/player/geometry.js";
import type { Point } from "../../../src/present/render/html/player/types.js";
import type { Canvas, Side, Stroke } from "../engine/protocol.js";
import { part, svg } from "../page/dom.js";

/** A brush, by its number; or the tool for thin walls. */
export type Tool = number | "walls";

const SIDES: Record<string, [Side, bearing: number]> = { ArrowUp: ["N", 0], ArrowRight: ["E", 90], ArrowDown: ["S", 180], ArrowLeft: ["W", 270] };
/** As shares of a cell: how far from its middle a pointer is still on it, and a drag is on its edge but off its corners. */
const REACH = { cell: 0.75, edge: 0.3, corner: 0.3 };

/** A cell that draws nothing shows by its outline. On a larger board that would be too faint to repay its cost. */
const MOST_OUTLINED = 2500;

export class Easel {
  tool: Tool = 0;
  #canvas: Canvas | undefined;
  #svg: SVGSVGElement | undefined;
  /** What the stroke that is under way has touched, in order, and where it is now. */
  #stroke: { touched: Map<string, [cell: number, Side]>; at: Point } | undefined;
  #cursor = 0;

  constructor(
    private root: HTMLElement,
    private onStroke: (stroke: Stroke) => void,
    private speak: (text: string) => void,
  ) {
    root.onpointerdown = (event) => {
      if (!event.isPrimary || event.button !== 0) return this.#end(false);
      root.setPointerCapture(event.pointerId);
      this.#stroke = { touched: new Map(), at: pointIn(this.#svg, event) };
      this.#touch(this.#stroke.at, true);
    };
    root.onpointermove = (event) => event.isPrimary && this.#dragTo(pointIn(this.#svg, event));
    root.onpointerup = () => this.#end(true);
    root.onpointercancel = () => this.#end(false);
    root.onkeydown = (event) => this.#onKey(event);
  }

  /** `swatches` are by brush. */
  show(canvas: Canvas, swatches: string[]): void {
    const defined = swatches.map((swatch, number) => `<g id="swatch${number}">${swatch}</g>`).join("");
    const places = (canvas.cells.length > MOST_OUTLINED ? [] : canvas.cells).map((at) => (at ? `<use href="#place" x="${at[0]}" y="${at[1]}"/>` : "")).join("");
    const markup = `<defs>${defined}<path id="place" d="${canvas.outline}"/></defs><g class="places">${places}</g>${canvas.picture.markup}`;
    // The cells that a stroke has touched are numbered for the old size.
    if (String(canvas.size) !== String(this.#canvas?.size)) this.#stroke = undefined;
    this.#canvas = canvas;
    this.#svg = svg({ ...canvas.picture, markup: `${markup}<g class="wet"></g><use class="cursor" href="#place"/>` }, 14);
    this.root.replaceChildren(this.#svg);
    this.#putCursor(canvas.cells[this.#cursor] ? this.#cursor : canvas.cells.findIndex(Boolean));
  }

  #nearest(measure: (at: Point) => number): number | undefined {
    const cells = this.#canvas?.cells ?? [];
    return least([...cells.keys()], (cell) => (cells[cell] ? measure(cells[cell]) : Infinity));
  }

  /** A quick hand leaves gaps between events. */
  #dragTo(to: Point): void {
    if (!this.#stroke || !this.#canvas) return;
    const [from, [across, down]] = [this.#stroke.at, minus(to, this.#stroke.at)];
    const count = Math.ceil((4 * distance(from, to)) / this.#canvas.cell);
    for (let step = 1; step <= count; step++) this.#touch([from[0] + (across * step) / count, from[1] + (down * step) / count], false);
    this.#stroke.at = to;
  }

  #touch(point: Point, isPress: boolean): void {
    const width = this.#canvas?.cell ?? 0;
    const cell = this.#nearest((at) => (distance(at, point) < REACH.cell * width ? distance(at, point) : Infinity));
    const middle = cell === undefined ? null : this.#canvas?.cells[cell];
    if (cell === undefined || !middle || !this.#stroke) return;
    const [x, y] = minus(point, middle);
    const [along, out] = [x, y].map((part) => Math.abs(part) / width).sort((a, b) => a - b);
    const side: Side = Math.abs(x) > Math.abs(y) ? (x > 0 ? "E" : "W") : y > 0 ? "S" : "N";
    if (this.tool === "walls" && (isPress ? along > 1.5 * REACH.corner : out < REACH.edge || along > REACH.corner)) return;
    const key = this.tool === "walls" ? `${cell}${side}` : `${cell}`;
    // A single piece goes where the stroke ends, even if it has been there before.
    if (this.tool !== "walls" && this.#stroke.touched.delete(key)) return void this.#stroke.touched.set(key, [cell, side]);
    if (this.#stroke.touched.has(key)) return;
    this.#stroke.touched.set(key, [cell, side]);
    const [half, turn] = [width / 2, 90 * "NESW".indexOf(side)];
    const mark = this.tool === "walls" ? `<path d="M${-half} ${-half}h${width}" transform="rotate(${turn})"/>` : `<use href="#swatch${this.tool}"/>`;
    part(".wet", this.root).insertAdjacentHTML("beforeend", `<g transform="translate(${middle})">${mark}</g>`);
  }

  #end(isMade: boolean): void {
    const touched = [...(this.#stroke?.touched.values() ?? [])];
    this.#stroke = undefined;
    if (isMade && touched.length > 0) this.#make(touched);
    else this.#svg?.querySelector(".wet")?.replaceChildren();
  }

  #make(touched: [number, Side][]): void {
    const symbol = this.tool === "walls" ? undefined : this.#canvas?.brushes[this.tool].symbol;
    this.onStroke(symbol === undefined ? { walls: touched } : { paint: { cells: touched.map(([cell]) => cell), symbol } });
  }

  #putCursor(cell: number): void {
    const [x, y] = this.#canvas?.cells[(this.#cursor = cell)] ?? [0, 0];
    part(".cursor", this.root).setAttribute("transform", `translate(${x} ${y})`);
  }

  #onKey(event: KeyboardEvent): void {
    const [side, bearing] = SIDES[event.key] ?? [];
    const from = this.#canvas?.cells[this.#cursor];
    if (!from || !this.#canvas || event.ctrlKey || event.metaKey || event.altKey) return;
    if (side && event.shiftKey) this.onStroke({ walls: [[this.#cursor, side]] });
    else if (side) {
      const off = (at: Point): number => offBearing(minus(at, from), bearing);
      this.#putCursor(this.#nearest((at) => (at === from || off(at) > 40 ? Infinity : distance(at, from) * (1 + off(at) / 20))) ?? this.#cursor);
      const [, rows, cols] = this.#canvas.size;
      this.speak(`Row ${(Math.floor(this.#cursor / cols) % rows) + 1}, column ${(this.#cursor % cols) + 1}`);
    } else if ((event.key === " " || event.key === "Enter") && this.tool !== "walls") this.#make([[this.#cursor, "N"]]);
    else return;
    event.preventDefault();
  }
}
