// Solves or analyses the level under the cursor. The answer stays until the next is asked for.
import { capitalised } from "../../../src/present/render/html/player/describe.js";
import type { Editor } from "../editor/editor.js";
import { findingInWords } from "../editor/findings.js";
import { Engine, isHalt, MEMORY, wasStopped } from "../engine/engine.js";
import type { Finding, Report } from "../engine/protocol.js";
import type { Runtime } from "../engine/runtime.js";
import type { Subject } from "../engine/version.js";
import { Busy } from "../page/busy.js";
import { element, messageOf, part, withCode } from "../page/dom.js";
import type { Pane } from "./pane.js";
import { Stepper } from "./stepper.js";

/** More would make the page slow, and the slider shows each. */
const MOST_LISTED_MOVES = 5000;

const MEMORY_ADVICE =
  "More memory lets the search go further. The command line can use all that the machine has.";

/** Says why a search has no answer. `progress` is the last that it reported, if any. */
function endingInWords(error: unknown, progress: string | undefined): string {
  const soFar = progress === undefined ? "" : `, with ${progress}`;
  if (isHalt(error, "memory")) return `stopped at the memory limit${soFar}`;
  return wasStopped(error) ? `stopped${soFar}` : messageOf(error);
}

function figureTable(figures: Report["figures"]): HTMLElement {
  const rows = figures.map(([label, value]) => {
    const heading = element("th", {}, ...withCode(capitalised(label)));
    return element("tr", {}, heading, element("td", {}, value));
  });
  return element("table", {}, ...rows);
}

function moveList(moves: string[]): HTMLElement {
  const listed = moves.slice(0, MOST_LISTED_MOVES).join(" ");
  const ellipsis = moves.length > MOST_LISTED_MOVES ? " …" : "";
  return element("p", { className: "moves" }, listed + ellipsis);
}

export class SolvePane implements Pane {
  #engine: Engine;
  #busy = new Busy();
  #root = part("#solve");
  #memory = part<HTMLSelectElement>("select", this.#root);
  #details = part(".details", this.#root);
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
    const buttons = this.#root.querySelectorAll<HTMLButtonElement>("#run-solve, #run-analyze");
    for (const button of buttons) button.disabled = !level?.head;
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
    this.#details.replaceChildren();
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
    const asked = { level };
    this.#asked = asked;
    this.show(level);

    let progress: string | undefined;
    let interim: Report | undefined;
    this.#engine.onNews = (news) => {
      if (news.kind === "progress") {
        this.#busy.report(news.text);
        progress = news.text;
      } else if (news.kind === "interim") {
        // The states and the time are told once the search has ended.
        interim = { ...news.report, effort: "" };
        this.#present(level, interim);
      }
    };
    try {
      const mebibytes = Number(this.#memory.value);
      const search = this.#engine.run(question, level.project, level.index, mebibytes);
      const report = await this.#busy.during(search, "Searching", () => this.#engine.stop());
      this.#present(level, report);
      const hasRoute = report.status === "solved" || report.status === "found";
      if (question === "solve" && hasRoute) await this.#openStepper(level, report);
    } catch (error) {
      // A search that has given way to another says nothing.
      if (this.#asked !== asked) return;
      const ending = endingInWords(error, progress);
      if (interim) await this.#settleFor(level, interim, ending);
      else this.#say(`${level.name}: ${ending}`, "limit");
    }
  }

  /** The route that was found first stands, if the search for the best ends with no answer. */
  async #settleFor(level: Subject, interim: Report, ending: string): Promise<void> {
    this.#details.prepend(element("p", {}, `The search for the best: ${ending}`));
    await this.#openStepper(level, interim);
  }

  /** If the solution cannot be drawn, the answer stands all the same. */
  async #openStepper(level: Subject, solution: Report): Promise<void> {
    this.#stepper = new Stepper(this.runtime, level, solution, this.#busy);
    try {
      await this.#stepper.open();
    } catch (error) {
      if (!wasStopped(error)) this.#details.prepend(element("p", {}, messageOf(error)));
    }
  }

  #present(level: Subject, report: Report): void {
    const { moves, explanation, figures, finding, effort } = report;
    const details = this.#details;
    details.replaceChildren();
    this.#say(`${level.name}: ${report.summary}`, report.status);
    if (finding) details.append(this.#findingList(finding));
    if (explanation) {
      // The command line indents it under its heading.
      const unindented = explanation.replaceAll(/^ {2}/gm, "");
      details.append(element("pre", { tabIndex: 0 }, unindented));
    }
    if (figures.length > 0) {
      const link = { href: "manual/commands.html#analyze", target: "manual" };
      const meanings = element("a", link, "What these mean");
      details.append(figureTable(figures), element("p", {}, meanings));
    } else if (moves.length > 0) {
      details.append(moveList(moves));
    }
    if (report.isShortOfMemory) details.append(element("p", {}, MEMORY_ADVICE));
    if (effort) details.append(element("p", { className: "quiet effort" }, effort));
  }

  #findingList(finding: Finding): HTMLElement {
    const visit = (): void => this.editor.visit(finding);
    const place = element("button", { className: "place", onclick: visit }, "Show in the text");
    const className = finding.isError ? "is-error" : "is-warning";
    const entry = element("li", { className }, findingInWords(finding), place);
    return element("ul", { className: "findings" }, entry);
  }
}
