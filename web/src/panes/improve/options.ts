// The form in which the user says what the generator may vary, and what it should aim for.
import type { Choices, Options } from "../../engine/protocol.js";
import { element, part, withCode } from "../../page/dom.js";

/** No more are named beside the heading of a part that is folded away. */
const MOST_NAMED = 3;

/** `words` may have code between backticks. */
function checkbox(box: Partial<HTMLInputElement>, words: string): HTMLElement {
  const input = element("input", { type: "checkbox", ...box });
  return element("label", { className: "chip" }, input, element("span", {}, ...withCode(words)));
}

/** Such as "a, b, c and 2 more". */
function firstFew(items: string[], ifNone: string): string {
  const named = items.slice(0, MOST_NAMED).join(", ") || ifNone;
  return items.length > MOST_NAMED ? `${named} and ${items.length - MOST_NAMED} more` : named;
}

export class OptionsForm {
  #choices: Choices | undefined;
  /** What the user has ticked or cleared, by its words. It holds for every level that has it. */
  #picked = new Map<string, boolean>();

  constructor(readonly element: HTMLFormElement) {
    element.oninput = () => this.#describe();
    // A browser cannot point at a wrong entry that is folded away.
    const unfold = ({ target }: Event): void => {
      if (target instanceof Element) target.closest("details")?.setAttribute("open", "");
    };
    element.addEventListener("invalid", unfold, true);
    this.#field("count").onfocus = () => {
      part<HTMLInputElement>("[value=set]", element).checked = true;
      this.#describe();
    };
  }

  #field(name: string): HTMLInputElement {
    return part(`[name=${name}]`, this.element);
  }

  /** Forgets all that the user has set. */
  reset(): void {
    this.#choices = undefined;
    this.#picked.clear();
    this.element.reset();
  }

  /** Shows what a level allows. */
  offer(choices: Choices): void {
    // Boxes that were made anew would lose the keyboard's focus.
    if (JSON.stringify(choices) === JSON.stringify(this.#choices)) return;
    this.#choices = choices;
    const { freedoms, needs, size, seed, tries } = choices;
    const freedomBoxes = freedoms.map(([words, isUsual]) =>
      this.#box({ name: "freedom", value: words, checked: isUsual }, words),
    );
    const needBoxes = needs.map((name) =>
      this.#box({ name: "need", value: name, checked: false }, `it needs \`${name}\``),
    );
    part(".vary", this.element).replaceChildren(...freedomBoxes);
    part(".needs", this.element).replaceChildren(...needBoxes);

    part(".board-size", this.element).hidden = !size;
    this.#field("rows").placeholder = String(size?.[0]);
    this.#field("cols").placeholder = String(size?.[1]);
    this.#field("seed").defaultValue = String(seed);
    this.#field("tries").defaultValue = String(tries);
    this.#describe();
  }

  #box(usual: Partial<HTMLInputElement>, words: string): HTMLElement {
    const checked = this.#picked.get(words) ?? usual.checked;
    const onchange = (): void => {
      this.#picked.set(words, part<HTMLInputElement>("input", box).checked);
    };
    const box = checkbox({ ...usual, checked, onchange }, words);
    return box;
  }

  /** The same seed would give the same levels again. */
  nextSeed(): void {
    this.#field("seed").valueAsNumber += 1;
    this.#describe();
  }

  read(): Options {
    const data = new FormData(this.element);
    const number = (name: string): number | null =>
      data.get(name) ? Number(data.get(name)) : null;
    const allowed = data.getAll("freedom");
    const freedoms = this.#choices?.freedoms ?? [];
    const toggled = freedoms.filter(([words, isUsual]) => allowed.includes(words) !== isUsual);
    const condition = String(data.get("condition")).trim().toWellFormed();
    const hasBoard = Boolean(this.#choices?.size);
    return {
      toggled: toggled.map(([words]) => words),
      needs: data.getAll("need").map(String),
      conditions: condition ? [condition] : [],
      aim: data.get("aim") as Options["aim"],
      leastCost: number("least"),
      mostCost: number("most"),
      rows: hasBoard ? number("rows") : null,
      cols: hasBoard ? number("cols") : null,
      count: data.get("make") === "set" ? number("count") : null,
      forbidsTraps: data.has("no-traps"),
      isTidy: data.has("tidy"),
      seed: Number(data.get("seed")),
      tries: Number(data.get("tries")),
    };
  }

  /** Says what each folded part holds, so that nothing counts unseen. */
  #describe(): void {
    const { rows, cols, count, needs, conditions, forbidsTraps, isTidy, seed, tries } = this.read();
    const changes = new FormData(this.element).getAll("freedom").map(String);
    if (!isTidy) changes.unshift("no tidying");
    if (rows ?? cols) {
      const size = this.#choices?.size;
      changes.unshift(`size ${rows ?? size?.[0]} × ${cols ?? size?.[1]}`);
    }
    const demands = [
      ...(forbidsTraps ? ["no traps"] : []),
      ...needs.map((name) => `needs \`${name}\``),
      ...conditions,
    ];
    this.#summarise("changes", firstFew(changes, "nothing"));
    this.#summarise("demands", firstFew(demands, "a solution"));
    this.#summarise("effort", `${tries.toLocaleString("en")} tries, seed ${seed}`);
    // One end of the range alone stands for just that cost.
    this.#field("least").placeholder = this.#field("most").value || "any";
    this.#field("most").placeholder = this.#field("least").value || "any";
    part(".primary", this.element).textContent = count ? "Make the levels" : "Improve the level";
  }

  #summarise(fold: string, words: string): void {
    part(`[data-fold=${fold}] summary span`, this.element).replaceChildren(...withCode(words));
  }
}
