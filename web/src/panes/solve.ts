// Solves or analyses the level under the cursor. The answer stays until the next is asked for.
import { capitalised } from "../../../src/present/render/html/player/describe.js";
import type { Editor } from "../editor/editor.js";
import { findingInWords } from "../editor/findings.js";
import { Engine, Halt, MEMORY, wasStopped } from "../engine/engine.js";
import type { Report } from "../engine/protocol.js";
import type { Runtime } from "../engine/runtime.js";
import type { Subject } from "../engine/version.js";
import { Busy } from "../page/busy.js";
import { element, messageOf, part, withCode } from "../page/dom.js";
import type { Pane } from "./pane.js";
import { Stepper } from "./stepper.js";

/** More would make the page slow, and the slider shows each. */
const MOST_LISTED_MOVES = 5000;

export class SolvePane implements Pane {
  #engine: Engine;
  #busy = new Busy();
  #root = part("#solve");
  #memory = part<HTMLSelectElement>("select", this.#root);
  #level: Subject | undefined;
  /** The search that is under way or shown. */
  #asked: { level: Subject } | undefined;
  #stepper: Stepper | undefined;

  constructor(
    private runtime: Runtime,
    private editor: Editor,
  ) {
    this.#engine = new Engine(runtime);
    this.#memory.value = String(MEMORY.asked);
    part(".actions", this.#root).after(this.#busy.element);
    part("#run-solve").onclick = () => this.#ask("solve");
    part("#run-analyze").onclick = () => this.#ask("analyze");
  }

  show(level: Subject | undefined): void {
    this.#level = level;
    for (const button of this.#root.querySelectorAll<HTMLButtonElement>("#run-solve, #run-analyze")) button.disabled = !level?.head;
    part(".stale", this.#root).hidden = !this.#asked || this.#asked.level.id === level?.id;
    part(".intro", this.#root).hidden = this.#asked !== undefined;
  }

  clear(): void {
    this.#dropAnswer();
    this.show(undefined);
  }

  #dropAnswer(): void {
    this.#engine.stop();
    this.#stepper?.close();
    this.#asked = undefined;
    this.#say("", "");
    part(".details", this.#root).replaceChildren();
  }

  #say(summary: string, status: string): void {
    const heading = part(".verdict", this.#root);
    heading.textContent = summary;
    heading.dataset.status = status;
  }

  async #ask(question: "solve" | "analyze"): Promise<void> {
    const level = this.#level;
    if (!level) return;
    this.#dropAnswer();
    const asked = (this.#asked = { level });
    this.show(level);
    let soFar = "";
    this.#engine.onNews = (news) => {
      if (news.kind !== "progress") return;
      this.#busy.report(news.text);
      soFar = `, with ${news.text}`;
    };
    try {
      const search = this.#engine.run(question, level.project, level.index, Number(this.#memory.value));
      const report = await this.#busy.during(search, "Searching", () => this.#engine.stop());
      this.#present(level, report);
      if (report.status !== "solved" || question !== "solve") return;
      this.#stepper = new Stepper(this.runtime, level, report, this.#busy);
      await this.#stepper.open().catch((error) => wasStopped(error) || part(".details", this.#root).prepend(element("p", {}, messageOf(error))));
    } catch (error) {
      if (this.#asked !== asked) return;
      const isOutOfMemory = error instanceof Halt && error.reason === "memory";
      const ending = isOutOfMemory ? `stopped at the memory limit${soFar}` : wasStopped(error) ? `stopped${soFar}` : messageOf(error);
      this.#say(`${level.name}: ${ending}`, "limit");
    }
  }

  #present(level: Subject, { status, summary, moves, explanation, figures, finding, effort, isShortOfMemory }: Report): void {
    this.#say(`${level.name}: ${summary}`, status);
    const details = part(".details", this.#root);
    if (finding) {
      const place = element("button", { className: "place", onclick: () => this.editor.visit(finding) }, "Show in the text");
      details.append(element("ul", { className: "findings" }, element("li", { className: finding.isError ? "is-error" : "is-warning" }, findingInWords(finding), place)));
    }
    if (explanation) details.append(element("pre", { tabIndex: 0 }, explanation.replaceAll(/^ {2}/gm, "")));
    if (figures.length > 0) {
      const rows = figures.map(([label, value]) => element("tr", {}, element("th", {}, ...withCode(capitalised(label))), element("td", {}, value)));
      const meanings = element("a", { href: "manual/commands.html#analyze", target: "manual" }, "What these mean");
      details.append(element("table", {}, ...rows), element("p", {}, meanings));
    } else if (moves.length > 0) {
      const listed = moves.slice(0, MOST_LISTED_MOVES).join(" ");
      details.append(element("p", { className: "moves" }, moves.length > MOST_LISTED_MOVES ? `${listed} …` : listed));
    }
    if (isShortOfMemory) details.append(element("p", {}, "More memory lets the search go further. The command line can use all that the machine has."));
    if (effort) details.append(element("p", { className: "quiet effort" }, effort));
  }
}
