// The list of levels, in which they are added, copied, renamed, reordered and deleted.
import { redoDepth, undoDepth } from "@codemirror/commands";
import { counted } from "../../../../src/present/render/html/player/describe.js";
import type { Editor, Holder } from "../../editor/editor.js";
import { wasStopped } from "../../engine/engine.js";
import type { Runtime } from "../../engine/runtime.js";
import type { Subject } from "../../engine/version.js";
import { messageOf, part, withCode } from "../../page/dom.js";
import { Thumbnails } from "../../page/thumbnails.js";
import { historyStepOf } from "../../page/undoing.js";
import type { Pane } from "../pane.js";
import { Audit } from "./audit.js";
import { Cards } from "./cards.js";
import { LevelChanges } from "./changes.js";
import { Dragging } from "./dragging.js";

export class LevelsPane implements Pane {
  /** The level in hand is to be drawn on. */
  onDraw: () => void = () => {};
  readonly changes: LevelChanges;
  #root = part("#levels");
  #list = part("ol", this.#root);
  #place = part<HTMLInputElement>(".place input", this.#root);
  #status = part("[role=status]", this.#root);
  #cards: Cards;
  #audit: Audit;
  #levels: Subject[] = [];

  constructor(
    runtime: Runtime,
    holder: Holder,
    private editor: Editor,
  ) {
    this.changes = new LevelChanges(runtime, holder, editor);
    this.#cards = new Cards(this.#list, new Thumbnails(runtime), editor.costs);
    this.#audit = new Audit(runtime, editor);
    this.#list.after(this.#audit.busy.element);
    new Dragging(this.#list, this.#cards, (index, place) => this.#move(index, place));
    this.#wireButtons();
    this.#place.onchange = () => {
      const place = Math.trunc(this.#place.valueAsNumber);
      const index = editor.level?.index ?? 0;
      if (Number.isNaN(place)) this.#place.valueAsNumber = index + 1;
      else this.#move(index, this.#nearestIndex(place - 1));
    };
    this.#list.onclick = ({ target }) => this.#onClick(target);
    this.#list.ondblclick = ({ target }) => this.#onDoubleClick(target);
    this.#list.onkeydown = (event) => this.#onKey(event);
    this.#root.onkeydown = (event) => {
      const step = historyStepOf(event);
      if (step) void this.#tell(this.changes[step]());
    };
  }

  #button(action: string): HTMLButtonElement {
    return part(`[data-action=${action}]`, this.#root);
  }

  #wireButtons(): void {
    const actions: Record<string, () => void> = {
      add: () =>
        this.#tell(this.changes.add(), ({ name }) => `Added “${name}”. It is ready in Draw.`),
      duplicate: () => this.#tell(this.changes.duplicate(), ({ name }) => `The copy is “${name}”.`),
      rename: () => this.#rename(),
      delete: () => this.#delete(),
      earlier: () => this.#tell(this.changes.shift(-1), placeInWords),
      later: () => this.#tell(this.changes.shift(1), placeInWords),
      undo: () => this.#tell(this.changes.undo()),
      redo: () => this.#tell(this.changes.redo()),
      audit: async () => this.#say(await this.#audit.run()),
    };
    for (const [action, act] of Object.entries(actions)) this.#button(action).onclick = act;
  }

  clear(): void {
    this.changes.stop();
    this.#audit.stop();
    this.#say("");
    this.#levels = [];
    this.#cards.show([], undefined);
  }

  show(level: Subject | undefined): void {
    const levels = this.editor.version?.levels ?? [];
    const isOther = levels !== this.#levels || level?.index !== this.#cards.chosen?.index;
    this.#levels = levels;
    this.#cards.show(levels, level);
    // A cost that comes in must not wipe out a place that is being typed.
    if (isOther) this.#place.value = level ? String(level.index + 1) : "";
    this.#place.max = String(levels.length);
    this.#place.disabled = levels.length < 2;
    part(".count", this.#root).textContent = counted(levels.length, "level");

    const { state } = this.editor.view;
    const isUseful = {
      duplicate: level,
      rename: level,
      delete: level,
      audit: level,
      earlier: levels.length > 1,
      later: levels.length > 1,
      undo: undoDepth(state),
      redo: redoDepth(state),
    };
    for (const [action, is] of Object.entries(isUseful)) {
      // A button that was really disabled would drop the keyboard.
      this.#button(action).ariaDisabled = String(!is);
    }
  }

  #say(text: string, tone: "quiet" | "bad" = "quiet"): void {
    this.#status.className = tone;
    this.#status.replaceChildren(...withCode(text));
  }

  /** Waits for a change, and says how it went. `news` is given the level that is then in hand. */
  async #tell(change: Promise<void>, news?: (level: Subject) => string): Promise<void> {
    try {
      await this.#audit.busy.during(change, "Working", () => this.changes.stop());
      const { level } = this.editor;
      this.#say(news && level ? news(level) : "");
    } catch (error) {
      if (!wasStopped(error)) this.#say(messageOf(error), "bad");
    }
  }

  #nearestIndex(index: number): number {
    return Math.max(Math.min(index, this.#levels.length - 1), 0);
  }

  #move(index: number, place: number): void {
    void this.#tell(this.changes.move(index, place), placeInWords);
  }

  #delete(): void {
    const name = this.editor.level?.name;
    void this.#tell(this.changes.delete(), () => `Deleted “${name}”. Undo brings it back.`);
  }

  async #rename(): Promise<void> {
    await this.changes.settled;
    const card = this.#cards.chosen;
    const name = await card?.askName();
    if (card && name !== undefined) void this.#tell(this.changes.rename(card.index, name));
  }

  #onClick(target: EventTarget | null): void {
    const card = this.#cards.around(target);
    if (!card || target instanceof HTMLInputElement) return;
    if (target === card.update) this.editor.correct([this.#levels[card.index]]);
    void this.changes.choose(card.index);
    // Safari gives a button no focus by a click, and the update's button is about to go.
    card.face.focus({ preventScroll: true });
  }

  #onDoubleClick(target: EventTarget | null): void {
    if (!(target instanceof Element) || !target.closest(".face")) return;
    if (target.closest("b")) void this.#rename();
    else this.onDraw();
  }

  /** The arrows go from card to card. With Alt, they take the level along. */
  #onKey(event: KeyboardEvent): void {
    const { columns } = this.#cards;
    const all = this.#levels.length;
    const steps: Record<string, number | undefined> = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -columns,
      ArrowDown: columns,
      Home: -all,
      End: all,
    };
    const step = steps[event.key];
    if (step && event.altKey) void this.#tell(this.changes.shift(step), placeInWords);
    else if (step) void this.changes.chooseOnward(step);
    else if (event.key === "F2") void this.#rename();
    else if (event.key === "Delete") this.#delete();
    else return;
    event.preventDefault();
  }
}

function placeInWords({ name, index }: Subject): string {
  return `“${name}” is level ${index + 1}.`;
}
