// Solves or analyses the level under the cursor. The answer stays until the next is asked for.
import type { Editor } from "../../editor/editor.js";
import { findingInWords } from "../../editor/findings.js";
import { Engine, Halt, isHalt, MEMORY, wasStopped } from "../../engine/engine.js";
import type { Finding, Report, Survey, Walkthrough } from "../../engine/protocol.js";
import type { Runtime } from "../../engine/runtime.js";
import type { Subject } from "../../engine/version.js";
import { Busy } from "../../page/busy.js";
import { element, messageOf, part, sentence } from "../../page/dom.js";
import type { Pane } from "../pane.js";
import { showFigures } from "./figures.js";
import { explanation } from "./reasons.js";
import { Stepper } from "./stepper.js";

const MEMORY_ADVICE =
  "More memory lets the search go further. The command line can use all that the machine has.";
const STILL_SEARCHING = "This one wins. The search goes on, for a cheaper one and for the proof.";
const CHEAPEST_KNOWN = "This is the cheapest solution that was found.";

/** What each ending of a search means to the user. */
const STANDINGS: Record<Report["status"], string> = {
  solved: "Proved: no solution costs less.",
  unsolvable: "Proved: no moves can win this level.",
  found: `The proof stopped at the memory limit. ${CHEAPEST_KNOWN}`,
  limit: "The level may or may not have a solution.",
  error: "The search came upon an error in the rules.",
};

/** One question about a level. */
interface Inquiry {
  level: Subject;
  /** How the search for the best solution has ended, if it came to an end by itself. */
  status?: Report["status"];
}

/** Says why work has no answer. `progress` is the last that it reported, if any. */
function endingInWords(error: unknown, progress: string | undefined): string {
  const soFar = progress === undefined ? "" : `, with ${progress}`;
  if (isHalt(error, "memory")) return `stopped at the memory limit${soFar}`;
  return wasStopped(error) ? `stopped${soFar}` : messageOf(error);
}

export class SolvePane implements Pane {
  #engine: Engine;
  #busy = new Busy();
  #root = part("#solve");
  #memory = part<HTMLSelectElement>("select", this.#root);
  #answer = part(".answer", this.#root);
  #analysis = part(".analysis", this.#root);
  #details = part(".details", this.#root);
  #level: Subject | undefined;
  /** The one that is under way or shown. */
  #inquiry: Inquiry | undefined;
  #stepper: Stepper | undefined;

  constructor(
    private runtime: Runtime,
    private editor: Editor,
  ) {
    this.#engine = new Engine(runtime);
    this.#memory.value = String(MEMORY.asked);
    this.#answer.after(this.#busy.element);
    part("#run-solve").onclick = () => this.#ask({ wantsFigures: false });
    part("#run-analyze").onclick = () => this.#ask({ wantsFigures: true });
  }

  show(level: Subject | undefined): void {
    this.#level = level;
    const buttons = this.#root.querySelectorAll<HTMLButtonElement>("#run-solve, #run-analyze");
    for (const button of buttons) button.disabled = !level?.head;
    part(".stale", this.#root).hidden = !this.#inquiry || this.#inquiry.level.id === level?.id;
    part(".intro", this.#root).hidden = this.#inquiry !== undefined;
  }

  clear(): void {
    this.#dropAnswer();
    this.show(undefined);
  }

  #dropAnswer(): void {
    this.#engine.stop();
    this.#stepper?.close();
    this.#stepper = undefined;
    this.#inquiry = undefined;
    this.#answer.hidden = true;
    this.#analysis.hidden = true;
    this.#details.replaceChildren();
  }

  /**
   * An analysis looks at every state, which a hard level does not allow. So the best solution
   * is looked for first, unless it is on the screen already.
   */
  async #ask({ wantsFigures }: { wantsFigures: boolean }): Promise<void> {
    const level = this.#level;
    if (!level) return;
    const isDecided = (inquiry: Inquiry | undefined): boolean =>
      inquiry?.status === "solved" || inquiry?.status === "unsolvable";
    const known = wantsFigures && this.#inquiry?.level.id === level.id ? this.#inquiry : undefined;
    const inquiry = { level, status: known?.status };
    if (!isDecided(inquiry)) this.#dropAnswer();
    this.#inquiry = inquiry;
    this.show(level);

    if (!isDecided(inquiry)) await this.#solve(inquiry);
    if (wantsFigures && this.#inquiry === inquiry && isDecided(inquiry)) {
      await this.#analyze(inquiry);
    }
  }

  async #solve(inquiry: Inquiry): Promise<void> {
    const { level } = inquiry;
    let progress: string | undefined;
    this.#engine.onNews = (news) => {
      if (news.kind === "progress") {
        this.#busy.report(news.text);
        progress = news.text;
        if (news.verdict) this.#announce(level, "found", news.verdict, STILL_SEARCHING);
      } else if (news.kind === "interim") {
        this.#announce(level, "found", news.verdict, STILL_SEARCHING);
        this.#offer(level, news.solution);
        // It may tell of costs that are ruled out, and the verdict now does that.
        progress = undefined;
      }
    };
    try {
      const search = this.#engine.run("solve", level.project, level.index, this.#mebibytes);
      const report = await this.#busy.during(search, "Searching", () => this.#engine.stop());
      inquiry.status = report.status;
      this.#present(level, report);
    } catch (error) {
      // A search that has given way to another says nothing.
      if (this.#inquiry !== inquiry) return;
      const ending = endingInWords(error, progress);
      if (this.#stepper) this.#sayStanding(`${sentence(ending)} ${CHEAPEST_KNOWN}`);
      else this.#announce(level, "limit", ending, error instanceof Halt ? STANDINGS.limit : "");
    }
  }

  async #analyze(inquiry: Inquiry): Promise<void> {
    const { level } = inquiry;
    let progress: string | undefined;
    this.#engine.onNews = (news) => {
      if (news.kind === "progress") {
        this.#busy.report(news.text);
        progress = news.text;
      } else if (news.kind === "survey") {
        this.#presentSurvey(news);
      }
    };
    this.#presentSurvey({ kind: "survey", figures: [], parts: [], finding: null, limit: null });
    let ending: string | null;
    try {
      const work = this.#engine.run("analyze", level.project, level.index, this.#mebibytes);
      const survey = await this.#busy.during(work, "Analyzing", () => this.#engine.stop());
      this.#presentSurvey(survey);
      ending = survey.limit;
    } catch (error) {
      if (this.#inquiry !== inquiry) return;
      ending = endingInWords(error, progress);
    }
    if (ending) {
      const words = `${sentence(ending)} What is shown is proved. The other figures are not known.`;
      part(".remarks", this.#analysis).append(element("p", { className: "warning" }, words));
    }
  }

  get #mebibytes(): number {
    return Number(this.#memory.value);
  }

  #announce(level: Subject, status: Report["status"], verdict: string, standing: string): void {
    const heading = part(".verdict", this.#answer);
    const text = `${level.name}: ${verdict}`;
    // A screen reader would say it again, even if it is the same.
    if (heading.textContent !== text) heading.textContent = text;
    this.#sayStanding(standing);
    this.#answer.dataset.status = status;
    this.#answer.hidden = false;
  }

  #sayStanding(text: string): void {
    const line = part(".standing", this.#answer);
    if (line.textContent !== text) line.textContent = text;
  }

  #offer(level: Subject, solution: Walkthrough): void {
    if (this.#stepper) this.#stepper.offer(solution);
    else this.#stepper = new Stepper(this.runtime, level, solution);
  }

  #present(level: Subject, report: Report): void {
    const { status, verdict, solution, reasons, finding, effort } = report;
    const details = this.#details;
    this.#announce(level, status, verdict, STANDINGS[status]);
    if (solution) {
      this.#offer(level, solution);
    } else {
      // A route that was found on the way is no answer, if the rules have an error.
      this.#stepper?.close();
    }
    if (finding) details.append(this.#findingList(finding));
    details.append(...explanation(reasons));
    if (report.isShortOfMemory) details.append(element("p", {}, MEMORY_ADVICE));
    details.append(element("p", { className: "quiet effort" }, effort));
  }

  #presentSurvey(survey: Survey): void {
    showFigures(this.#analysis, survey);
    const remarks = survey.finding ? [this.#findingList(survey.finding)] : [];
    part(".remarks", this.#analysis).replaceChildren(...remarks);
    this.#analysis.hidden = false;
  }

  #findingList(finding: Finding): HTMLElement {
    const visit = (): void => this.editor.visit(finding);
    const place = element("button", { className: "place", onclick: visit }, "Show in the text");
    const className = finding.isError ? "is-error" : "is-warning";
    const entry = element("li", { className }, findingInWords(finding), place);
    return element("ul", { className: "findings" }, entry);
  }
}
