// A source of positions for the player, which asks the engine for each one.
import type { Advice, Offer, Source, Stage } from "../../../src/present/render/html/player/types.js";
import { Engine, MEMORY } from "../engine/engine.js";
import type { LivePosition } from "../engine/protocol.js";
import type { Runtime } from "../engine/runtime.js";
import type { Subject } from "../engine/version.js";
import type { Busy } from "../page/busy.js";
import { messageOf } from "../page/dom.js";

const SECONDS_FOR_ADVICE = 10;

/** `from` is the position before it, and the number of the move between them. */
type Reached = LivePosition & { from?: [Reached, number] };

function pathTo(position: Reached): number[] {
  const path = [];
  for (let step = position.from; step; step = step[0].from) path.push(step[1]);
  return path.reverse();
}

export class LiveSource implements Source<Reached> {
  stage!: Stage;
  onFault: (fault: string | null) => void = () => {};
  #engine: Engine;
  /** Apart, so that asking for a hint does not end the search for the best cost. */
  #advisers: { start: Engine; later: Engine };
  #verdict: Promise<Advice> | undefined;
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

  /** Also after a stop, so that play can go on without the move that took too long. */
  async open(): Promise<this> {
    const stage = await this.#waitFor(this.#engine.call("open", this.level.project, this.level.index));
    this.#firstDrawing = this.stage?.drawings.length ?? 0;
    if (this.stage) this.stage.drawings = this.stage.drawings.concat(stage.drawings);
    else this.stage = stage;
    return this;
  }

  close(): void {
    [this.#engine, ...Object.values(this.#advisers)].forEach((engine) => engine.stop());
  }

  #waitFor<T>(work: Promise<T>): Promise<T> {
    return this.busy.during(work, "Working out the moves", () => this.#engine.stop());
  }

  async at(path: number[]): Promise<LivePosition> {
    if (!this.#engine.isRunning) await this.open();
    const position = await this.#waitFor(this.#engine.call("position", Uint32Array.from(path)));
    for (const drawing of position.drawings) this.stage.drawings.push(drawing);
    for (const sprite of position.tracks.flat()) if (sprite.drawing !== null) sprite.drawing += this.#firstDrawing;
    this.onFault(position.fault);
    return position;
  }

  start(): Promise<Reached> {
    return this.at([]);
  }

  async make(position: Reached, offer: Offer): Promise<Reached> {
    const number = position.numbers[position.offers.indexOf(offer)];
    return { ...(await this.at([...pathTo(position), number])), from: [position, number] };
  }

  advise(position: Reached): Promise<Advice> {
    const ask = (engine: Engine): Promise<Advice> => {
      const { project, index } = this.level;
      const advice = engine.run("advise", project, index, Uint32Array.from(pathTo(position)), MEMORY.background, SECONDS_FOR_ADVICE);
      return engine.within(SECONDS_FOR_ADVICE, advice).catch((error) => ({ kind: "unknown", why: messageOf(error).toLowerCase().replace(/\.$/, "") }));
    };
    return position.from ? ask(this.#advisers.later) : (this.#verdict ??= ask(this.#advisers.start));
  }
}
