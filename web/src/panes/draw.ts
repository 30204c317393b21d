// Draws the level under the cursor: its brushes, its size, and the edits of the text that strokes come to.
import { redo, undo } from "@codemirror/commands";
import type { Editor, Holder } from "../editor/editor.js";
import { Engine } from "../engine/engine.js";
import type { Brush, Canvas, Stroke } from "../engine/protocol.js";
import type { Runtime } from "../engine/runtime.js";
import type { Subject } from "../engine/version.js";
import { Busy } from "../page/busy.js";
import { element, messageOf, part, svg, withCode } from "../page/dom.js";
import { Easel } from "./easel.js";
import type { Pane } from "./pane.js";

const SWATCH_BOUNDS: Canvas["picture"]["bounds"] = [[-32, -32], [64, 64]];

export class DrawPane implements Pane {
  #engine: Engine;
  #busy = new Busy();
  #root = part("#draw");
  #easel: Easel;
  #sizes = [...this.#root.querySelectorAll<HTMLInputElement>(".size input")];
  #level: Subject | undefined;
  #canvas: Canvas | undefined;
  /** The last one that was shown before a change of size. */
  #resized: Canvas | undefined;
  /** By symbol. While a level has errors, its symbols look as they last did. */
  #swatches = new Map<string, string>();
  /** Brushes that the user has typed. */
  #extras: string[] = [];
  /** The symbol in hand, or `null` for thin walls. */
  #chosen: string | null | undefined;
  /** Each stroke is made on the text that the one before it left. */
  #strokes = Promise.resolve();
  #isLoading = false;

  constructor(
    runtime: Runtime,
    private holder: Holder,
    private editor: Editor,
  ) {
    this.#engine = new Engine(runtime);
    this.#root.prepend(this.#busy.element);
    this.#easel = new Easel(part(".easel", this.#root), (stroke) => this.#make(stroke), (text) => this.#say(text, "quiet"));
    for (const input of this.#sizes) {
      const resize = (): void => this.#make({ resize: this.#sizes.map((own) => Math.max(Math.trunc(own.valueAsNumber) || 0, 0)) as Canvas["size"] });
      input.onchange = resize;
      for (const button of input.parentElement?.querySelectorAll("button") ?? []) {
        button.onclick = () => {
          input.stepUp(Number(button.value));
          resize();
        };
      }
    }
    const other = part<HTMLInputElement>("#other-symbol");
    other.onchange = () => {
      this.#extras.push(...other.value.split(/\s/).filter(Boolean));
      [this.#chosen, other.value] = [this.#extras.at(-1) ?? this.#chosen, ""];
      if (this.#canvas) this.#present(this.#canvas);
    };
    part("#undo").onclick = () => undo(editor.view);
    part("#redo").onclick = () => redo(editor.view);
    this.#root.onkeydown = (event) => {
      const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
      if (key !== "z" && key !== "y") return;
      (key === "y" || event.shiftKey ? redo : undo)(editor.view);
      event.preventDefault();
    };
  }

  clear(): void {
    this.#engine.stop();
    this.#swatches.clear();
    this.#level = this.#canvas = this.#chosen = undefined;
    this.#extras = [];
    part(".studio", this.#root).hidden = true;
  }

  show(level: Subject | undefined): void {
    if (level && level.project === this.#level?.project && level.index === this.#level.index) return;
    this.#level = level;
    if (!this.#isLoading) void this.#load();
  }

  async #load(): Promise<void> {
    const level = this.#level;
    this.#isLoading = true;
    try {
      if (!level) throw new Error("There is no level to draw on yet. Write `grid 5 x 5 of '.'` to begin one.");
      const canvas = await this.#busy.during(this.#engine.call("canvas", level.project, level.index), "Drawing", () => this.#engine.stop());
      const error = level.head ? undefined : this.editor.version?.outline.findings.find(({ isError }) => isError);
      if (level === this.#level) this.#present(canvas);
      this.#say(error ? `Error: ${error.message}.` : "", "bad");
    } catch (error) {
      part(".studio", this.#root).hidden = true;
      this.#say(messageOf(error), "bad");
    }
    this.#isLoading = false;
    if (level !== this.#level) void this.#load();
  }

  #say(text: string, tone: "quiet" | "bad"): void {
    Object.assign(part("#draw-status"), { className: tone }).replaceChildren(...withCode(text));
  }

  #present(given: Canvas): void {
    const extras = [...new Set(this.#extras)].filter((symbol) => !given.brushes.some((brush) => brush.symbol === symbol));
    const canvas = { ...given, brushes: [...given.brushes, ...extras.map((symbol) => ({ symbol, words: "new", swatch: null, plainSwatch: "" }))] };
    for (const { symbol, swatch } of canvas.brushes) if (swatch) this.#swatches.set(symbol, swatch);
    const swatches = canvas.brushes.map(({ symbol, plainSwatch }) => this.#swatches.get(symbol) ?? plainSwatch);
    this.#canvas = given;
    this.#easel.show(canvas, swatches);
    this.#listTools(canvas, swatches);
    this.#sizes.forEach((input, axis) => (input.valueAsNumber = canvas.size[axis]));
    part(".size", this.#root).hidden = !canvas.hasFloors;
    part(".studio", this.#root).hidden = false;
  }

  #listTools({ brushes, takesWalls }: Canvas, swatches: string[]): void {
    const tools: [string | null, string, (Node | string)[]][] = brushes.map(({ symbol, words }: Brush, number) => {
      return [symbol, swatches[number], [element("code", {}, symbol === " " ? "␣" : symbol), " ", words]];
    });
    if (takesWalls) tools.push([null, '<path class="thin-wall" d="M-22 22V-22H22"/>', ["thin wall"]]);
    if (!tools.some(([symbol]) => symbol === this.#chosen)) this.#chosen = (brushes.find(({ words }) => words === "wall") ?? brushes[0]).symbol;
    const list = part(".brushes", this.#root);
    const hadFocus = list.contains(document.activeElement);
    const labels = tools.map(([symbol, markup, words], number) => {
      const choose = (): void => void ([this.#chosen, this.#easel.tool] = [symbol, symbol === null ? "walls" : number]);
      if (symbol === this.#chosen) choose();
      const input = element("input", { type: "radio", name: "brush", checked: symbol === this.#chosen, onchange: choose });
      return element("label", {}, input, svg({ markup, bounds: SWATCH_BOUNDS }, 0), element("span", {}, ...words));
    });
    list.replaceChildren(...labels);
    if (hadFocus) part(":checked", list).focus();
  }

  #make(stroke: Stroke): void {
    const [index, drawnOn] = [this.#level?.index ?? 0, this.#canvas];
    this.#strokes = this.#strokes.then(async () => {
      const { project } = this.holder;
      try {
        // A stroke's cells are numbered for the size that was shown.
        if (drawnOn === this.#resized && !("resize" in stroke)) return;
        this.editor.apply(project.text, await this.#engine.call("redraw", project, index, stroke));
        if ("resize" in stroke && project.text !== this.holder.project.text) this.#resized = drawnOn;
      } catch (error) {
        this.#say(messageOf(error), "bad");
      }
      if (project.text === this.holder.project.text && this.#canvas) this.#present(this.#canvas);
    });
  }
}
