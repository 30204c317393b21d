// Opens files that are chosen or dropped. A `.maze` file opens, and so do those in a zip. Any other
// file is taken to be a collection of boards.
import type { Editor } from "../editor/editor.js";
import { Engine } from "../engine/engine.js";
import type { Runtime } from "../engine/runtime.js";
import { messageOf, part } from "../page/dom.js";
import { complain, notifyAlso } from "../page/notice.js";
import type { Adopter, Arrival } from "./adopting.js";
import { filesIn, type Packed } from "./archive.js";
import { CollectionDialog } from "./collection.js";
import type { Desk } from "./desk.js";
import { listInWords } from "./wording.js";

const PUZZLE_ENDING = /\.maze(\.txt)?$/i;

/** A zip may hold so many times as much as one file. That is more than a browser keeps. */
const FILES_TO_A_ZIP = 4;

const isPuzzle = ({ name }: { name: string }): boolean => PUZZLE_ENDING.test(name);
const isZip = ({ name }: File): boolean => /\.zip$/i.test(name);

/** What has come so far of the files that were dropped or chosen together. */
interface Batch {
  /** The most bytes that a file may have. */
  most: number;
  arrivals: Arrival[];
  /** The names of the files in zips that are no puzzles. */
  passedOver: string[];
  /** A sentence for each file that could not be read. */
  failures: string[];
}

/** Waits for the reading of one file. If that fails, it notes why, and gives nothing. */
async function attempt<T>(batch: Batch, reading: Promise<T>): Promise<T | undefined> {
  try {
    return await reading;
  } catch (error) {
    const cause = messageOf(error);
    batch.failures.push(cause.endsWith(".") ? cause : `${cause}.`);
    return undefined;
  }
}

function checkSize(name: string, size: number, most: number): void {
  if (size > most) {
    throw new Error(`${name} is too large: the playground opens files of up to ${most >> 20} MiB.`);
  }
}

async function bytesOf(file: File, most: number): Promise<Uint8Array> {
  checkSize(file.name, file.size, most);
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw new Error(`${file.name} cannot be read. If it is a folder, drop the files in it.`);
  }
}

async function unzipped(file: File, most: number): Promise<Packed[]> {
  const bytes = await bytesOf(file, FILES_TO_A_ZIP * most);
  try {
    return filesIn(bytes, FILES_TO_A_ZIP * most);
  } catch (error) {
    throw new Error(`${file.name} cannot be opened: ${messageOf(error)}.`);
  }
}

/** A file that another names is likely to be its rules, and the other is the one to look at. */
function withRulesFirst(arrivals: Arrival[]): Arrival[] {
  const isNamed = ({ name }: Arrival): boolean => arrivals.some(({ text }) => text.includes(name));
  const rules = arrivals.filter(isNamed);
  const rest = arrivals.filter((arrival) => !isNamed(arrival));
  return [...rules, ...rest];
}

export class Opener {
  #engine: Engine;
  #collection: CollectionDialog;
  /** Each batch of files waits until the questions about the one before it are answered. */
  #batches = Promise.resolve();

  constructor(
    runtime: Runtime,
    desk: Desk,
    editor: Editor,
    private adopter: Adopter,
  ) {
    this.#engine = new Engine(runtime);
    this.#collection = new CollectionDialog(runtime, desk, editor);
  }

  /** Starts to take files from the page's button, and from drops anywhere on the page. */
  listen(): void {
    const chooser = part<HTMLInputElement>("#chooser");
    part("#open").onclick = () => chooser.click();
    chooser.onchange = () => {
      part<HTMLDialogElement>("#puzzles").close();
      this.#enqueue([...(chooser.files ?? [])]);
      // Choosing the same file again must count as a change.
      chooser.value = "";
    };
    addEventListener("dragover", (event) => {
      // This tells the browser that they may be dropped.
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    });
    // This must come before the editor, which would paste the file.
    addEventListener("drop", (event) => this.#onDrop(event), { capture: true });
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

  /** A file that cannot be opened keeps no other out. */
  async #open(files: File[]): Promise<void> {
    const most = await this.#engine.run("mostBytes");
    const batch: Batch = { most, arrivals: [], passedOver: [], failures: [] };
    for (const file of files.filter(isPuzzle)) await attempt(batch, this.#readPuzzle(file, batch));
    for (const file of files.filter(isZip)) await attempt(batch, this.#readZip(file, batch));
    this.#engine.stop();
    const collections: Packed[] = [];
    for (const file of files.filter((file) => !isPuzzle(file) && !isZip(file))) {
      const bytes = await attempt(batch, bytesOf(file, most));
      if (bytes) collections.push({ name: file.name, bytes, copies: new Map() });
    }

    // Opening a puzzle clears the notice, so the news comes after that.
    await this.adopter.adopt(withRulesFirst(batch.arrivals));
    for (const failure of batch.failures) notifyAlso(failure);
    if (batch.passedOver.length > 0) {
      const names = listInWords(batch.passedOver);
      notifyAlso(`Only the .maze files of a zip are opened, and not ${names}.`);
    }
    for (const { name, bytes } of collections) await this.#collection.offer(name, bytes);
  }

  async #readPuzzle(file: File, { most, arrivals }: Batch): Promise<void> {
    const bytes = await bytesOf(file, most);
    const arrival = await this.#decode({ name: file.name, bytes, copies: new Map() }, most);
    arrivals.push({ ...arrival, modified: file.lastModified });
  }

  async #readZip(file: File, batch: Batch): Promise<void> {
    for (const packed of await unzipped(file, batch.most)) {
      if (!isPuzzle(packed)) {
        batch.passedOver.push(packed.name);
        continue;
      }
      const arrival = await attempt(batch, this.#decode(packed, batch.most));
      if (arrival) batch.arrivals.push(arrival);
    }
  }

  async #decode({ name, bytes, copies }: Packed, most: number): Promise<Arrival> {
    checkSize(name, bytes.length, most);
    const text = await this.#engine.call("decode", name, bytes);
    const files: [string, string][] = [];
    for (const [copy, copyBytes] of copies) {
      const copyText = await this.#engine.call("decode", copy, copyBytes);
      files.push([copy, copyText]);
    }
    return {
      name: name.replace(PUZZLE_ENDING, ".maze"),
      text,
      files: Object.fromEntries(files),
      isSaved: true,
    };
  }
}
