// Draws the level under the cursor. Each stroke, and each change of size, is an edit of the text.
import { redo, undo } from "@codemirror/commands";
import type { Editor, Holder } from "../editor/editor.js";
import { Engine } from "../engine/engine.js";
import type { Canvas, Stroke } from "../engine/protocol.js";
import type { Runtime } from "../engine/runtime.js";
import type { Subject } from "../engine/version.js";
import { Busy } from "../page/busy.js";
import { messageOf, part, withCode } from "../page/dom.js";
import { Easel } from "./easel.js";
import { Palette } from "./palette.js";
import type { Pane } from "./pane.js";

/** A field that is empty or negative counts as 0. */
function wholeNumberIn(field: HTMLInputElement): number {
  const number = Math.trunc(field.valueAsNumber) || 0;
  return Math.max(number, 0);
}

export class DrawPane implements Pane {
  #engine: Engine;
  #busy = new Busy();
  #root = part("#draw");
  #studio = part(".studio", this.#root);
  #easel: Easel;
  #palette: Palette;
  /** The fields for the numbers of floors, rows and columns. */
  #sizes = [...this.#root.querySelectorAll<HTMLInputElement>(".size input")];
  #level: Subject | undefined;
  #canvas: Canvas | undefined;
  /** The last canvas that was shown before a change of size. */
  #resized: Canvas | undefined;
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
    this.#easel = new Easel(
      part(".easel", this.#root),
      (stroke) => this.#enqueue(stroke),
      (text) => this.#say(text, "quiet"),
    );
    this.#palette = new Palette(part(".brushes", this.#root), (tool) => {
      this.#easel.tool = tool;
    });
    this.#watchSizes();
    this.#watchOtherSymbol();
    part("#undo").onclick = () => undo(editor.view);
    part("#redo").onclick = () => redo(editor.view);
    this.#root.onkeydown = (event) => this.#onKey(event);
  }

  #watchSizes(): void {
    for (const field of this.#sizes) {
      field.onchange = () => this.#resize();
      for (const button of field.parentElement?.querySelectorAll("button") ?? []) {
        button.onclick = () => {
          field.stepUp(Number(button.value));
          this.#resize();
        };
      }
    }
  }

  #resize(): void {
    const [floors, rows, columns] = this.#sizes.map(wholeNumberIn);
    this.#enqueue({ resize: [floors, rows, columns] });
  }

  #watchOtherSymbol(): void {
    const field = part<HTMLInputElement>("#other-symbol");
    field.onchange = () => {
      this.#palette.add(field.value.split(/\s/).filter(Boolean));
      field.value = "";
      if (this.#canvas) this.#present(this.#canvas);
    };
  }

  /** The keys for undo and redo work here as they do in the text. */
  #onKey(event: KeyboardEvent): void {
    const isCommand = event.ctrlKey || event.metaKey;
    if (!isCommand) return;
    const key = event.key.toLowerCase();
    if (key !== "z" && key !== "y") return;
    if (key === "y" || event.shiftKey) redo(this.editor.view);
    else undo(this.editor.view);
    event.preventDefault();
  }

  clear(): void {
    this.#engine.stop();
    this.#palette.clear();
    this.#level = undefined;
    this.#canvas = undefined;
    this.#studio.hidden = true;
  }

  show(level: Subject | undefined): void {
    const isSame =
      level && level.project === this.#level?.project && level.index === this.#level.index;
    if (isSame) return;
    this.#level = level;
    if (!this.#isLoading) void this.#load();
  }

  /** One level is loaded at a time. If another is wanted meanwhile, it follows. */
  async #load(): Promise<void> {
    const level = this.#level;
    this.#isLoading = true;
    try {
      if (!level) {
        throw new Error(
          "There is no level to draw on yet. Write `grid 5 x 5 of '.'` to begin one.",
        );
      }
      const drawing = this.#engine.call("canvas", level.project, level.index);
      const canvas = await this.#busy.during(drawing, "Drawing", () => this.#engine.stop());
      if (level === this.#level) this.#present(canvas);
      this.#say(level.head ? "" : this.#firstErrorInWords(), "bad");
    } catch (error) {
      this.#studio.hidden = true;
      this.#say(messageOf(error), "bad");
    }
    this.#isLoading = false;
    if (level !== this.#level) void this.#load();
  }

  #firstErrorInWords(): string {
    const error = this.editor.version?.outline.findings.find(({ isError }) => isError);
    return error ? `Error: ${error.message}.` : "";
  }

  #say(text: string, tone: "quiet" | "bad"): void {
    const status = part("#draw-status");
    status.className = tone;
    status.replaceChildren(...withCode(text));
  }

  #present(given: Canvas): void {
    this.#canvas = given;
    const canvas = { ...given, brushes: this.#palette.brushesFor(given) };
    const swatches = this.#palette.swatchesOf(canvas.brushes);
    this.#easel.show(canvas, swatches);
    this.#palette.show(canvas, swatches);
    for (const [axis, field] of this.#sizes.entries()) field.valueAsNumber = canvas.size[axis];
    // The first of the sizes is the number of floors.
    part(".size", this.#root).hidden = !canvas.hasFloors;
    this.#studio.hidden = false;
  }

  #enqueue(stroke: Stroke): void {
    const index = this.#level?.index ?? 0;
    const drawnOn = this.#canvas;
    this.#strokes = this.#strokes.then(() => this.#make(stroke, index, drawnOn));
  }

  /** Edits the text of the level with this index. */
  async #make(stroke: Stroke, index: number, drawnOn: Canvas | undefined): Promise<void> {
    const isResize = "resize" in stroke;
    // A stroke's cells are numbered for the size that was shown.
    if (!isResize && drawnOn === this.#resized) return;

    const { project } = this.holder;
    const hasChanged = (): boolean => project.text !== this.holder.project.text;
    try {
      const edit = await this.#engine.call("redraw", project, index, stroke);
      this.editor.apply(project.text, edit);
      if (isResize && hasChanged()) this.#resized = drawnOn;
    } catch (error) {
      this.#say(messageOf(error), "bad");
    }
    // With no change no new canvas will come, so the stroke's marks are wiped here.
    if (!hasChanged() && this.#canvas) this.#present(this.#canvas);
  }
}
