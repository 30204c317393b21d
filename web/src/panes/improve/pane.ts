// Runs the generator on the level under the cursor, and puts what it finds in the text.
import type { Editor, Holder } from "../../editor/editor.js";
import { Engine, MEMORY, wasStopped } from "../../engine/engine.js";
import type { Choices, Edit, Found } from "../../engine/protocol.js";
import type { Runtime } from "../../engine/runtime.js";
import type { Subject } from "../../engine/version.js";
import { Busy } from "../../page/busy.js";
import { messageOf, part, sentence, withCode } from "../../page/dom.js";
import { historyStepOf } from "../../page/undoing.js";
import type { Pane } from "../pane.js";
import { OptionsForm } from "./options.js";
import { Results } from "./results.js";

/** One run of the generator: the level that it began from, and the best that it has found. */
interface Run {
  level: Subject;
  found?: Found;
  taking?: Taking;
}

/** An edit that has put what was found in the text. */
interface Taking {
  /** The text that it has made. */
  after: string;
  inverse: Edit;
  /** The level that was at hand before it. */
  level: Subject;
  words: string;
}

const STALE = "This was made from another level, or an earlier version of this one.";
const FAILS_SHARED_TEST =
  "It cannot be added, since it fails an expect line that stands outside any level.";

export class ImprovePane implements Pane {
  #generator: Engine;
  /** It asks what a level allows, which it must be able to do during a run. */
  #reader: Engine;
  #busy = new Busy();
  #root = part("#improve");
  #form = new OptionsForm(part("form", this.#root));
  #results = new Results();
  #replace = part<HTMLButtonElement>("#use-level");
  #add = part<HTMLButtonElement>("#add-level");
  #undo = part<HTMLButtonElement>("#undo-improving");
  #level: Subject | undefined;
  #run: Run | undefined;

  constructor(
    runtime: Runtime,
    private holder: Holder,
    private editor: Editor,
  ) {
    this.#generator = new Engine(runtime);
    this.#reader = new Engine(runtime);
    const form = this.#form.element;
    form.after(this.#busy.element);
    form.onsubmit = (event) => {
      event.preventDefault();
      if (this.#level) void this.#generate(this.#level);
    };
    part("#improve-again").onclick = () => {
      this.#form.nextSeed();
      form.requestSubmit();
    };
    this.#replace.onclick = () => this.#replaceLevel();
    this.#add.onclick = () => this.#addLevels();
    this.#undo.onclick = () => this.#takeBack();
    this.#undo.onkeydown = (event) => {
      if (historyStepOf(event) === "undo") this.#takeBack();
    };
  }

  clear(): void {
    this.#dropRun();
    this.#reader.stop();
    this.#level = undefined;
    this.#form.reset();
    this.#form.element.hidden = true;
  }

  #dropRun(): void {
    this.#generator.stop();
    this.#run = undefined;
    this.#results.hide();
    this.#object("");
  }

  show(level: Subject | undefined): void {
    const isNew = !level || level.id !== this.#level?.id;
    this.#level = level;
    this.#showButtons();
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
    this.#object(obstacle);
    if (choices) this.#form.offer(choices);
  }

  /** Says what keeps the generator from running. */
  #object(obstacle: string): void {
    const line = part(".obstacle", this.#root);
    line.hidden = !obstacle;
    line.replaceChildren(...withCode(sentence(obstacle)));
  }

  async #generate(level: Subject): Promise<void> {
    this.#dropRun();
    const run: Run = { level };
    this.#run = run;

    // A run that is stopped gives no last words, so they are made from its progress.
    let progress = "the start";
    this.#generator.onNews = (news) => {
      if (news.kind === "found") {
        this.#note(run, news);
        this.#results.showWork(news);
      } else if (news.kind === "progress") {
        this.#busy.report(news.text, news.share);
        progress = news.text;
      }
    };
    let ending: string;
    try {
      const { project, index } = level;
      const work = this.#generator.run("generate", project, index, this.#form.read(), MEMORY.asked);
      const found = await this.#busy.during(work, "Improving", () => this.#generator.stop());
      this.#note(run, found);
      ({ ending } = found);
    } catch (error) {
      ending = wasStopped(error) ? `stopped at ${progress}` : messageOf(error);
      // The advice is for a run that has had all its tries.
      if (run.found) run.found.advice = null;
    }

    if (this.#run !== run) return;
    if (run.found) {
      this.#results.showEnd(run.found, ending);
    } else {
      this.#object(ending);
      part(".obstacle", this.#root).scrollIntoView({ block: "nearest" });
    }
  }

  #note(run: Run, found: Found): void {
    run.found = found;
    this.#results.showLevels(found, this.editor.costs.of(run.level).text);
    this.#showButtons();
  }

  /** Offers what can be done with the levels, now that the text is as it is. */
  #showButtons(): void {
    const run = this.#run;
    if (!run?.found) return;
    const { levels, addition, replacement, isGain } = run.found;
    const { text } = this.holder.project;
    // After any other edit, such as the editor's own undo, the levels are on offer again.
    const taking = run.taking?.after === text ? run.taking : undefined;
    part(".offers", this.#root).hidden = taking !== undefined;
    part(".taken", this.#root).hidden = taking === undefined;
    part(".taken span", this.#root).textContent = taking?.words ?? "";

    const isOfRun = run.level.id === this.#level?.id;
    // Just after an edit, the editor's version still has the names of the text before it.
    const { version } = this.editor;
    const names = new Set(
      version?.project.text === text ? version.levels.map(({ name }) => name) : [],
    );
    const clash = levels.find(({ name }) => names.has(name));
    this.#replace.hidden = replacement === null;
    this.#replace.disabled = !isOfRun;
    this.#replace.classList.toggle("primary", isGain);
    this.#add.hidden = addition === null;
    this.#add.disabled = clash !== undefined;
    this.#add.classList.toggle("primary", isGain && replacement === null);
    this.#add.textContent =
      levels.length > 1 ? `Add ${levels.length} levels` : "Add as a new level";

    const warnings = [];
    if (!isOfRun) warnings.push(STALE);
    if (levels.length > 0 && addition === null) warnings.push(FAILS_SHARED_TEST);
    if (clash) warnings.push(`The text now has a level "${clash.name}", so it cannot be added.`);
    const stale = part(".stale", this.#root);
    stale.textContent = warnings.join(" ");
    stale.hidden = warnings.length === 0;
  }

  #replaceLevel(): void {
    const insert = this.#run?.found?.replacement;
    // The text may have changed elsewhere since the run began, so this is not the run's own level.
    const level = this.#level;
    if (!insert || !level) return;
    this.#take(level, { ...level.whole, insert }, "start", `"${level.name}" is replaced.`);
  }

  #addLevels(): void {
    const found = this.#run?.found;
    const level = this.#level;
    if (!found?.addition || !level) return;
    const end = level.project.text.length;
    const { levels } = found;
    const what = levels.length > 1 ? `${levels.length} levels are` : `"${levels[0].name}" is`;
    this.#take(level, { from: end, to: end, insert: found.addition }, "end", `${what} added.`);
  }

  #take(level: Subject, edit: Edit, cursor: "start" | "end", words: string): void {
    const before = level.project.text;
    if (!this.#run || !this.editor.apply(before, edit, cursor)) return;
    this.#generator.stop();
    const { from, to, insert } = edit;
    const inverse = { from, to: from + insert.length, insert: before.slice(from, to) };
    this.#run.taking = { after: this.holder.project.text, inverse, level, words };
    this.#showButtons();
    this.#undo.focus();
  }

  #takeBack(): void {
    const taking = this.#run?.taking;
    if (!taking || !this.editor.apply(taking.after, taking.inverse)) return;
    this.editor.reveal(taking.level.whole);
    this.show(taking.level);
    part("#improve-again").focus();
  }
}
