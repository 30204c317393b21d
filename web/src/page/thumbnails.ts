// Small pictures of levels. Each is drawn when it comes into view, so a long list opens at once.
import { Engine } from "../engine/engine.js";
import type { Project } from "../engine/protocol.js";
import type { Runtime } from "../engine/runtime.js";
import { element, svg } from "./dom.js";

/** A look may run rules that never end, and must not hold up the other pictures for longer. */
const MOST_SECONDS = 8;
/** While a list is scrolled, one worker serves. After this long without work it is ended. */
const IDLE_MILLISECONDS = 3000;

/** Keeps the ids of one picture's drawings apart from those of another on the page. */
let picturesMade = 0;

export class Thumbnails {
  #engine: Engine;
  #levels = new WeakMap<Element, { project: Project; level: number }>();
  /** The frames that are in view and still empty, in the order in which they came. */
  #due = new Set<Element>();
  #isDrawing = false;
  #idleTimer: ReturnType<typeof setTimeout> | undefined;
  #observer = new IntersectionObserver((entries) => this.#notice(entries));

  constructor(runtime: Runtime) {
    this.#engine = new Engine(runtime);
  }

  /** A frame that fills itself. It stays empty if the level has errors, or is huge. */
  of(project: Project, level: number): HTMLElement {
    const frame = element("span", { className: "thumbnail", ariaHidden: "true" });
    this.#levels.set(frame, { project, level });
    this.#observer.observe(frame);
    return frame;
  }

  #notice(entries: IntersectionObserverEntry[]): void {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting) this.#due.add(target);
      else this.#due.delete(target);
    }
    if (!this.#isDrawing) void this.#drawAllDue();
  }

  async #drawAllDue(): Promise<void> {
    clearTimeout(this.#idleTimer);
    this.#isDrawing = true;
    // The loop also meets the frames that come into view meanwhile, and skips those that leave it.
    for (const frame of this.#due) {
      this.#observer.unobserve(frame);
      await this.#draw(frame);
      this.#due.delete(frame);
    }
    this.#isDrawing = false;
    this.#idleTimer = setTimeout(() => this.#engine.stop(), IDLE_MILLISECONDS);
  }

  async #draw(frame: Element): Promise<void> {
    const wanted = this.#levels.get(frame);
    if (!wanted) return;
    const prefix = `thumbnail${picturesMade++}-`;
    try {
      const drawing = this.#engine.call("thumbnail", wanted.project, wanted.level, prefix);
      frame.replaceChildren(svg(await this.#engine.within(MOST_SECONDS, drawing)));
    } catch {
      // The level's name is still there, and opening it tells what is wrong.
    }
  }
}
