// The sprite editor. Each stroke is an edit of a `look` in the text, and so one step of undo.
import { redo, redoDepth, undo, undoDepth } from "@codemirror/commands";
import type { Editor, Holder } from "../../editor/editor.js";
import { Engine, wasStopped } from "../../engine/engine.js";
import type { Portrait } from "../../engine/protocol.js";
import type { Runtime } from "../../engine/runtime.js";
import { element, messageOf, part, withCode } from "../../page/dom.js";
import { complain } from "../../page/notice.js";
import { historyStepOf } from "../../page/undoing.js";
import { Pad } from "./pad.js";
import { Paintbox } from "./paintbox.js";
import { CLEAR, MOST_COLOURS, Pixmap } from "./pixmap.js";

const SIZES = [5, 8, 10, 12, 16, 24, 32];

/** Where a sprite is kept, or will be. */
function homeInWords({ rows, look, isUsed }: Portrait): string {
  if (rows.length === 0) return "It has no sprite yet. Your first stroke gives it one.";
  if (isUsed) return "This sprite comes through `use`. A stroke makes a copy for this puzzle.";
  return `Each stroke goes into \`look ${look}\`.`;
}

export class SpriteDialog {
  #engine: Engine;
  #dialog = part<HTMLDialogElement>("#sprite");
  #sitters = part<HTMLSelectElement>("[name=sitter]", this.#dialog);
  #sizes = part<HTMLSelectElement>("[name=size]", this.#dialog);
  #fill = part<HTMLInputElement>("[name=fill]", this.#dialog);
  #paintbox = new Paintbox(this.#dialog);
  #pad: Pad;
  #level = 0;
  #portraits: Portrait[] = [];
  #pixmap = new Pixmap(1, [CLEAR]);
  /** Whether the stroke that is under way has changed a pixel. */
  #isWet = false;
  /** Each edit is made on the text that the one before it left. */
  #edits = Promise.resolve();
  /** Undo goes no further back than to where the dialog was opened. */
  #depthAtOpening = 0;

  constructor(
    runtime: Runtime,
    private holder: Holder,
    private editor: Editor,
  ) {
    this.#engine = new Engine(runtime);
    this.#pad = new Pad(part(".pad", this.#dialog), {
      touch: (pixel) => this.#paint(pixel),
      lift: () => {
        if (this.#isWet) this.#write();
      },
    });
    this.#sitters.onchange = () => this.#enqueue(() => this.#reload());
    this.#sizes.onchange = () => {
      this.#pixmap = this.#pixmap.scaled(Number(this.#sizes.value));
      this.#showPixels();
      if (this.#portrait.rows.length > 0) this.#write();
    };
    this.#button("undo").onclick = () => this.#step("undo");
    this.#button("redo").onclick = () => this.#step("redo");
    this.#button("remove").onclick = () => this.#remove();
    this.#dialog.onkeydown = (event) => {
      const step = historyStepOf(event);
      if (step) this.#step(step);
    };
  }

  #button(action: string): HTMLElement {
    return part(`[data-action=${action}]`, this.#dialog);
  }

  get #portrait(): Portrait {
    return this.#portraits[Math.max(this.#sitters.selectedIndex, 0)];
  }

  /** `target` is a piece's name or a symbol. With any other, it opens on the first thing. */
  async open(target: string): Promise<void> {
    await this.#edits;
    this.#level = this.editor.level?.index ?? 0;
    this.#depthAtOpening = undoDepth(this.editor.view.state);
    try {
      await this.#list(target);
      this.#paintbox.chosen = this.#portrait.colours[0] ?? this.#paintbox.chosen;
      this.#showPortrait();
      this.#dialog.showModal();
    } catch (error) {
      complain(error);
    }
  }

  /** Asks what there is to draw, and chooses what a target means. */
  async #list(target: string): Promise<void> {
    const portraits = await this.#engine.call("portraits", this.holder.project, this.#level);
    if (portraits.length === 0) throw new Error("This level has no tile or piece to draw.");
    const names = portraits.map(({ words }) => words);
    const isSame = names.join("\n") === this.#portraits.map(({ words }) => words).join("\n");
    this.#portraits = portraits;
    if (isSame && target === this.#sitters.value) return;
    const asOption = ({ target, words }: Portrait): HTMLElement =>
      element("option", { value: target }, words);
    this.#sitters.replaceChildren(...portraits.map(asOption));
    const meant = portraits.findIndex(
      (each) => each.target === target || each.brushes.includes(target),
    );
    this.#sitters.selectedIndex = Math.max(meant, 0);
  }

  async #reload(): Promise<void> {
    await this.#list(this.#sitters.value);
    this.#showPortrait();
  }

  #showPortrait(): void {
    this.#pixmap = Pixmap.of(this.#portrait);
    this.#paintbox.offer(this.#portrait.colours);
    const { size } = this.#pixmap;
    const sizes = [...new Set([...SIZES, size])].sort((a, b) => a - b);
    const asOption = (each: number): HTMLElement =>
      element("option", { value: String(each), selected: each === size }, `${each} × ${each}`);
    this.#sizes.replaceChildren(...sizes.map(asOption));
    this.#showPixels();
    this.#showStanding();
  }

  #showPixels(): void {
    this.#pad.resize(this.#pixmap.size);
    for (const canvas of this.#dialog.querySelectorAll("canvas")) this.#pixmap.drawOn(canvas);
  }

  /** Says where the sprite is kept, and which buttons are of use. */
  #showStanding(): void {
    const { rows, isUsed } = this.#portrait;
    this.#say(homeInWords(this.#portrait), "quiet");
    this.#button("remove").hidden = rows.length === 0 || isUsed;
    this.#button("undo").ariaDisabled = String(!this.#canUndo);
    this.#button("redo").ariaDisabled = String(redoDepth(this.editor.view.state) === 0);
  }

  get #canUndo(): boolean {
    return undoDepth(this.editor.view.state) > this.#depthAtOpening;
  }

  #say(text: string, tone: "quiet" | "bad"): void {
    const status = part("[role=status]", this.#dialog);
    status.className = tone;
    status.replaceChildren(...withCode(text));
  }

  #paint(pixel: number): void {
    const colour = this.#paintbox.chosen;
    const { size, pixels } = this.#pixmap;
    if (pixels[pixel] === colour) return;
    const painted = new Pixmap(size, [...pixels]);
    if (this.#fill.checked) painted.fill(pixel, colour);
    else painted.pixels[pixel] = colour;
    if (painted.colours.size > MOST_COLOURS) {
      this.#say(`A sprite may have ${MOST_COLOURS} colours. Paint one of them over first.`, "bad");
      return;
    }
    this.#pixmap = painted;
    this.#isWet = true;
    this.#showPixels();
  }

  /** After a failure the pixels go back to what the text has. */
  #enqueue(work: () => Promise<void>): void {
    this.#edits = this.#edits.then(work).catch((error) => {
      this.#showPortrait();
      if (!wasStopped(error)) this.#say(messageOf(error), "bad");
    });
  }

  #write(): void {
    this.#isWet = false;
    const { target } = this.#portrait;
    const used = this.#pixmap.colours;
    const colours = this.#paintbox.colours.filter((colour) => used.has(colour));
    const rows = this.#pixmap.rowsIn(colours);
    // Even a sprite that is all clear must name a colour.
    if (colours.length === 0) colours.push(this.#paintbox.colours[0]);
    this.#enqueue(async () => {
      await this.#edit(target, colours, rows);
      // The pixels are left alone, since the next stroke may have begun.
      await this.#list(this.#sitters.value);
      this.#showStanding();
    });
  }

  #remove(): void {
    const { target } = this.#portrait;
    this.#enqueue(async () => {
      await this.#edit(target, [], []);
      await this.#reload();
    });
  }

  async #edit(target: string, colours: string[], rows: string[]): Promise<void> {
    const { project } = this.holder;
    const level = this.#level;
    const edit = await this.#engine.call(
      "resprite",
      project,
      level,
      target,
      colours.join(" "),
      rows.join(" "),
    );
    if (!this.editor.apply(project.text, edit)) throw new Error("The text has changed meanwhile.");
  }

  #step(step: "undo" | "redo"): void {
    this.#enqueue(async () => {
      if (step === "redo") redo(this.editor.view);
      else if (this.#canUndo) undo(this.editor.view);
      await this.#reload();
    });
  }
}
