// The lines under the puzzle's name: where it is kept, and where each file it uses comes from.
import { element, part } from "../page/dom.js";
import { complain } from "../page/notice.js";
import { type Answer, ask } from "../page/question.js";
import type { Adopter } from "./adopting.js";
import type { Desk, Origin } from "./desk.js";
import { fragmentOf } from "./links.js";
import type { Kept } from "./shelf.js";
import { exampleNamed } from "./tidying.js";
import { lengthInWords, listInWords, safetyInWords } from "./wording.js";

interface UsedFile {
  name: string;
  origin: Origin;
  /** What `use` would find if this file were not there. */
  hidden?: Origin;
}

const ORIGINS: Record<Origin, string> = {
  copy: "the copy that came with it",
  puzzle: "your puzzle",
  example: "the example",
};

function originInWords({ origin, hidden }: UsedFile): string {
  if (!hidden) return ORIGINS[origin];
  const other = hidden === "puzzle" ? "yours" : "the example";
  return `${ORIGINS[origin]}, not ${other}`;
}

export class Whereabouts {
  #root = part("#whereabouts");
  /** What the lines say, as JSON. They stay until it changes, so that a button keeps the focus. */
  #shown = "";

  constructor(
    private desk: Desk,
    private adopter: Adopter,
  ) {}

  /** `used` has the names of the files that the puzzle uses. */
  show(used: string[]): void {
    const files = used.map((name) => this.#describe(name));
    const keeping = this.#keepingInWords();
    const bypass = this.#bypassInWords();
    const shown = JSON.stringify([files, keeping, bypass]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    const entries = files.map((file) => this.#entry(file));
    this.#root.replaceChildren(element("li", {}, keeping), ...entries);
    if (bypass) this.#root.append(element("li", { className: "notable" }, bypass));
  }

  #describe(name: string): UsedFile {
    const origin = this.desk.originOf(name);
    const text = this.desk.project.files[name];
    // A copy may hide a puzzle of the user's, and either may hide an example.
    const own = origin === "copy" ? this.#otherNamed(name) : undefined;
    const next = own ?? exampleNamed(this.desk.examples, name);
    if (origin === "example" || !next || next.text === text) return { name, origin };
    return { name, origin, hidden: own ? "puzzle" : "example" };
  }

  #otherNamed(name: string): Kept | undefined {
    return this.desk.others.find((other) => other.name === name);
  }

  #keepingInWords(): string {
    const { kept, isUnsafe } = this.desk;
    if (isUnsafe) return "Your changes are not kept.";
    if (!kept) return "Your first change makes this a puzzle of yours.";
    if (kept.deleted) return "Deleted. A change brings it back.";
    return `Kept in this browser; ${safetyInWords(kept)}.`;
  }

  /** Names the puzzles that have their own copy of this one, so that a change here misses them. */
  #bypassInWords(): string {
    const name = this.desk.kept?.name ?? "";
    const holders = this.desk.others.filter(({ files }) => Object.hasOwn(files, name));
    if (holders.length === 0) return "";
    const names = listInWords(holders.map((holder) => holder.name));
    return `Changes here do not reach ${names}, which came with another ${name}.`;
  }

  #entry(file: UsedFile): HTMLElement {
    const visit = (): Promise<void> => this.#visit(file).catch(complain);
    const button = element("button", { onclick: visit }, file.name);
    const className = file.origin === "copy" && file.hidden ? "notable" : "";
    return element("li", { className }, "Uses ", button, `: ${originInWords(file)}.`);
  }

  async #visit(file: UsedFile): Promise<void> {
    const own = this.#otherNamed(file.name);
    if (file.origin === "copy") {
      await this.#askAboutCopy(file);
    } else if (own) {
      this.desk.open(own);
    } else {
      location.hash = fragmentOf({ kind: "example", content: file.name.replace(/\.maze$/, "") });
    }
  }

  async #askAboutCopy({ name, hidden }: UsedFile): Promise<void> {
    const text = this.desk.project.files[name];
    const answers: Answer<"drop" | "open" | undefined>[] = [
      {
        value: "open",
        label: "Open the copy",
        effect: "It becomes a puzzle of yours, which you can change.",
      },
      { value: undefined, label: "Cancel", effect: "The puzzle goes on using the copy." },
    ];
    if (hidden) {
      const label = hidden === "puzzle" ? "Use mine" : "Use the example";
      answers.unshift({
        value: "drop",
        label,
        effect: "The copy goes among the deleted puzzles, and can be brought back.",
      });
    }
    const source = `It came with the puzzle, has ${lengthInWords(text)}`;
    const fact = `${source}, and is what the puzzle is played and shared with.`;
    const choice = await ask({ title: `This puzzle has its own ${name}`, facts: [fact], answers });
    if (choice === "drop") {
      this.desk.dropCopy(name);
    } else if (choice === "open") {
      this.desk.keep();
      await this.adopter.adopt([{ name, text, files: {}, isSaved: false }]);
    }
  }
}
