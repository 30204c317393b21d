// Changes to the list of levels. Each is one edit of the text, and so one step of undo.
import { redo, undo } from "@codemirror/commands";
import type { Editor, Holder } from "../../editor/editor.js";
import { Engine } from "../../engine/engine.js";
import type { Arrangement, Project } from "../../engine/protocol.js";
import type { Runtime } from "../../engine/runtime.js";

type Change = (project: Project, index: number) => Promise<Arrangement>;

export class LevelChanges {
  #engine: Engine;
  /** Each change is made on the text that the one before it left. */
  #queue: Promise<unknown> = Promise.resolve();

  constructor(
    runtime: Runtime,
    private holder: Holder,
    private editor: Editor,
  ) {
    this.#engine = new Engine(runtime);
  }

  /** It is settled once all that was asked for is done. */
  get settled(): Promise<unknown> {
    return this.#queue;
  }

  stop(): void {
    this.#engine.stop();
  }

  add(): Promise<void> {
    return this.#make((project, index) => this.#engine.call("addLevel", project, index));
  }

  duplicate(): Promise<void> {
    return this.#make((project, index) => this.#engine.call("duplicateLevel", project, index));
  }

  rename(index: number, name: string): Promise<void> {
    return this.#make((project) => this.#engine.call("renameLevel", project, index, name));
  }

  /** Moves the level in hand by so many places, as far as there are any. */
  shift(places: number): Promise<void> {
    return this.#make((project, index) =>
      this.#engine.call("moveLevel", project, index, Math.max(index + places, 0)),
    );
  }

  move(index: number, place: number): Promise<void> {
    return this.#make((project) => this.#engine.call("moveLevel", project, index, place));
  }

  delete(): Promise<void> {
    return this.#make((project, index) => this.#engine.call("deleteLevel", project, index));
  }

  /** Puts the cursor in a level, once the changes before that are made. */
  choose(index: number): Promise<void> {
    return this.#enqueue(() => this.#reveal(() => index));
  }

  /** Does the same for the level that is so many places on, as far as there are any. */
  chooseOnward(places: number): Promise<void> {
    return this.#enqueue(() => this.#reveal((inHand) => inHand + places));
  }

  async #reveal(indexAfter: (inHand: number) => number): Promise<void> {
    const levels = (await this.editor.checked())?.levels ?? [];
    const index = Math.max(indexAfter(this.editor.level?.index ?? 0), 0);
    const level = levels[index] ?? levels.at(-1);
    if (level) this.editor.reveal(level.whole);
  }

  undo(): Promise<void> {
    return this.#enqueue(() => undo(this.editor.view));
  }

  redo(): Promise<void> {
    return this.#enqueue(() => redo(this.editor.view));
  }

  #enqueue(work: () => unknown): Promise<void> {
    const done = this.#queue.then(async () => {
      await work();
    });
    // Whoever asked for the work is told of its failure, and the next is not held up by it.
    this.#queue = done.catch(() => {});
    return done;
  }

  #make(change: Change): Promise<void> {
    return this.#enqueue(async () => {
      await this.editor.checked();
      const { project } = this.holder;
      const { text, cursor } = await change(project, this.editor.level?.index ?? 0);
      const edit = { from: 0, to: project.text.length, insert: text };
      if (!this.editor.apply(project.text, edit)) {
        throw new Error("The text has changed meanwhile. Try again.");
      }
      this.editor.reveal({ from: cursor, to: cursor });
      await this.editor.checked();
    });
  }
}
