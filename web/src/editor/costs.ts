// Each level's best cost, beside its name, and whether its `expect` lines hold. Only the levels
// that are in sight are searched.
import { Decoration, type EditorView, WidgetType } from "@codemirror/view";
import { Engine, isHalt, MEMORY, wasStopped } from "../engine/engine.js";
import type { Cost } from "../engine/protocol.js";
import type { Runtime } from "../engine/runtime.js";
import type { Subject } from "../engine/version.js";
import { element, messageOf } from "../page/dom.js";
import { Corrections } from "./corrections.js";
import { Marks } from "./marks.js";

/** Nobody has asked for this search, so a hard level must not hold up those after it for long. */
const SECONDS_FOR_A_LEVEL = 2;
/** While the user types, the cores are left to the checker. */
const PAUSE_MILLISECONDS = 200;

/** A cost has no tone until it is known. */
type Label = Cost | { text: string; tone: "" };

export function showCost(badge: HTMLElement, { text, tone }: Label): void {
  badge.textContent = text;
  badge.className = `cost ${tone}`;
}

class CostLabel extends WidgetType {
  constructor(readonly label: Label) {
    super();
  }

  override eq(other: CostLabel): boolean {
    return other.label.text === this.label.text;
  }

  toDOM(): HTMLElement {
    const badge = element("span", {});
    showCost(badge, this.label);
    return badge;
  }
}

export class Costs {
  readonly marks = new Marks();
  readonly corrections = new Corrections();
  onFound: () => void = () => {};
  #engine: Engine;
  /** By a level's id. */
  #known = new Map<string, Cost>();
  #inText: Subject[] = [];
  #inList: Subject[] = [];
  /** The level whose search is under way. */
  #searched: Subject | undefined;
  #timer = 0;

  constructor(runtime: Runtime) {
    this.#engine = new Engine(runtime);
  }

  of(level: Subject): Label {
    if (!level.head) return { text: "has errors", tone: "bad" };
    return this.#known.get(level.id) ?? { text: "searching…", tone: "" };
  }

  /** Says which levels of the text to search, the most wanted first. */
  want(levels: Subject[]): void {
    this.#inText = levels;
    this.#plan();
  }

  /** Says which levels the list shows. They are searched after those of the text. */
  wantListed(levels: Subject[]): void {
    this.#inList = levels;
    this.#plan();
  }

  get #wanted(): Subject[] {
    const isOpen = (level: Subject): boolean =>
      !this.#known.has(level.id) || !this.corrections.wasSought(level);
    return [...this.#inText, ...this.#inList].filter((level) => level.head && isOpen(level));
  }

  /** The search of a level that is not wanted any more is stopped. */
  #plan(): void {
    const searched = this.#searched;
    if (searched && !this.#isInSight(searched)) this.#engine.stop();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#searchWanted(), PAUSE_MILLISECONDS);
  }

  #isInSight(level: Subject): boolean {
    return [...this.#inText, ...this.#inList].some(({ id }) => id === level.id);
  }

  async #searchWanted(): Promise<void> {
    if (this.#searched) return;
    for (let level = this.#wanted.at(0); level; level = this.#wanted.at(0)) {
      this.#searched = level;
      try {
        if (this.#known.has(level.id)) await this.#seekCorrection(level);
        else this.#known.set(level.id, await this.#seekCost(level));
      } catch {
        // It was stopped, and the timer that was set then starts what is wanted now.
        break;
      }
      this.onFound();
    }
    this.#searched = undefined;
    // Only a worker's end gives its memory back.
    this.#engine.stop();
  }

  /** Throws only if the search is stopped because the level is not wanted any more. */
  async #seekCost({ project, index }: Subject): Promise<Cost> {
    const cost = this.#engine.call("cost", project, index, MEMORY.background, SECONDS_FOR_A_LEVEL);
    try {
      return await this.#engine.within(SECONDS_FOR_A_LEVEL, cost);
    } catch (error) {
      if (wasStopped(error)) throw error;
      return { text: isHalt(error, "time") ? "search stopped" : messageOf(error), tone: "notice" };
    }
  }

  /** Throws as `seekCost` does. */
  async #seekCorrection(level: Subject): Promise<void> {
    const { project, index } = level;
    const proof = this.#engine.call(
      "correction",
      project,
      index,
      MEMORY.background,
      SECONDS_FOR_A_LEVEL,
    );
    try {
      this.corrections.keep(level, await this.#engine.within(SECONDS_FOR_A_LEVEL, proof));
    } catch (error) {
      if (wasStopped(error)) throw error;
      this.corrections.keep(level, undefined);
    }
  }

  /** Puts each level's label at the end of its first line, and marks its stale lines. */
  show(view: EditorView, levels: Subject[]): void {
    const labels = [];
    for (const level of levels) {
      if (!level.head) continue;
      const label = Decoration.widget({ widget: new CostLabel(this.of(level)), side: 1 });
      const line = view.state.doc.lineAt(level.head.to);
      labels.push(label.range(line.to), ...this.corrections.marksFor(view, level));
    }
    this.marks.set(view, labels);
  }
}
