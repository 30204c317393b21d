// Calls the engine in a worker. Rules may never end, so the page runs none of it itself.
import type { Functions, Name, News, Request, Response } from "./protocol.js";
import type { Runtime } from "./runtime.js";

const HALTS = {
  user: "It was stopped.",
  time: "It stopped at the time limit.",
  memory: "It stopped at the memory limit: the browser has no more to give.",
  depth: "The rules nest too deeply for this browser.",
  fault: "The engine failed.",
  start: "The engine could not start.",
};

const WORKER_REFUSED =
  "The browser refuses to run its worker, as it does if the host's security policy forbids blob: workers.";

/** Ends a call that had no answer. */
export class Halt extends Error {
  constructor(
    readonly reason: keyof typeof HALTS,
    detail = "",
  ) {
    super(`${HALTS[reason]} ${detail}`.trim());
  }
}

export function isHalt(error: unknown, reason: Halt["reason"]): boolean {
  return error instanceof Halt && error.reason === reason;
}

export const wasStopped = (error: unknown): boolean => isHalt(error, "user");

/** A search gets this long after its time limit to end by itself, and to say how far it came. */
const GRACE_SECONDS = 2;

const isHandHeld = matchMedia("(pointer: coarse)").matches;

/**
 * In MiB: for a search that the user asks for, and for one that starts by itself. A phone gets
 * less, since it may close a page that takes too much.
 */
export const MEMORY = isHandHeld
  ? { asked: 256, background: 128 }
  : { asked: 1024, background: 256 };

interface Call {
  resolve(value: unknown): void;
  reject(error: Error): void;
}

/** One worker at a time, which starts at the first call after a stop. */
export class Engine {
  #worker: Worker | undefined;
  /** Those that have no answer yet. The worker answers them in order. */
  #calls: Call[] = [];
  onNews: (news: News) => void = () => {};

  constructor(readonly runtime: Runtime) {}

  get isRunning(): boolean {
    return this.#worker !== undefined;
  }

  call<N extends Name>(
    name: N,
    ...args: Parameters<Functions[N]>
  ): Promise<ReturnType<Functions[N]>> {
    return new Promise((resolve, reject) => {
      this.#calls.push({ resolve, reject });
      try {
        this.#worker ??= this.#start();
      } catch (error) {
        this.stop(new Halt("start", `The browser refuses to make a worker: ${error}`));
        return;
      }
      this.#worker.postMessage({ name, args } satisfies Request);
    });
  }

  /**
   * Makes a call in a worker of its own, in place of any other work, and then ends the worker.
   * Only a worker's end gives its memory back.
   */
  async run<N extends Name>(
    name: N,
    ...args: Parameters<Functions[N]>
  ): Promise<ReturnType<Functions[N]>> {
    this.stop();
    const answer = this.call(name, ...args);
    const worker = this.#worker;
    try {
      return await answer;
    } finally {
      // A later run may have started another worker.
      if (worker === this.#worker) this.stop();
    }
  }

  /** A search keeps to its own time limit. This holds the rest of its work to it too. */
  async within<T>(seconds: number, answer: Promise<T>): Promise<T> {
    const timer = setTimeout(() => this.stop(new Halt("time")), (seconds + GRACE_SECONDS) * 1000);
    return answer.finally(() => clearTimeout(timer));
  }

  /** Ends the worker. Every call that has no answer yet fails with `halt`. */
  stop(halt = new Halt("user")): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const call of this.#calls.splice(0)) call.reject(halt);
  }

  #start(): Worker {
    const worker = new Worker(this.runtime.script);
    // What a worker sent before it was stopped may still arrive, and is ignored.
    worker.onmessage = ({ data }: MessageEvent<Response>) => {
      if (worker === this.#worker) this.#take(data);
    };
    // A worker catches the errors of its calls, so this is one of starting.
    worker.onerror = (event) => {
      if (worker === this.#worker) this.stop(new Halt("start", event.message || WORKER_REFUSED));
    };
    worker.postMessage({ module: this.runtime.module } satisfies Request);
    return worker;
  }

  #take(response: Response): void {
    switch (response.kind) {
      case "result":
        return this.#calls.shift()?.resolve(response.value);
      case "refusal":
        return this.#calls.shift()?.reject(new Error(response.text));
      case "panic":
        return this.stop(new Halt("fault", response.text));
      case "unstarted":
        return this.stop(new Halt("start", response.text));
      case "trap":
        return this.stop(new Halt("memory"));
      case "overflow":
        return this.stop(new Halt("depth"));
      default:
        return this.onNews(response);
    }
  }
}
