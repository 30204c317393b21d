// The dialog that reads a collection of boards as levels of the open puzzle.
import { counted } from "../../../src/present/render/html/player/describe.js";
import type { Editor } from "../editor/editor.js";
import { Engine } from "../engine/engine.js";
import type { Runtime } from "../engine/runtime.js";
import { Busy } from "../page/busy.js";
import { closingOf, element, messageOf, part, withCode } from "../page/dom.js";
import type { Desk } from "./desk.js";

const NO_LEVELS =
  "If it is a collection of boards, first open the puzzle or example that it is for.";

/** `known` boards were read too, but the puzzle has them already. */
function summaryOf(puzzle: string, count: number, known: number): string {
  const read = `${counted(count + known, "level")} can be read under the rules of ${puzzle}.`;
  if (known === 0) return count > 0 ? read : `${read} ${NO_LEVELS}`;
  if (count === 0) return `${read} There is nothing to add: it has every board already.`;
  return `${read} It has ${known} of them already, so ${count} will be added.`;
}

export class CollectionDialog {
  #engine: Engine;
  #busy = new Busy();
  #dialog = part<HTMLDialogElement>("#collection");
  #summary = part(".summary", this.#dialog);
  #problems = part("ul", this.#dialog);
  #width = part<HTMLInputElement>("input", this.#dialog);
  #add = part<HTMLButtonElement>(".primary", this.#dialog);

  constructor(
    runtime: Runtime,
    private desk: Desk,
    private editor: Editor,
  ) {
    this.#engine = new Engine(runtime);
    this.#summary.before(this.#busy.element);
  }

  /** Offers the levels of a file, and waits until the dialog is closed. */
  async offer(name: string, bytes: Uint8Array): Promise<void> {
    part("h2", this.#dialog).textContent = `Levels from ${name}`;
    this.#width.value = "";
    this.#width.oninput = () => this.#read(name, bytes, this.#givenWidth());
    this.#dialog.showModal();
    void this.#read(name, bytes, 0);
    await closingOf(this.#dialog);
    this.#engine.stop();
  }

  /** It is 0 if the user has given none. */
  #givenWidth(): number {
    const { validity, valueAsNumber } = this.#width;
    return validity.valid && !Number.isNaN(valueAsNumber) ? valueAsNumber : 0;
  }

  async #read(name: string, bytes: Uint8Array, width: number): Promise<void> {
    const { project } = this.desk;
    this.#add.disabled = true;
    this.#problems.replaceChildren();
    try {
      const reading = this.#engine.run("collect", project, name, bytes, width);
      const { edit, count, known, problems } = await this.#busy.during(reading, "Reading", () =>
        this.#engine.stop(),
      );
      this.#summary.textContent = summaryOf(project.name, count, known);
      for (const problem of problems) {
        this.#problems.append(element("li", {}, ...withCode(problem)));
      }
      this.#add.disabled = count === 0;
      this.#add.onclick = () => {
        const isAdded = this.editor.apply(project.text, edit, "start");
        // If another tab has changed the text meanwhile, the boards are read again under that.
        if (isAdded) this.#dialog.close();
        else void this.#read(name, bytes, width);
      };
    } catch (error) {
      this.#summary.textContent = messageOf(error);
    }
  }
}
