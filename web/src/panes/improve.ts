// The generator: its options for the level under the cursor, and the best level that it has found.
import { capitalised } from "../../../src/present/render/html/player/describe.js";
import type { Editor, Holder } from "../editor/editor.js";
import { Engine, MEMORY, wasStopped } from "../engine/engine.js";
import type { Choices, Found, Options } from "../engine/protocol.js";
import type { Runtime } from "../engine/runtime.js";
import type { Subject } from "../engine/version.js";
import { Busy } from "../page/busy.js";
import { element, messageOf, part, svg } from "../page/dom.js";
import type { Pane } from "./pane.js";

export class ImprovePane implements Pane {
  #generator: Engine;
  #reader: Engine;
  #busy = new Busy();
  #root = part("#improve");
  #form = part<HTMLFormElement>("form", this.#root);
  #level: Subject | undefined;
  /** As JSON. The form is made anew only if they change, so that it keeps what the user set. */
  #choices = "";
  #run: { level: Subject; best?: Found } | undefined;

  constructor(
    runtime: Runtime,
    private holder: Holder,
    private editor: Editor,
  ) {
    [this.#generator, this.#reader] = [new Engine(runtime), new Engine(runtime)];
    this.#form.after(this.#busy.element);
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      if (this.#level) void this.#generate(this.#level);
    };
    part("#use-level").onclick = () => this.#take("replacement");
    part("#add-level").onclick = () => this.#take("addition");
  }

  clear(): void {
    this.#dropRun();
    this.#reader.stop();
    [this.#level, this.#form.hidden] = [undefined, true];
  }

  #dropRun(): void {
    this.#generator.stop();
    this.#run = undefined;
    part(".found", this.#root).hidden = true;
    this.#say("");
  }

  show(level: Subject | undefined): void {
    const isNew = level?.id !== this.#level?.id || !level;
    this.#level = level;
    part<HTMLButtonElement>("#use-level").disabled = this.#run?.level.id !== level?.id;
    part(".stale", this.#root).hidden = this.#run?.level.id === level?.id;
    if (!isNew) return;
    this.#reader.run("choices", this.holder.project, level?.index ?? 0).then(
      (choices) => this.#offer(choices, ""),
      (error) => wasStopped(error) || this.#offer(undefined, messageOf(error)),
    );
  }

  #say(text: string): void {
    part(".verdict", this.#root).textContent = text;
  }

  #offer(choices: Choices | undefined, obstacle: string): void {
    this.#form.hidden = !choices;
    Object.assign(part(".obstacle", this.#root), { hidden: !obstacle, textContent: obstacle });
    if (!choices || this.#choices === JSON.stringify(choices)) return;
    this.#choices = JSON.stringify(choices);
    const box = (name: string, value: string, checked: boolean, ...words: (Node | string)[]): HTMLElement =>
      element("label", {}, element("input", { type: "checkbox", name, value, checked }), " ", ...words);
    const symbol = (text: string): HTMLElement => element("code", {}, text === " " ? "␣" : text);
    part(".vary", this.#form).replaceChildren(
      ...choices.symbols.map(([text, words, isUsual]) => box("symbols", text, isUsual, symbol(text), ` ${words}`)),
      ...(choices.hasWalls === null ? [] : [box("walls", "on", choices.hasWalls, "thin walls")]),
      ...(choices.hasTurns ? [box("turns", "on", true, "turn lists")] : []),
      ...choices.pieces.map((name) => box("pieces", name, false, "the start of ", symbol(name))),
    );
    part(".needs", this.#form).replaceChildren(...choices.moves.map((name) => box("needs", name, false, "it needs ", symbol(name))));
    part<HTMLInputElement>("[name=tries]", this.#form).value ||= String(choices.tries);
  }

  #options(): Options {
    const data = new FormData(this.#form);
    const [texts, number] = [(name: string): string[] => data.getAll(name).map(String), (name: string): number => Number(data.get(name))];
    return {
      symbols: texts("symbols"),
      pieces: texts("pieces"),
      needs: texts("needs"),
      walls: data.has("walls"),
      turns: data.has("turns"),
      forbidsTraps: data.has("no-traps"),
      prefersDecisions: data.get("aim") === "decisions",
      cost: data.get("cost") ? number("cost") : null,
      seed: number("seed"),
      tries: number("tries"),
    };
  }

  async #generate(level: Subject): Promise<void> {
    this.#dropRun();
    const run: { level: Subject; best?: Found } = (this.#run = { level });
    this.show(level);
    let ending = "stopped";
    this.#generator.onNews = (news) => {
      if (news.kind === "found") this.#present((run.best = news), level);
      else {
        this.#busy.report(news.text);
        ending = `stopped at ${news.text}`;
      }
    };
    try {
      const work = this.#generator.run("generate", level.project, level.index, this.#options(), MEMORY.asked);
      ending = await this.#busy.during(work, "Improving", () => this.#generator.stop());
    } catch (error) {
      if (!wasStopped(error)) return this.#say(messageOf(error));
    }
    if (this.#run !== run) return;
    this.#say(`${capitalised(ending)}.${run.best ? "" : " No level would do. Let more vary, ask for less, or allow more tries."}`);
    part(".found", this.#root).scrollIntoView({ block: "nearest" });
  }

  #present({ summary, picture }: Found, original: Subject): void {
    const found = part(".found", this.#root);
    part("figcaption", found).textContent = `${capitalised(summary)}. ${original.name} as it was: ${this.editor.costs.of(original).text}.`;
    part(".easel", found).replaceChildren(svg(picture));
    found.hidden = false;
  }

  #take(how: "replacement" | "addition"): void {
    const [best, level, { text }] = [this.#run?.best, this.#level, this.holder.project];
    if (!best || !level) return;
    // The text may have changed elsewhere since the run began.
    const edit = { insert: best[how], ...(how === "addition" ? { from: text.length, to: text.length } : level.whole) };
    if (!this.editor.apply(how === "addition" ? text : level.project.text, edit, how === "addition" ? "end" : "start")) return;
    this.#dropRun();
    this.#say("The level is in the text. Undo takes it back.");
  }
}
