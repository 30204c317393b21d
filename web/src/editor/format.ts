// The Format button and its key. Only the layout is replaced, so the cursor stays by its word.
import { isolateHistory } from "@codemirror/commands";
import { type ChangeSpec, type Extension, Prec } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { Engine } from "../engine/engine.js";
import type { Project } from "../engine/protocol.js";
import { part } from "../page/dom.js";
import { complain, isSaid, notifyOf } from "../page/notice.js";
import { narrowed } from "./narrowed.js";

/** What the formatter may add or take away. */
const LAYOUT = /[\s;]*/y;

function endOfLayout(text: string, start: number): number {
  LAYOUT.lastIndex = start;
  LAYOUT.test(text);
  return LAYOUT.lastIndex;
}

/** One change for each run of layout in which the two texts differ. */
function layoutChanges(before: string, after: string): ChangeSpec[] {
  const changes: ChangeSpec[] = [];
  let from = 0;
  let start = 0;
  while (from <= before.length) {
    const to = endOfLayout(before, from);
    const end = endOfLayout(after, start);
    if (before[to] !== after[end]) {
      // More than the layout differs here, so the rest is replaced as a whole.
      changes.push(narrowed(before, { from, to: before.length, insert: after.slice(start) }));
      break;
    }
    const insert = after.slice(start, end);
    if (insert !== before.slice(from, to)) changes.push(narrowed(before, { from, to, insert }));
    from = to + 1;
    start = end + 1;
  }
  return changes;
}

/** On a Mac these keys type a letter, so only the key's place on the keyboard tells. */
function isFormatKey({ shiftKey, altKey, ctrlKey, metaKey, key, code }: KeyboardEvent): boolean {
  return shiftKey && altKey && !ctrlKey && !metaKey && (key === "F" || code === "KeyF");
}

export class Formatter {
  readonly extension: Extension = Prec.high(
    EditorView.domEventHandlers({
      keydown: (event) => {
        if (!isFormatKey(event)) return false;
        this.#format().catch(complain);
        return true;
      },
    }),
  );

  /** `project` gives the text as it is now. */
  constructor(
    private view: EditorView,
    private engine: Engine,
    private project: () => Project,
  ) {
    const button = part("#format");
    button.onclick = () => this.#format().catch(complain);
    // The keyboard stays in the text, so that typing can go on.
    button.onmousedown = (event) => event.preventDefault();
  }

  /** Takes back the notice about syntax errors, if they have been mended. */
  async reconsider(): Promise<void> {
    if (!isSaid("format")) return;
    const formatted = await this.engine.call("format", this.project());
    if (formatted !== undefined) notifyOf("format", "");
  }

  async #format(): Promise<void> {
    const project = this.project();
    const formatted = await this.engine.call("format", project);
    if (project.text !== this.project().text) return;
    notifyOf("format", formatted === undefined ? "Mend the syntax errors first." : "");
    if (formatted === undefined) return;
    this.view.dispatch({
      changes: layoutChanges(project.text, formatted),
      annotations: isolateHistory.of("full"),
    });
  }
}
