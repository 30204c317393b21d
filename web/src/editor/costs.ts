// Each level's best cost, beside its name. Only the levels that are in sight are searched.
import { Decoration, type EditorView, WidgetType } from "@codemirror/view";
import { Engine, isHalt, MEMORY, wasStopped } from "../engine/engine.js";
import type { Cost } from "../engine/protocol.js";
import type { Runtime } from "../engine/runtime.js";
import type { Subject } from "../engine/version.js";
import { element, messageOf } from "../page/dom.js";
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
  onFound: () => void = () => {};
  #engine: Engine;
  /** By a level's id. */
  #known = new Map<string, Cost>();
  #wanted: Subject[] = [];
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

  /** Says which levels to search, the most wanted first. The search of any other is stopped. */
  want(levels: Subject[]): void {
    this.#wanted = levels.filter(({ head, id }) => head && !this.#known.has(id));
    const isStillWanted = this.#wanted.some(({ id }) => id === this.#searched?.id);
    if (!isStillWanted) this.#engine.stop();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#searchWanted(), PAUSE_MILLISECONDS);
  }

  #nextWanted(): Subject | undefined {
    return this.#wanted.find(({ id }) => !this.#known.has(id));
  }

  async #searchWanted(): Promise<void> {
    if (this.#searched) return;
    for (let level = this.#nextWanted(); level; level = this.#nextWanted()) {
      this.#searched = level;
      const cost = await this.#search(level);
      if (!cost) break;
      this.#known.set(level.id, cost);
      this.onFound();
    }
    this.#searched = undefined;
    // Only a worker's end gives its memory back.
    this.#engine.stop();
  }

  /** Gives nothing if the search is stopped because the level is not wanted any more. */
  async #search({ project, index }: Subject): Promise<Cost | undefined> {
    try {
      const cost = this.#engine.call(
        "cost",
        project,
        index,
        MEMORY.background,
        SECONDS_FOR_A_LEVEL,
      );
      return await this.#engine.within(SECONDS_FOR_A_LEVEL, cost);
    } catch (error) {
      if (wasStopped(error)) return undefined;
      return { text: isHalt(error, "time") ? "search stopped" : messageOf(error), tone: "notice" };
    }
  }

  /** Puts each level's label at the end of its first line. */
  show(view: EditorView, levels: Subject[]): void {
    const labels = [];
    for (const level of levels) {
      if (!level.head) continue;
      const label = Decoration.widget({ widget: new CostLabel(this.of(level)), side: 1 });
      const line = view.state.doc.lineAt(level.head.to);
      labels.push(label.range(line.to));
    }
    this.marks.set(view, labels);
  }
}
