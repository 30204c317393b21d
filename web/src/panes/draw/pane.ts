// Draws the level under the cursor. Each stroke, and each change of size, is an edit of the text.
import { redo, undo } from "@codemirror/commands";
import type { Editor, Holder } from "../../editor/editor.js";
import { Engine } from "../../engine/engine.js";
import type { Canvas, Project, StrokeOutcome } from "../../engine/protocol.js";
import type { Runtime } from "../../engine/runtime.js";
import type { Subject } from "../../engine/version.js";
import { Busy } from "../../page/busy.js";
import { messageOf, part, withCode } from "../../page/dom.js";
import { historyStepOf } from "../../page/undoing.js";
import type { Pane } from "../pane.js";
import { Easel, type Stroke } from "./easel.js";
import { Palette } from "./palette.js";
import { Steppers } from "./steppers.js";
import { Swatches } from "./swatches.js";

/** Asks the engine for a change of a level, or of the picture of its goal. */
type Change = (project: Project, level: number, isGoal: boolean) => Promise<StrokeOutcome>;

export class DrawPane implements Pane {
  /** The user wants to draw the look of this symbol or piece. It is empty if neither is in hand. */
  onSprite: (thing: string) => void = () => {};
  #engine: Engine;
  #busy = new Busy();
  #root = part("#draw");
  #easel: Easel;
  #palette: Palette;
  #steppers: Steppers;
  #swatches = new Swatches();
  #goalSwitch = part<HTMLInputElement>('.layers [value="goal"]', this.#root);
  #level: Subject | undefined;
  #canvas: Canvas | undefined;
  /** The last canvas that was shown before a change of size. */
  #resized: Canvas | undefined;
  /** Each change is made on the text that the one before it left. */
  #changes = Promise.resolve();
  #waitingChanges = 0;
  /** What the last change has to say, and of which text. */
  #note = { words: "", text: "" };
  /** The level that a change was made to, if it has moved the text of others round the cursor. */
  #displaced: number | undefined;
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
      (stroke) => this.#draw(stroke),
      (text) => this.#say(text, "quiet"),
    );
    this.#palette = new Palette(this.#root, (grip) => {
      this.#easel.take(grip);
      part(".hint", this.#root).textContent = grip?.brush.hint ?? "";
    });
    this.#steppers = new Steppers(
      part(".steppers", this.#root),
      (size) => this.#resize(size),
      (name, values) => this.#setNumber(name, values),
    );
    this.#watchOtherSymbol();
    part(".layers", this.#root).onchange = () => this.#reload();
    part("#edit-sprite").onclick = () => this.onSprite(this.#palette.thing);
    part("#undo").onclick = () => undo(editor.view);
    part("#redo").onclick = () => redo(editor.view);
    this.#root.onkeydown = (event) => this.#onKey(event);
  }

  #watchOtherSymbol(): void {
    const field = part<HTMLInputElement>("#other-symbol");
    field.onchange = () => {
      this.#palette.add(field.value.split(/\s/).filter(Boolean));
      field.value = "";
      if (this.#canvas) this.#palette.show(this.#canvas);
    };
  }

  #onKey(event: KeyboardEvent): void {
    const step = historyStepOf(event);
    if (step) ({ undo, redo })[step](this.editor.view);
  }

  clear(): void {
    this.#engine.stop();
    this.#palette.clear();
    this.#swatches.clear();
    this.#level = undefined;
    this.#canvas = undefined;
    this.#displaced = undefined;
    this.#root.classList.add("empty");
    this.#say("", "quiet");
  }

  show(level: Subject | undefined): void {
    const isSameLevel = level?.index === this.#level?.index;
    if (level && isSameLevel && level.project === this.#level?.project) return;
    if (level?.project.text === this.holder.project.text && this.#returnToLevel(level)) return;
    if (!isSameLevel) {
      part<HTMLInputElement>('.layers [value="start"]', this.#root).checked = true;
      this.#easel.dropStroke();
      this.#note.words = "";
      this.#say("", "quiet");
    }
    this.#level = level;
    this.#reload();
  }

  /** Puts the cursor back in the level that was drawn on, and tells whether it had left it. */
  #returnToLevel(shown: Subject): boolean {
    const wanted = this.editor.version?.levels[this.#displaced ?? shown.index];
    this.#displaced = undefined;
    if (!wanted || wanted.index === shown.index) return false;
    this.editor.reveal(wanted.whole);
    return true;
  }

  #reload(): void {
    if (!this.#isLoading) void this.#load();
  }

  /** One level is loaded at a time. If another is wanted meanwhile, it follows. */
  async #load(): Promise<void> {
    const level = this.#level;
    const wantsGoal = this.#goalSwitch.checked;
    const isWanted = (): boolean => level === this.#level && wantsGoal === this.#goalSwitch.checked;
    this.#isLoading = true;
    try {
      if (!level) {
        throw new Error("There is no level to draw on yet. Add one under Levels.");
      }
      const drawing = this.#engine.call("canvas", level.project, level.index, wantsGoal);
      const canvas = await this.#busy.during(drawing, "Drawing", () => this.#engine.stop());
      if (isWanted()) {
        this.#swatches.mend(canvas);
        this.#present(canvas);
        const note = this.#note.text === level.project.text ? this.#note.words : "";
        if (canvas.error) this.#say(`Error: ${canvas.error}.`, "bad");
        else this.#say(note, "quiet");
      }
    } catch (error) {
      if (isWanted()) {
        this.#root.classList.add("empty");
        this.#say(messageOf(error), "bad");
      }
    }
    this.#isLoading = false;
    if (!isWanted()) void this.#load();
  }

  #say(text: string, tone: "quiet" | "bad"): void {
    const status = part("#draw-status");
    status.className = tone;
    status.replaceChildren(...withCode(text));
  }

  #present(canvas: Canvas): void {
    this.#canvas = canvas;
    this.#easel.show(canvas);
    this.#palette.show(canvas);
    const isOfLatestText = this.#level?.project.text === this.holder.project.text;
    this.#steppers.show(canvas, isOfLatestText && this.#waitingChanges === 0);
    part(".layers", this.#root).hidden = !canvas.hasGoal;
    this.#root.classList.toggle("boardless", canvas.cells.length === 0);
    this.#root.classList.remove("empty");
  }

  #draw({ hand, cells, sides }: Stroke): void {
    this.#enqueue("stroke", async (...target) => {
      const touched = Uint32Array.from(cells);
      const outcome = await this.#engine.call("stroke", ...target, hand.key, touched, sides);
      hand.key = outcome.nextTool ?? hand.key;
      return outcome;
    });
  }

  #resize([floors, rows, columns]: number[]): void {
    this.#enqueue("size", (...target) =>
      this.#engine.call("resize", ...target, floors, rows, columns),
    );
  }

  #setNumber(name: string, values: number[]): void {
    this.#enqueue("number", (project, level) =>
      this.#engine.call("setNumber", project, level, name, Int32Array.from(values)),
    );
  }

  #enqueue(kind: "stroke" | "size" | "number", change: Change): void {
    const level = this.#level;
    const drawnOn = this.#canvas;
    if (!level || !drawnOn) return;
    this.#waitingChanges++;
    this.#changes = this.#changes.then(async () => {
      // A stroke's cells are numbered for the size that was shown.
      const isOutdated = kind === "stroke" && drawnOn === this.#resized;
      const hasChanged = !isOutdated && (await this.#make(change, level, drawnOn.isGoal));
      this.#waitingChanges--;
      if (hasChanged && kind === "size") this.#resized = drawnOn;
      // With no change no new canvas will come, so the stroke's marks are wiped here.
      if (!hasChanged && this.#canvas) this.#present(this.#canvas);
    });
  }

  /** Edits the text of a level, and tells whether that has changed it. */
  async #make(change: Change, level: Subject, isGoal: boolean): Promise<boolean> {
    const { project } = this.holder;
    try {
      const { edit, note } = await change(project, level.index, isGoal);
      if (edit.from === edit.to && edit.insert === "") return false;
      if (!this.editor.apply(project.text, edit)) return false;
      this.#note = { words: note, text: this.holder.project.text };
      if (edit.from < level.whole.from) this.#displaced = level.index;
      return true;
    } catch (error) {
      this.#say(messageOf(error), "bad");
      return false;
    }
  }
}
