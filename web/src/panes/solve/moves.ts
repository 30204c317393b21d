// The moves of a solution as a list, in which the one that was made last stands out.
import type { Walkthrough } from "../../engine/protocol.js";
import { element, part } from "../../page/dom.js";

/** More would make the page slow, and the slider shows each. */
const MOST_ENTRIES = 2000;

/** One move that is made several times in a row, or once. */
interface Stretch {
  /** How many moves come before it. */
  start: number;
  length: number;
}

/** In a player's words, unless the solution is too long to have those. */
export function wordsOf({ words, moves }: Walkthrough, index: number): string {
  return words[index] ?? moves[index];
}

function stretchesOf(solution: Walkthrough): Stretch[] {
  const stretches: Stretch[] = [];
  for (let index = 0; index < solution.moves.length; index++) {
    const last = stretches.at(-1);
    if (last && wordsOf(solution, last.start) === wordsOf(solution, index)) last.length++;
    else stretches.push({ start: index, length: 1 });
  }
  return stretches;
}

export class MoveList {
  #list: HTMLElement;
  #stretches: Stretch[] = [];

  /** `onPick` is given the number of a move that the user points at. */
  constructor(
    private root: HTMLElement,
    private onPick: (count: number) => void,
  ) {
    this.#list = part("ol", root);
  }

  show(solution: Walkthrough): void {
    const stretches = stretchesOf(solution);
    this.#stretches = stretches.slice(0, MOST_ENTRIES);
    const entries = this.#stretches.map((stretch) => this.#entry(solution, stretch));
    if (stretches.length > MOST_ENTRIES) entries.push(element("li", {}, "…"));
    this.#list.replaceChildren(...entries);
    part(".moves", this.root).textContent = solution.moves.join(" ");
  }

  #entry(solution: Walkthrough, { start, length }: Stretch): HTMLElement {
    const onclick = (): void => this.onPick(start + 1);
    // The keyboard has the slider, and should not have to pass every move.
    const button = element("button", { onclick, tabIndex: -1 }, wordsOf(solution, start));
    if (length > 1) button.append(" ", element("b", {}, `×${length}`));
    return element("li", {}, button);
  }

  /** Marks the move with this number, counted from 1. */
  mark(count: number): void {
    this.#list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const index = this.#stretches.findIndex(
      ({ start, length }) => start < count && count <= start + length,
    );
    const entry = this.#list.children[index];
    if (!(entry instanceof HTMLElement)) return;
    entry.ariaCurrent = "step";
    // Only the list scrolls, so that the board stays in sight.
    this.#list.scrollTop = entry.offsetTop - (this.#list.clientHeight - entry.offsetHeight) / 2;
  }
}
