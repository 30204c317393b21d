// The text, which is the only record of a puzzle. It is checked after every change.
import { isolateHistory } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension, Transaction, type TransactionSpec } from "@codemirror/state";
import { Decoration, EditorView, type ViewUpdate } from "@codemirror/view";
import { Engine } from "../engine/engine.js";
import type { Edit, Example, Outline, Project, Stretch } from "../engine/protocol.js";
import type { Runtime } from "../engine/runtime.js";
import { type Subject, type Version, versionOf } from "../engine/version.js";
import { carryGamesOver } from "../keep/carrying.js";
import { Busy } from "../page/busy.js";
import { element, messageOf, part } from "../page/dom.js";
import { complain, notifyOf } from "../page/notice.js";
import { assistance } from "./assist.js";
import { basics } from "./basics.js";
import { Costs } from "./costs.js";
import { asDiagnostic, asEntry } from "./findings.js";
import { Formatter } from "./format.js";
import { Marks } from "./marks.js";
import { narrowed } from "./narrowed.js";

/** A check that has taken this long gives way to that of a newer text. */
const PATIENCE_MILLISECONDS = 500;

/** What keeps the open puzzle, and is told of each change to its text. */
export interface Holder {
  readonly project: Project;
  readonly examples: Example[];
  change(text: string): void;
}

/** Where the new text of an edit starts or ends, apart from white space. */
function edgeOf({ from, insert }: Edit, edge: "start" | "end"): number {
  return from + (edge === "start" ? insert.search(/\S/) : insert.trimEnd().length);
}

export class Editor {
  readonly view = new EditorView({ parent: part("#text") });
  readonly costs: Costs;
  /** The latest version that was checked. */
  version: Version | undefined;
  /** The level of that version which the cursor was last in. */
  level: Subject | undefined;
  /** The version, the level or a cost may have changed. */
  onUpdate: () => void = () => {};
  /** The text must be brought into sight. */
  onVisit: () => void = () => {};
  #engine: Engine;
  #busy = new Busy();
  #colours = new Marks();
  #formatter: Formatter;
  #extensions: Extension;
  #isChecking = false;
  /** Whether something has changed since the last check began. */
  #isOutdated = false;
  /** The timer that stops an outdated check, or 0. */
  #patience = 0;
  /** Those who wait for the checks to end. */
  #waiting: (() => void)[] = [];

  constructor(
    runtime: Runtime,
    private holder: Holder,
  ) {
    this.#engine = new Engine(runtime);
    this.costs = new Costs(runtime);
    this.costs.onFound = () => this.#refresh();
    this.costs.corrections.onFix = (id) => {
      this.correct(this.version?.levels.filter((level) => level.id === id) ?? []);
    };
    this.#formatter = new Formatter(this.view, this.#engine, () => holder.project);
    part("#findings").before(this.#busy.element);
    this.#extensions = [
      this.#formatter.extension,
      basics,
      assistance(this.#engine, () => holder.project),
      this.#colours.extension,
      this.costs.marks.extension,
      EditorView.updateListener.of((update) => this.#onUpdate(update)),
    ];
  }

  get #isChecked(): boolean {
    return this.version?.project.text === this.holder.project.text;
  }

  /** Opens another puzzle, with a history of its own. */
  load(text: string): void {
    this.view.setState(EditorState.create({ doc: text, extensions: this.#extensions }));
    // A new state leaves the view scrolled as it was.
    this.view.dispatch({ effects: EditorView.scrollIntoView(0, { y: "end", x: "end" }) });
    this.version = undefined;
    this.level = undefined;
    part("#findings").replaceChildren();
    this.onUpdate();
    this.#engine.stop();
    this.recheck();
  }

  /** Takes the text that another tab has written. Undo is only for what was done in this one. */
  follow(text: string): void {
    const base = this.view.state.doc.toString();
    const changes = narrowed(base, { from: 0, to: base.length, insert: text });
    this.view.dispatch({ changes, annotations: Transaction.addToHistory.of(false) });
  }

  /** Checks again, after a change to the text or to a file that it may use. */
  recheck(): void {
    this.#isOutdated = true;
    void this.#check();
  }

  /**
   * Makes an edit as one step of undo, and returns whether it could: the text must still be `base`.
   * The cursor may be sent to an end of what is new.
   */
  apply(base: string, edit: Edit, cursor?: "start" | "end"): boolean {
    if (base !== this.holder.project.text) return false;
    const transaction: TransactionSpec = {
      changes: narrowed(base, edit),
      annotations: isolateHistory.of("full"),
    };
    if (cursor) {
      const anchor = edgeOf(edit, cursor);
      transaction.selection = { anchor };
      transaction.effects = EditorView.scrollIntoView(anchor, { y: "center" });
    }
    this.view.dispatch(transaction);
    return true;
  }

  /** Updates the stale `expect` lines of some levels in one edit, and returns whether it could. */
  correct(levels: Subject[]): boolean {
    const edit = this.costs.corrections.editFor(levels);
    if (!edit) return false;
    // The cursor must stay in its level, which the edit may cover and move.
    const inHand = this.level;
    const before = levels.filter(({ index }) => inHand && index < inHand.index);
    const early = this.costs.corrections.editFor(before);
    if (!this.apply(levels[0].project.text, edit)) return false;
    if (inHand && early) {
      const start = inHand.whole.from + early.insert.length - (early.to - early.from);
      this.view.dispatch({ selection: { anchor: start } });
    }
    return true;
  }

  /** Waits until the text is checked. It gives nothing if that check has failed. */
  async checked(): Promise<Version | undefined> {
    if (this.#isChecking) await new Promise<void>((resolve) => this.#waiting.push(resolve));
    return this.#isChecked ? this.version : undefined;
  }

  /** Puts the cursor at the start of a stretch, and scrolls to it. */
  reveal({ from }: Stretch): void {
    const anchor = Math.min(from, this.view.state.doc.length);
    this.view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
  }

  /** Reveals a place, and also brings the text into sight and the keyboard to it. */
  visit(place: Stretch): void {
    this.onVisit();
    this.reveal(place);
    this.view.focus();
  }

  #onUpdate({ docChanged, selectionSet, viewportChanged, state, transactions }: ViewUpdate): void {
    if (docChanged) {
      const isByHand = transactions.some((change) => change.annotation(Transaction.userEvent));
      if (isByHand) notifyOf("failure", "");
      this.holder.change(state.doc.toString());
      if (this.#isChecking && !this.#patience) {
        this.#patience = setTimeout(() => this.#engine.stop(), PATIENCE_MILLISECONDS);
      }
      this.recheck();
    } else if (viewportChanged || selectionSet) {
      // The view may not be changed from within its own update.
      queueMicrotask(() => this.#refresh());
      // If the colouring fails, the text only stays plain.
      if (viewportChanged) this.#colour().catch(() => {});
    }
  }

  /** One check runs at a time. The answer for a text that has changed meanwhile is dropped. */
  async #check(): Promise<void> {
    if (this.#isChecking) return;
    this.#isChecking = true;
    this.#isOutdated = false;
    const { project } = this.holder;
    const { doc } = this.view.state;
    try {
      const answers = Promise.all([this.#engine.call("check", project), this.#colour()]);
      const [outline] = await this.#busy.during(answers, "Checking", () => this.#engine.stop());
      const version = versionOf(project, outline);
      const check = (other: Project): Promise<Outline> => this.#engine.call("check", other);
      await carryGamesOver(version, this.holder.examples, check);
      if (doc === this.view.state.doc) this.#take(version);
      this.#formatter.reconsider().catch(complain);
    } catch (error) {
      const words = `This text was not checked. ${messageOf(error)}`;
      const failure = element("li", { className: "is-warning" }, words);
      if (doc === this.view.state.doc) part("#findings").replaceChildren(failure);
    }
    clearTimeout(this.#patience);
    this.#patience = 0;
    this.#isChecking = false;
    if (this.#isOutdated) void this.#check();
    else for (const resolve of this.#waiting.splice(0)) resolve();
  }

  /** Colours the part of the text that is in sight. */
  async #colour(): Promise<void> {
    const { doc } = this.view.state;
    const { from, to } = this.view.viewport;
    const tokens = await this.#engine.call("highlights", this.holder.project, from, to);
    if (doc !== this.view.state.doc) return;
    const marks = tokens.map((token) =>
      Decoration.mark({ class: `token-${token.text}` }).range(token.from, token.to),
    );
    this.#colours.set(this.view, marks);
  }

  #take(version: Version): void {
    this.version = version;
    const { findings } = version.outline;
    const mend = (edit: Edit): void => {
      this.apply(version.project.text, edit);
    };

    const diagnostics = findings.map((finding) => asDiagnostic(finding, mend));
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
    const { doc } = this.view.state;
    const entries = findings.map((finding) =>
      asEntry(finding, doc, mend, () => this.visit(finding)),
    );
    part("#findings").replaceChildren(...entries);
    this.#refresh();
  }

  /** Finds the level under the cursor, and shows the costs of those in sight. */
  #refresh(): void {
    if (!this.version || !this.#isChecked) return;
    const { levels } = this.version;
    const { viewport, state } = this.view;
    const cursor = state.selection.main.head;
    const underCursor = levels.findLast(({ whole }) => whole.from <= cursor && cursor <= whole.to);
    // While the cursor is in the rules, the level stays the one that it was.
    const lastIndex = Math.min(this.level?.index ?? 0, levels.length - 1);
    this.level = underCursor ?? levels.at(lastIndex);

    const inSight = levels.filter(
      ({ head, whole }) => head && viewport.from <= whole.to && whole.from <= viewport.to,
    );
    this.costs.want(this.level ? [this.level, ...inSight] : []);
    this.costs.show(this.view, inSight);
    this.onUpdate();
  }
}
