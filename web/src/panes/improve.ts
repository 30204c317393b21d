// Runs the generator on the level under the cursor, and shows the best level that it has found.
import { capitalised } from "../../../src/present/render/html/player/describe.js";
import type { Editor, Holder } from "../editor/editor.js";
import { Engine, MEMORY, wasStopped } from "../engine/engine.js";
import type { Choices, Found } from "../engine/protocol.js";
import type { Runtime } from "../engine/runtime.js";
import type { Subject } from "../engine/version.js";
import { Busy } from "../page/busy.js";
import { messageOf, part, svg } from "../page/dom.js";
import { OptionsForm } from "./options.js";
import type { Pane } from "./pane.js";

/** One run of the generator: the level that it began from, and the best that it has found. */
interface Run {
  level: Subject;
  best?: Found;
}

const NOTHING_FOUND = "No level would do. Let more vary, ask for less, or allow more tries.";

export class ImprovePane implements Pane {
  #generator: Engine;
  /** It asks what a level allows, which it must be able to do during a run. */
  #reader: Engine;
  #busy = new Busy();
  #root = part("#improve");
  #form = new OptionsForm(part("form", this.#root));
  #found = part(".found", this.#root);
  #level: Subject | undefined;
  #run: Run | undefined;

  constructor(
    runtime: Runtime,
    private holder: Holder,
    private editor: Editor,
  ) {
    this.#generator = new Engine(runtime);
    this.#reader = new Engine(runtime);
    this.#form.element.after(this.#busy.element);
    this.#form.element.onsubmit = (event) => {
      event.preventDefault();
      if (this.#level) void this.#generate(this.#level);
    };
    part("#use-level").onclick = () => this.#replaceLevel();
    part("#add-level").onclick = () => this.#addLevel();
  }

  clear(): void {
    this.#dropRun();
    this.#reader.stop();
    this.#level = undefined;
    this.#form.element.hidden = true;
  }

  #dropRun(): void {
    this.#generator.stop();
    this.#run = undefined;
    this.#found.hidden = true;
    this.#say("");
  }

  show(level: Subject | undefined): void {
    const isNew = !level || level.id !== this.#level?.id;
    this.#level = level;
    const isOfRun = this.#run?.level.id === level?.id;
    part<HTMLButtonElement>("#use-level").disabled = !isOfRun;
    part(".stale", this.#root).hidden = isOfRun;
    if (isNew) void this.#readChoices(level?.index ?? 0);
  }

  async #readChoices(index: number): Promise<void> {
    try {
      const choices = await this.#reader.run("choices", this.holder.project, index);
      this.#offer(choices, "");
    } catch (error) {
      if (!wasStopped(error)) this.#offer(undefined, messageOf(error));
    }
  }

  /** Shows the form, or else why the level cannot be improved. */
  #offer(choices: Choices | undefined, obstacle: string): void {
    this.#form.element.hidden = !choices;
    const line = part(".obstacle", this.#root);
    line.hidden = !obstacle;
    line.textContent = obstacle;
    if (choices) this.#form.offer(choices);
  }

  #say(text: string): void {
    part(".verdict", this.#root).textContent = text;
  }

  async #generate(level: Subject): Promise<void> {
    this.#dropRun();
    const run: Run = { level };
    this.#run = run;
    this.show(level);

    // A run that is stopped gives no last words, so they are made from its progress.
    let ending = "stopped";
    this.#generator.onNews = (news) => {
      if (news.kind === "found") {
        run.best = news;
        this.#present(news, level);
      } else if (news.kind === "progress") {
        this.#busy.report(news.text);
        ending = `stopped at ${news.text}`;
      }
    };
    try {
      const { project, index } = level;
      const work = this.#generator.run("generate", project, index, this.#form.read(), MEMORY.asked);
      ending = await this.#busy.during(work, "Improving", () => this.#generator.stop());
    } catch (error) {
      if (!wasStopped(error)) {
        this.#say(messageOf(error));
        return;
      }
    }

    if (this.#run !== run) return;
    const verdict = `${capitalised(ending)}.`;
    this.#say(run.best ? verdict : `${verdict} ${NOTHING_FOUND}`);
    this.#found.scrollIntoView({ block: "nearest" });
  }

  #present({ summary, picture }: Found, original: Subject): void {
    const before = `${original.name} as it was: ${this.editor.costs.of(original).text}.`;
    part("figcaption", this.#found).textContent = `${capitalised(summary)}. ${before}`;
    part(".easel", this.#found).replaceChildren(svg(picture));
    this.#found.hidden = false;
  }

  #replaceLevel(): void {
    const best = this.#run?.best;
    // The text may have changed elsewhere since the run began, so this is not the run's own level.
    const level = this.#level;
    if (!best || !level) return;
    const edit = { ...level.whole, insert: best.replacement };
    if (this.editor.apply(level.project.text, edit, "start")) this.#afterTaking();
  }

  #addLevel(): void {
    const best = this.#run?.best;
    if (!best || !this.#level) return;
    const { text } = this.holder.project;
    const edit = { from: text.length, to: text.length, insert: best.addition };
    if (this.editor.apply(text, edit, "end")) this.#afterTaking();
  }

  #afterTaking(): void {
    this.#dropRun();
    this.#say("The level is in the text. Undo takes it back.");
  }
}
