// A solution, move by move, under a slider.
import { Board } from "../../../src/present/render/html/player/board.js";
import type { Offer } from "../../../src/present/render/html/player/types.js";
import type { LivePosition, Report } from "../engine/protocol.js";
import type { Runtime } from "../engine/runtime.js";
import type { Subject } from "../engine/version.js";
import type { Busy } from "../page/busy.js";
import { part } from "../page/dom.js";
import { complain } from "../page/notice.js";
import { LiveSource } from "../play/source.js";

/** This leaves time for a glide of several cells to end before the next begins. */
const MILLISECONDS_A_MOVE = 380;

export class Stepper {
  #root = part("#stepper");
  #slider = part<HTMLInputElement>("input", this.#root);
  #runner = part("[data-step=run]", this.#root);
  #source: LiveSource;
  #board: Board | undefined;
  /** What the board shows, and after how many moves. */
  #shown: { count: number; position: LivePosition } | undefined;
  #isWorking = false;
  #isClosed = false;
  /** The timer that moves the slider while the solution runs, or 0. */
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
    await this.#source.open();
    this.#board = new Board(this.#source.stage);
    part(".board", this.#root).replaceChildren(this.#board.svg);

    this.#slider.max = String(this.solution.path.length);
    this.#slider.value = "0";
    this.#slider.oninput = () => this.#goBy(0);
    part("[data-step=back]", this.#root).onclick = () => this.#goBy(-1);
    part("[data-step=on]", this.#root).onclick = () => this.#goBy(1);
    this.#runner.onclick = () => {
      if (this.#timer) this.#pause();
      else this.#run();
    };
    await this.#follow();
    this.#root.hidden = this.#isClosed;
  }

  close(): void {
    this.#pause();
    this.#source.close();
    this.#isClosed = true;
    this.#root.hidden = true;
  }

  get #isAtEnd(): boolean {
    return this.#slider.value === this.#slider.max;
  }

  #goBy(moves: number): void {
    this.#pause();
    this.#slider.stepUp(moves);
    this.#follow().catch(complain);
  }

  #run(): void {
    this.#timer = setInterval(() => this.#advance(), MILLISECONDS_A_MOVE);
    this.#runner.textContent = "Pause";
    this.#advance();
  }

  #pause(): void {
    clearInterval(this.#timer);
    this.#timer = 0;
    this.#runner.textContent = "Run";
  }

  /** A run that begins at the end goes back to the start. */
  #advance(): void {
    this.#slider.valueAsNumber = this.#isAtEnd ? 0 : this.#slider.valueAsNumber + 1;
    this.#follow().catch(complain);
    if (this.#isAtEnd) this.#pause();
  }

  /** Catches up with the slider, and skips where it has only passed. */
  async #follow(): Promise<void> {
    if (this.#isWorking) return;
    this.#isWorking = true;
    try {
      while (!this.#isClosed && this.#slider.valueAsNumber !== this.#shown?.count) {
        await this.#showAfter(this.#slider.valueAsNumber);
      }
    } finally {
      this.#isWorking = false;
    }
  }

  /** Shows the position after so many moves. */
  async #showAfter(count: number): Promise<void> {
    const { path, moves } = this.solution;
    const position = await this.#source.at(path.slice(0, count));
    this.#board?.show(position.tracks, this.#waysTo(count));
    this.#shown = { count, position };

    const words =
      count === 0 ? "The start" : `Move ${count} of ${path.length}: ${moves[count - 1]}`;
    part("output", this.#root).textContent = words;
    this.#slider.ariaValueText = words;
  }

  /** Pieces follow their ways on one step forward. On any other change they glide straight. */
  #waysTo(count: number): Offer["ways"] | null {
    if (!this.#shown) return null;
    if (this.#shown.count !== count - 1) return [];
    const { offers, numbers } = this.#shown.position;
    const move = this.solution.path[count - 1];
    return offers[numbers.indexOf(move)]?.ways ?? [];
  }
}
