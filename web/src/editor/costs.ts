// Each level's best cost, beside its name. Only the levels that are in sight are searched.
import { Decoration, type EditorView, WidgetType } from "@codemirror/view";
import { Engine, Halt, MEMORY, wasStopped } from "../engine/engine.js";
import type { Cost } from "../engine/protocol.js";
import type { Runtime } from "../engine/runtime.js";
import type { Subject } from "../engine/version.js";
import { element, messageOf } from "../page/dom.js";
import { Marks } from "./marks.js";

const SECONDS_FOR_A_LEVEL = 2;
/** While the user types, the cores are left to the checker. */
const PAUSE_MILLISECONDS = 200;

/** It has no tone until it is known. */
type Label = Cost | { text: string; tone: "" };

export const labelled = ({ text, tone }: Label): Partial<HTMLElement> => ({ textContent: text, className: `cost ${tone}` });

class CostLabel extends WidgetType {
  constructor(readonly label: Label) {
    super();
  }

  override eq(other: CostLabel): boolean {
    return other.label.text === this.label.text;
  }

  toDOM(): HTMLElement {
    return element("span", labelled(this.label));
  }
}

export class Costs {
  readonly marks = new Marks();
  onFound: () => void = () => {};
  #engine: Engine;
  /** By a level's id. */
  #known = new Map<string, Cost>();
  #wanted: Subject[] = [];
  #searched: Subject | undefined;
  #timer = 0;

  constructor(runtime: Runtime) {
    this.#engine = new Engine(runtime);
  }

  of(level: Subject): Label {
    if (!level.head) return { text: "has errors", tone: "bad" };
    return this.#known.get(level.id) ?? { text: "searching…", tone: "" };
  }

  /** The first is wanted most. */
  want(levels: Subject[]): void {
    this.#wanted = levels.filter(({ head, id }) => head && !this.#known.has(id));
    if (!this.#wanted.some(({ id }) => id === this.#searched?.id)) this.#engine.stop();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.#search(), PAUSE_MILLISECONDS);
  }

  async #search(): Promise<void> {
    if (this.#searched) return;
    while ((this.#searched = this.#wanted.find(({ id }) => !this.#known.has(id)))) {
      const { project, index, id } = this.#searched;
      try {
        const cost = this.#engine.call("cost", project, index, MEMORY.background, SECONDS_FOR_A_LEVEL);
        this.#known.set(id, await this.#engine.within(SECONDS_FOR_A_LEVEL, cost));
      } catch (error) {
        if (wasStopped(error)) break;
        const text = error instanceof Halt && error.reason === "time" ? "search stopped" : messageOf(error);
        this.#known.set(id, { text, tone: "notice" });
      }
      this.onFound();
    }
    this.#searched = undefined;
    this.#engine.stop();
  }

  show(view: EditorView, levels: Subject[]): void {
    const labels = levels.flatMap((level) => {
      const label = Decoration.widget({ widget: new CostLabel(this.of(level)), side: 1 });
      return level.head ? [label.range(view.state.doc.lineAt(level.head.to).to)] : [];
    });
    this.marks.set(view, labels);
  }
}
