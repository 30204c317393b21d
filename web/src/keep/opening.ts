// Files that are chosen or dropped: a `.maze` file opens, and any other is a collection of boards.
import { counted } from "../../../src/render/html/player/describe.js";
import type { Editor } from "../editor/editor.js";
import { Engine } from "../engine/engine.js";
import type { Project } from "../engine/protocol.js";
import type { Runtime } from "../engine/runtime.js";
import { Busy } from "../page/busy.js";
import { element, messageOf, part, withCode } from "../page/dom.js";
import { complain } from "../page/notice.js";
import type { Desk } from "./desk.js";

const PUZZLE_ENDING = /\.maze(\.txt)?$/i;

const isPuzzle = (file: File): boolean => PUZZLE_ENDING.test(file.name);

export class Opener {
  #engine: Engine;
  #busy = new Busy();
  #dialog = part<HTMLDialogElement>("#collection");

  constructor(
    runtime: Runtime,
    private desk: Desk,
    private editor: Editor,
  ) {
    this.#engine = new Engine(runtime);
    part(".summary", this.#dialog).before(this.#busy.element);
    const chooser = part<HTMLInputElement>("#chooser");
    part("#open").onclick = () => chooser.click();
    chooser.onchange = () => {
      part<HTMLDialogElement>("#puzzles").close();
      this.#open([...(chooser.files ?? [])]).catch(complain);
      chooser.value = "";
    };
    addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
    // Before the editor, which would paste the file.
    addEventListener("drop", (event) => this.#onDrop(event), true);
  }

  #onDrop(event: DragEvent): void {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    this.#open([...event.dataTransfer.files]).catch(complain);
  }

  async #open(files: File[]): Promise<void> {
    const most = await this.#engine.run("mostBytes");
    const bytesOf = async (file: File): Promise<Uint8Array> => {
      if (file.size > most) throw new Error(`${file.name} is too large: the playground opens files of up to ${most >> 20} MiB.`);
      return new Uint8Array(await file.arrayBuffer());
    };
    const puzzles: Project[] = [];
    for (const file of files.filter(isPuzzle)) {
      const name = file.name.replace(PUZZLE_ENDING, ".maze");
      puzzles.push({ name, text: await this.#engine.run("decode", file.name, await bytesOf(file)), files: {} });
    }
    // A file that another names is likely to be its rules, and the other is the one to look at.
    const isNamed = (name: string): number => Number(puzzles.some(({ text }) => text.includes(name)));
    if (puzzles.length > 0) this.desk.adopt(puzzles.toSorted((a, b) => isNamed(b.name) - isNamed(a.name)));
    for (const file of files.filter((file) => !isPuzzle(file))) await this.#offerLevels(file.name, await bytesOf(file));
  }

  /** Until the dialog is closed. */
  async #offerLevels(name: string, bytes: Uint8Array): Promise<void> {
    const width = part<HTMLInputElement>("input", this.#dialog);
    part("h2", this.#dialog).textContent = `Levels from ${name}`;
    width.value = "";
    width.oninput = () => void this.#read(name, bytes, width.validity.valid ? width.valueAsNumber || 0 : 0);
    this.#dialog.showModal();
    void this.#read(name, bytes, 0);
    await new Promise((resolve) => this.#dialog.addEventListener("close", resolve, { once: true }));
    this.#engine.stop();
  }

  async #read(name: string, bytes: Uint8Array, width: number): Promise<void> {
    const [summary, list, add] = [part(".summary", this.#dialog), part("ul", this.#dialog), part<HTMLButtonElement>(".primary", this.#dialog)];
    const { project } = this.desk;
    add.disabled = true;
    list.replaceChildren();
    try {
      const reading = this.#engine.run("collect", project, name, bytes, width);
      const { edit, count, problems } = await this.#busy.during(reading, "Reading", () => this.#engine.stop());
      const advice = count > 0 ? "" : " If it is a collection of boards, first open the puzzle or example that it is for.";
      summary.textContent = `${counted(count, "level")} can be read under the rules of ${project.name}.${advice}`;
      list.append(...problems.map((problem) => element("li", {}, ...withCode(problem))));
      add.disabled = count === 0;
      add.onclick = () => {
        this.#dialog.close();
        this.editor.apply(project.text, edit, "start");
      };
    } catch (error) {
      summary.textContent = messageOf(error);
    }
  }
}
