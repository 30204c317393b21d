// A source of positions for the player, which asks the engine for each one.
import { withPictures } from "../../../src/present/render/html/player/beats.js";
import type {
  Advice,
  Beat,
  Offer,
  Source,
  Stage,
  Stamp,
} from "../../../src/present/render/html/player/types.js";
import { Engine, MEMORY } from "../engine/engine.js";
import type { Counsel, LivePosition, Plan } from "../engine/protocol.js";
import type { Runtime } from "../engine/runtime.js";
import type { Subject } from "../engine/version.js";
import type { Busy } from "../page/busy.js";
import { messageOf } from "../page/dom.js";

/** Someone who asks for a hint is waiting, and would rather hear that there is none. */
const SECONDS_FOR_ADVICE = 10;

type Reached = LivePosition & {
  /** The position before it, and the number of the move between them. */
  from?: { position: Reached; move: number };
  /** The rest of the last hint's route. Hints keep to it, so that they cannot go in circles. */
  plan?: Plan;
};

/** What is left of a plan after a move, if that is the plan's own. */
function planAfter(plan: Plan | undefined, move: number): Plan | undefined {
  return plan?.path[0] === move ? { ...plan, path: plan.path.slice(1) } : undefined;
}

/** The numbers of the moves from the start, which is how the engine knows a position. */
function pathTo(position: Reached): number[] {
  const path = [];
  for (let step = position.from; step; step = step.position.from) path.push(step.move);
  return path.reverse();
}

export class LiveSource implements Source<Reached> {
  /** `open` sets it. */
  stage!: Stage;
  /** It is told, for each position, of the error that the rules have there, if any. */
  onFault: (fault: string | null) => void = () => {};
  #engine: Engine;
  /** They are two, so that asking for a hint does not end the search for the best cost. */
  #advisers: { start: Engine; later: Engine };
  /** The advice for the start, which is asked for only once. */
  #verdict: Promise<Counsel> | undefined;
  /** Where the present worker's drawings begin among the stage's. */
  #firstDrawing = 0;

  constructor(
    runtime: Runtime,
    private level: Subject,
    private busy: Busy,
  ) {
    this.#engine = new Engine(runtime);
    this.#advisers = { start: new Engine(runtime), later: new Engine(runtime) };
  }

  /** This runs again after a stop, so that play can go on without the move that took too long. */
  async open(): Promise<this> {
    const { project, index } = this.level;
    const stage = await this.#waitFor(this.#engine.call("open", project, index));
    // A new worker numbers its drawings from 0, but earlier positions still use the old ones.
    this.#firstDrawing = this.stage?.drawings.length ?? 0;
    if (this.stage) this.stage.drawings = this.stage.drawings.concat(stage.drawings);
    else this.stage = stage;
    return this;
  }

  close(): void {
    this.#engine.stop();
    this.#advisers.start.stop();
    this.#advisers.later.stop();
  }

  #waitFor<T>(work: Promise<T>): Promise<T> {
    return this.busy.during(work, "Working out the moves", () => this.#engine.stop());
  }

  /** The position that these moves lead to from the start. */
  async at(path: number[]): Promise<LivePosition> {
    if (!this.#engine.isRunning) await this.open();
    const position = await this.#waitFor(this.#engine.call("position", Uint32Array.from(path)));
    this.#takeIn(position.drawings, position.tracks.flat());
    this.onFault(position.fault);
    return position;
  }

  /** The beats of a move in the position that a path leads to, whose tracks are `before`. */
  async beatsAt(path: number[], move: number, before: Stamp[][]): Promise<Beat[]> {
    if (!this.#engine.isRunning) await this.open();
    const call = this.#engine.call("beats", Uint32Array.from(path), move);
    const { beats, drawings } = await this.#waitFor(call);
    const changes = beats.flatMap((beat) => beat.changes);
    const stamps = changes.flatMap(([, changed]) => changed);
    this.#takeIn(drawings, stamps);
    return withPictures(before, beats);
  }

  /** Adds the worker's new drawings to the stage's, and has its stamps refer to those. */
  #takeIn(drawings: Stage["drawings"], stamps: Stamp[]): void {
    for (const drawing of drawings) this.stage.drawings.push(drawing);
    for (const stamp of stamps) {
      if (stamp.drawing !== null) stamp.drawing += this.#firstDrawing;
    }
  }

  start(): Promise<Reached> {
    return this.at([]);
  }

  async make(position: Reached, offer: Offer): Promise<Reached> {
    const move = position.numbers[position.offers.indexOf(offer)];
    const next = await this.at([...pathTo(position), move]);
    return { ...next, from: { position, move }, plan: planAfter(position.plan, move) };
  }

  beats(position: Reached, offer: Offer): Promise<Beat[]> {
    const move = position.numbers[position.offers.indexOf(offer)];
    return this.beatsAt(pathTo(position), move, position.tracks);
  }

  async advise(position: Reached): Promise<Advice> {
    const counsel = await this.#counsel(position);
    position.plan = counsel.plan ?? position.plan;
    // Moves of two members on one cell are written alike, so the plan says which is meant.
    const offer = position.offers[position.numbers.indexOf(counsel.plan?.path[0] ?? -1)];
    return offer && "move" in counsel ? { ...counsel, move: offer.text } : counsel;
  }

  #counsel(position: Reached): Promise<Counsel> {
    if (position.from) return this.#ask(this.#advisers.later, position);
    this.#verdict ??= this.#ask(this.#advisers.start, position);
    return this.#verdict;
  }

  async #ask(adviser: Engine, position: Reached): Promise<Counsel> {
    const { project, index } = this.level;
    const question = { path: pathTo(position), plan: position.plan };
    const advice = adviser.run(
      "advise",
      project,
      index,
      question,
      MEMORY.background,
      SECONDS_FOR_ADVICE,
    );
    try {
      return await adviser.within(SECONDS_FOR_ADVICE, advice);
    } catch (error) {
      // The player puts the reason inside a sentence of its own.
      const why = messageOf(error).toLowerCase().replace(/\.$/, "");
      return { kind: "unknown", why };
    }
  }
}
