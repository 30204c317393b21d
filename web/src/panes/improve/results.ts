// What the generator has found: its verdict, its levels beside the original, and its remarks.
import { capitalised } from "../../../../src/present/render/html/player/describe.js";
import type { Exhibit, Found } from "../../engine/protocol.js";
import { element, part, sentence, svg, withCode } from "../../page/dom.js";

function exhibit({ picture }: Exhibit, title: string, merits: string): HTMLElement {
  const caption = element("figcaption", {}, element("b", {}, title), capitalised(merits));
  return element("figure", { className: "exhibit" }, svg(picture), caption);
}

function note(className: string, clause: string): HTMLElement {
  return element("li", { className }, ...withCode(sentence(clause)));
}

export class Results {
  #root = part("#improve .found");
  #answer = part(".answer", this.#root);

  hide(): void {
    this.#root.hidden = true;
  }

  /** `cost` is what the page knows of the original, for when the generator has not measured it. */
  showLevels({ original, levels }: Found, cost: string): void {
    const figures = levels.map((level) =>
      exhibit(level, original ? "New" : level.name, level.merits ?? ""),
    );
    if (original) figures.unshift(exhibit(original, "Original", original.merits ?? cost));
    part(".exhibits", this.#root).replaceChildren(...figures);
  }

  /** Nothing is judged while the run goes on. */
  showWork({ levels }: Found): void {
    this.#say("working", "The best so far", "Take it now, or wait for a better one.");
    part(".notes", this.#root).replaceChildren();
    const appears = this.#root.hidden && levels.length > 0;
    this.#root.hidden = levels.length === 0;
    if (appears) this.#root.scrollIntoView({ block: "nearest" });
  }

  showEnd(found: Found, ending: string): void {
    const { verdict, isGain, misses, remarks, advice, levels } = found;
    const hasMissed = misses.length > 0;
    const heading = isGain && hasMissed ? `${verdict}, but missed the aim` : verdict;
    this.#say(isGain && !hasMissed ? "solved" : "limit", capitalised(heading), sentence(ending));

    const notes = misses.map((miss) => note("miss", `missed its aim: ${miss}`));
    if (advice) notes.push(note("", advice));
    if (levels.length > 0) notes.push(...remarks.map((remark) => note("", remark)));
    part(".notes", this.#root).replaceChildren(...notes);
    this.#root.hidden = false;
    this.#root.scrollIntoView({ block: "nearest" });
  }

  #say(status: string, verdict: string, standing: string): void {
    this.#answer.dataset.status = status;
    const heading = part(".verdict", this.#answer);
    // A screen reader would say it again, even if it is the same.
    if (heading.textContent !== verdict) heading.replaceChildren(...withCode(verdict));
    part(".standing", this.#answer).textContent = standing;
  }
}
