// A solution, move by move, under a slider.
import { Board } from "../../../../src/present/render/html/player/board.js";
import type { Beat } from "../../../../src/present/render/html/player/types.js";
import type { LivePosition, Walkthrough } from "../../engine/protocol.js";
import type { Runtime } from "../../engine/runtime.js";
import type { Subject } from "../../engine/version.js";
import { Busy } from "../../page/busy.js";
import { messageOf, part } from "../../page/dom.js";
import { LiveSource } from "../../play/source.js";
import { MoveList, wordsOf } from "./moves.js";

/** While the solution runs, the board rests so long after each move, so that the eye can follow. */
const REST_MILLISECONDS = 200;

/** What the board shows: the position after so many moves of a solution. */
interface Shown {
  solution: Walkthrough;
  count: number;
  position: LivePosition;
}

export class Stepper {
  #root = part("#stepper");
  #slider = part<HTMLInputElement>("input", this.#root);
  #runner = part("[data-step=run]", this.#root);
  #newer = part(".newer", this.#root);
  #output = part("output", this.#root);
  #list = new MoveList(this.#root, (count) => this.#goTo(count));
  #busy = new Busy();
  #source: LiveSource;
  #solution: Walkthrough;
  #board: Board | undefined;
  #shown: Shown | undefined;
  /** The work of catching up with the slider, while it lasts. */
  #following: Promise<void> | undefined;
  /** It stands for the present run through the solution, if there is one. */
  #run: symbol | undefined;
  #isClosed = false;

  constructor(runtime: Runtime, level: Subject, solution: Walkthrough) {
    this.#source = new LiveSource(runtime, level, this.#busy);
    this.#solution = solution;
    this.#slider.oninput = () => this.#goTo(this.#count);
    part("[data-step=back]", this.#root).onclick = () => this.#goTo(this.#count - 1);
    part("[data-step=on]", this.#root).onclick = () => this.#goTo(this.#count + 1);
    this.#runner.onclick = () => {
      if (this.#run) this.#pause();
      else void this.#runThrough();
    };
    part(".board", this.#root).replaceChildren();
    this.#output.textContent = "";
    this.#output.after(this.#busy.element);
    this.#begin(solution);
    this.#root.hidden = false;
  }

  /** Takes a later solution. If the user is looking at the moves of this one, it has to wait. */
  offer(solution: Walkthrough): void {
    if (solution.path.join() === this.#solution.path.join()) {
      this.#newer.hidden = true;
    } else if (this.#count === 0 && !this.#run) {
      this.#begin(solution);
    } else {
      this.#newer.hidden = false;
      part("button", this.#newer).onclick = () => this.#begin(solution);
    }
  }

  close(): void {
    this.#pause();
    this.#isClosed = true;
    this.#source.close();
    this.#busy.element.remove();
    this.#root.hidden = true;
  }

  /** How many moves the slider stands for. */
  get #count(): number {
    return this.#slider.valueAsNumber;
  }

  #begin(solution: Walkthrough): void {
    this.#solution = solution;
    this.#newer.hidden = true;
    this.#slider.max = String(solution.path.length);
    this.#list.show(solution);
    this.#goTo(0);
  }

  #goTo(count: number): void {
    this.#pause();
    this.#slider.valueAsNumber = count;
    void this.#follow();
  }

  /** A run that begins at the end goes back to the start. */
  async #runThrough(): Promise<void> {
    const run = Symbol();
    const last = this.#solution.path.length;
    this.#run = run;
    this.#runner.textContent = "Pause";
    while (this.#run === run) {
      this.#slider.valueAsNumber = this.#count === last ? 0 : this.#count + 1;
      if (this.#count === last) this.#pause();
      await this.#follow();
      await this.#board?.whenStill();
      await new Promise((resolve) => setTimeout(resolve, REST_MILLISECONDS));
    }
  }

  #pause(): void {
    this.#run = undefined;
    this.#runner.textContent = "Run";
  }

  #follow(): Promise<void> {
    this.#following ??= this.#catchUp().finally(() => {
      this.#following = undefined;
    });
    return this.#following;
  }

  /** It skips where the slider has only passed. If the board cannot be drawn, the list stands. */
  async #catchUp(): Promise<void> {
    try {
      this.#board ??= await this.#openBoard();
      while (!this.#isClosed && !this.#isUpToDate) await this.#show(this.#board);
    } catch (error) {
      if (this.#isClosed) return;
      this.#pause();
      this.#output.textContent = messageOf(error);
    }
  }

  get #isUpToDate(): boolean {
    return this.#shown?.solution === this.#solution && this.#shown.count === this.#count;
  }

  async #openBoard(): Promise<Board> {
    const { stage } = await this.#source.open();
    const board = new Board(stage);
    part(".board", this.#root).replaceChildren(board.svg);
    return board;
  }

  /** One step forward plays the move out. On any other change the pieces glide straight. */
  async #show(board: Board): Promise<void> {
    const solution = this.#solution;
    const count = this.#count;
    const { path } = solution;
    const shown = this.#shown;
    let beats: Beat[] = [];
    let ways: Beat["ways"] = [];
    if (shown?.solution === solution && shown.count === count - 1) {
      const { tracks, offers, numbers } = shown.position;
      const move = path[shown.count];
      beats = await this.#source.beatsAt(path.slice(0, shown.count), move, tracks);
      ways = offers[numbers.indexOf(move)]?.ways ?? [];
    }
    const position = await this.#source.at(path.slice(0, count));
    if (this.#isClosed) return;
    board.show(position.tracks, shown ? ways : null, beats);
    this.#shown = { solution, count, position };

    const words =
      count === 0
        ? "The start"
        : `Move ${count} of ${path.length}: ${wordsOf(solution, count - 1)}`;
    this.#output.textContent = words;
    this.#slider.ariaValueText = words;
    this.#list.mark(count);
  }
}
