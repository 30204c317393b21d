// Files that are chosen or dropped: a `.maze` file opens, so do those in a zip, and any other is a collection of boards.
import { counted } from "../../../src/present/render/html/player/describe.js";
import type { Editor } from "../editor/editor.js";
import { Engine } from "../engine/engine.js";
import type { Runtime } from "../engine/runtime.js";
import { Busy } from "../page/busy.js";
import { element, messageOf, part, withCode } from "../page/dom.js";
import { complain, notifyAlso } from "../page/notice.js";
import type { Adopter, Arrival } from "./adopting.js";
import { filesIn, type Packed } from "./archive.js";
import type { Desk } from "./desk.js";
import { listInWords } from "./wording.js";

const PUZZLE_ENDING = /\.maze(\.txt)?$/i;

/** A zip may hold so many times as much as one file. That is more than a browser keeps. */
const FILES_TO_A_ZIP = 4;

const isPuzzle = ({ name }: { name: string }): boolean => PUZZLE_ENDING.test(name);
const isZip = ({ name }: File): boolean => /\.zip$/i.test(name);

function checkSize(name: string, size: number, most: number): void {
  if (size > most) throw new Error(`${name} is too large: the playground opens files of up to ${most >> 20} MiB.`);
}

async function bytesOf(file: File, most: number): Promise<Uint8Array> {
  checkSize(file.name, file.size, most);
  return new Uint8Array(await file.arrayBuffer());
}

async function unzipped(file: File, most: number): Promise<Packed[]> {
  const bytes = await bytesOf(file, FILES_TO_A_ZIP * most);
  try {
    return filesIn(bytes, FILES_TO_A_ZIP * most);
  } catch (error) {
    throw new Error(`${file.name} cannot be opened: ${messageOf(error)}.`);
  }
}

export class Opener {
  #engine: Engine;
  #busy = new Busy();
  #dialog = part<HTMLDialogElement>("#collection");
  /** Each batch of files waits until the questions about the one before it are answered. */
  #batches = Promise.resolve();

  constructor(
    runtime: Runtime,
    private desk: Desk,
    private editor: Editor,
    private adopter: Adopter,
  ) {
    this.#engine = new Engine(runtime);
    part(".summary", this.#dialog).before(this.#busy.element);
    const chooser = part<HTMLInputElement>("#chooser");
    part("#open").onclick = () => chooser.click();
    chooser.onchange = () => {
      part<HTMLDialogElement>("#puzzles").close();
      this.#enqueue([...(chooser.files ?? [])]);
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
    this.#enqueue([...event.dataTransfer.files]);
  }

  #enqueue(files: File[]): void {
    this.#batches = this.#batches.then(() => this.#open(files)).catch(complain);
  }

  async #open(files: File[]): Promise<void> {
    const most = await this.#engine.run("mostBytes");
    const arrivals: Arrival[] = [];
    const passedOver: string[] = [];
    for (const file of files.filter(isPuzzle)) {
      const arrival = await this.#decode({ name: file.name, bytes: await bytesOf(file, most), copies: new Map() }, most);
      arrivals.push({ ...arrival, modified: file.lastModified });
    }
    for (const file of files.filter(isZip)) {
      for (const packed of await unzipped(file, most)) {
        if (isPuzzle(packed)) arrivals.push(await this.#decode(packed, most));
        else passedOver.push(packed.name);
      }
    }
    this.#engine.stop();

    // A file that another names is likely to be its rules, and the other is the one to look at.
    const isNamed = (name: string): number => Number(arrivals.some(({ text }) => text.includes(name)));
    await this.adopter.adopt(arrivals.toSorted((a, b) => isNamed(b.name) - isNamed(a.name)));
    if (passedOver.length > 0) notifyAlso(`Only the .maze files of a zip are opened, and not ${listInWords(passedOver)}.`);

    for (const file of files.filter((file) => !isPuzzle(file) && !isZip(file))) {
      await this.#offerLevels(file.name, await bytesOf(file, most));
    }
  }

  async #decode({ name, bytes, copies }: Packed, most: number): Promise<Arrival> {
    checkSize(name, bytes.length, most);
    const text = await this.#engine.call("decode", name, bytes);
    const files: [string, string][] = [];
    for (const [copy, copyBytes] of copies) files.push([copy, await this.#engine.call("decode", copy, copyBytes)]);
    return { name: name.replace(PUZZLE_ENDING, ".maze"), text, files: Object.fromEntries(files), isSaved: true };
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
        // If another tab has changed the text meanwhile, the boards are read again under the new one.
        if (this.editor.apply(project.text, edit, "start")) this.#dialog.close();
        else void this.#read(name, bytes, width);
      };
    } catch (error) {
      summary.textContent = messageOf(error);
    }
  }
}
