// A solution, move by move, under a slider.
import { Board } from "../../../src/present/render/html/player/board.js";
import type { LivePosition, Report } from "../engine/protocol.js";
import type { Runtime } from "../engine/runtime.js";
import type { Subject } from "../engine/version.js";
import type { Busy } from "../page/busy.js";
import { part } from "../page/dom.js";
import { complain } from "../page/notice.js";
import { LiveSource } from "../play/source.js";

const MILLISECONDS_A_MOVE = 380;

export class Stepper {
  #root = part("#stepper");
  #slider = part<HTMLInputElement>("input", this.#root);
  #runner = part("[data-step=run]", this.#root);
  #source: LiveSource;
  #board: Board | undefined;
  #shown: { count: number; position: LivePosition } | undefined;
  #isWorking = false;
  #isClosed = false;
  #timer = 0;

  constructor(
    runtime: Runtime,
    level: Subject,
    private solution: Report,
    busy: Busy,
  ) {
    this.#source = new LiveSource(runtime, level, busy);
  }

  async open(): Promise<void> {
    this.#board = new Board((await this.#source.open()).stage);
    part(".board", this.#root).replaceChildren(this.#board.svg);
    Object.assign(this.#slider, { max: this.solution.path.length, value: 0, oninput: () => this.#goBy(0) });
    part("[data-step=back]", this.#root).onclick = () => this.#goBy(-1);
    part("[data-step=on]", this.#root).onclick = () => this.#goBy(1);
    this.#runner.onclick = () => this.#run(!this.#timer);
    await this.#follow();
    this.#root.hidden = this.#isClosed;
  }

  close(): void {
    this.#run(false);
    this.#source.close();
    this.#root.hidden = this.#isClosed = true;
  }

  #goBy(moves: number): void {
    this.#run(false);
    this.#slider.stepUp(moves);
    this.#follow().catch(complain);
  }

  #run(isToRun: boolean): void {
    const isAtEnd = (): boolean => this.#slider.value === this.#slider.max;
    const advance = (): void => {
      this.#slider.valueAsNumber = isAtEnd() ? 0 : this.#slider.valueAsNumber + 1;
      this.#follow().catch(complain);
      if (isAtEnd()) this.#run(false);
    };
    clearInterval(this.#timer);
    this.#timer = isToRun ? setInterval(advance, MILLISECONDS_A_MOVE) : 0;
    this.#runner.textContent = isToRun ? "Pause" : "Run";
    if (isToRun) advance();
  }

  /** Catches up with the slider, and skips where it has only passed. */
  async #follow(): Promise<void> {
    if (this.#isWorking) return;
    this.#isWorking = true;
    try {
      const { path, moves } = this.solution;
      for (let count; !this.#isClosed && (count = this.#slider.valueAsNumber) !== this.#shown?.count; ) {
        const [before, position] = [this.#shown, await this.#source.at(path.slice(0, count))];
        const made = before?.count === count - 1 ? before.position.offers[before.position.numbers.indexOf(path[count - 1])] : undefined;
        this.#board?.show(position.tracks, made?.ways ?? (before ? [] : null));
        this.#shown = { count, position };
        const words = count === 0 ? "The start" : `Move ${count} of ${path.length}: ${moves[count - 1]}`;
        this.#slider.ariaValueText = part("output", this.#root).textContent = words;
      }
    } finally {
      this.#isWorking = false;
    }
  }
}
