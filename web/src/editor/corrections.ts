// The `expect` lines that are proved stale, their marks, and the edit that updates them.
import type { Range } from "@codemirror/state";
import { Decoration, type EditorView, WidgetType } from "@codemirror/view";
import type { Correction, Edit } from "../engine/protocol.js";
import type { Subject } from "../engine/version.js";
import { element } from "../page/dom.js";

const STALE_LINE = Decoration.mark({ class: "stale-line" });

/** What becomes of one line, in a few words. */
function effectOf(truth: string | null): string {
  if (truth === null) return "Make it a comment";
  const isLong = truth.includes("\n") || truth.includes('"');
  return isLong ? "Write the best moves" : `Write ${truth}`;
}

/** What an update would do, a line for each line. */
export function correctionInWords({ lines }: Correction): string {
  const asLine = (truth: string | null): string =>
    truth === null ? "Make a test that fails a comment" : effectOf(truth);
  return lines.map(({ truth }) => asLine(truth)).join("\n");
}

class QuickFix extends WidgetType {
  constructor(
    private words: string,
    private id: string,
    private onFix: (id: string) => void,
  ) {
    super();
  }

  override eq(other: QuickFix): boolean {
    return other.words === this.words && other.id === this.id;
  }

  toDOM(): HTMLElement {
    const title = "This line no longer holds. A click updates the level's expect lines.";
    const onclick = (): void => this.onFix(this.id);
    return element("button", { className: "quick-fix", title, onclick }, this.words);
  }
}

export class Corrections {
  /** A quick fix is clicked, in the level with this id. */
  onFix: (id: string) => void = () => {};
  /** By a level's id, with places counted from its start. Where no proof was found, it has none. */
  #known = new Map<string, Correction | undefined>();

  wasSought({ id }: Subject): boolean {
    return this.#known.has(id);
  }

  /** Whether it is known which of the level's lines hold. */
  isProved({ id }: Subject): boolean {
    return this.#known.get(id) !== undefined;
  }

  failsSharedTest({ id }: Subject): boolean {
    return this.#known.get(id)?.failsSharedTest ?? false;
  }

  keep({ id, whole }: Subject, correction: Correction | undefined): void {
    for (const line of correction?.lines ?? []) {
      line.from -= whole.from;
      line.to -= whole.from;
    }
    this.#known.set(id, correction ?? this.#known.get(id));
  }

  /** Gives nothing unless some line of the level is known to be stale. */
  of({ id }: Subject): Correction | undefined {
    const correction = this.#known.get(id);
    return correction?.lines.length ? correction : undefined;
  }

  /** One edit that updates all these levels, which are of one version and in its order. */
  editFor(levels: Subject[]): Edit | undefined {
    let edit: Edit | undefined;
    for (const level of levels) {
      const correction = this.of(level);
      if (!correction) continue;
      const { from, to } = level.whole;
      edit ??= { from, to: from, insert: "" };
      edit.insert += level.project.text.slice(edit.to, from) + correction.text;
      edit.to = to;
    }
    return edit;
  }

  /** Underlines a level's stale lines, and puts a quick fix after each. */
  marksFor(view: EditorView, level: Subject): Range<Decoration>[] {
    const marks = [];
    const start = level.whole.from;
    for (const { from, to, truth } of this.of(level)?.lines ?? []) {
      const widget = new QuickFix(effectOf(truth), level.id, (id) => this.onFix(id));
      const lineEnd = view.state.doc.lineAt(start + to).to;
      marks.push(STALE_LINE.range(start + from, start + to));
      marks.push(Decoration.widget({ widget, side: 2 }).range(lineEnd));
    }
    return marks;
  }
}
