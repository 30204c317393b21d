// The form in which the user says what the generator may vary, and what it should aim for.
import type { Choices, Options } from "../engine/protocol.js";
import { element, part, symbolAsCode } from "../page/dom.js";

interface Checkbox {
  name: string;
  value: string;
  checked: boolean;
}

function checkbox(box: Checkbox, ...label: (Node | string)[]): HTMLElement {
  const input = element("input", { type: "checkbox", ...box });
  return element("label", {}, input, " ", ...label);
}

/** A box for each thing that may be varied. */
function varyBoxes({ symbols, hasWalls, hasTurns, pieces }: Choices): HTMLElement[] {
  const boxes = [];
  for (const [symbol, words, isUsual] of symbols) {
    const box = { name: "symbols", value: symbol, checked: isUsual };
    boxes.push(checkbox(box, symbolAsCode(symbol), ` ${words}`));
  }
  if (hasWalls !== null) {
    boxes.push(checkbox({ name: "walls", value: "on", checked: hasWalls }, "thin walls"));
  }
  if (hasTurns) boxes.push(checkbox({ name: "turns", value: "on", checked: true }, "turn lists"));
  for (const piece of pieces) {
    const box = { name: "pieces", value: piece, checked: false };
    boxes.push(checkbox(box, "the start of ", symbolAsCode(piece)));
  }
  return boxes;
}

function needsBox(move: string): HTMLElement {
  return checkbox({ name: "needs", value: move, checked: false }, "it needs ", symbolAsCode(move));
}

export class OptionsForm {
  /** As JSON. The boxes are made anew only if they change, so that they keep what the user set. */
  #choices = "";

  constructor(readonly element: HTMLFormElement) {}

  /** Shows what a level allows. */
  offer(choices: Choices): void {
    const json = JSON.stringify(choices);
    if (this.#choices === json) return;
    this.#choices = json;
    part(".vary", this.element).replaceChildren(...varyBoxes(choices));
    part(".needs", this.element).replaceChildren(...choices.moves.map(needsBox));
    const tries = part<HTMLInputElement>("[name=tries]", this.element);
    if (tries.value === "") tries.value = String(choices.tries);
  }

  read(): Options {
    const data = new FormData(this.element);
    const texts = (name: string): string[] => data.getAll(name).map(String);
    const number = (name: string): number => Number(data.get(name));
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
}
