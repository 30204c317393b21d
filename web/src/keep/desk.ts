// The puzzle that is open. An example or a link is only looked at until its first change, which
// makes it a new puzzle of the user's; so opening one never overwrites anything. A kept puzzle
// follows whatever another tab does to it.
import type { Example, Project } from "../engine/protocol.js";
import type { Runtime } from "../engine/runtime.js";
import { complain, notify, notifyAlso, notifyOf } from "../page/notice.js";
import starter from "../puzzles/starter.maze";
import { linkedPuzzle, puzzleToResume, recordVisit } from "./address.js";
import { askForPersistence } from "./persistence.js";
import * as shelf from "./shelf.js";
import { store } from "./storing.js";
import { exampleNamed, tidyShelf } from "./tidying.js";
import { NO_ROOM, otherTabNews } from "./wording.js";

/** Where `use` finds a file, in the order in which it looks. */
export type Origin = "copy" | "puzzle" | "example";

/** A text as the editor holds it, so that offsets agree. */
const withPlainLineEnds = (text: string): string => text.replaceAll(/\r\n?/g, "\n");

export class Desk {
  /** It has no name until the first puzzle is opened. */
  #puzzle: Project = { name: "", text: "", files: {} };
  /** The puzzle's entry on the shelf, as this tab last saw it. */
  #kept: shelf.Kept | undefined;
  #others: shelf.Kept[] = [];
  /** Whether there are changes that the browser would not keep. */
  #isUnsafe = false;
  /** Another puzzle has been opened. */
  onOpen: (puzzle: Project) => void = () => {};
  /** Another tab has changed the text. */
  onFollow: (text: string) => void = () => {};
  /** What `use` would find has changed. */
  onFiles: () => void = () => {};
  /** Anything about this puzzle or the others may have changed. */
  onUpdate: () => void = () => {};

  constructor(
    private runtime: Runtime,
    readonly examples: Example[],
  ) {
    addEventListener("popstate", () => this.followAddress());
    addEventListener("beforeunload", (event) => {
      // This makes the browser ask before it leaves the page.
      if (this.#isUnsafe) event.preventDefault();
    });
    addEventListener("storage", (event) => {
      if (shelf.concernsPuzzles(event)) this.catchUp();
    });
    // A tab that the browser has put to sleep gets no word of what the others did meanwhile.
    addEventListener("pageshow", () => this.catchUp());
    addEventListener("focus", () => this.catchUp());
    document.addEventListener("visibilitychange", () => this.catchUp());
  }

  /** The puzzle, with every file of the user's that it could use. */
  get project(): Project {
    // Of two puzzles with one name, the older comes last, and wins.
    const others = Object.fromEntries(this.#others.map(({ name, text }) => [name, text]));
    return { ...this.#puzzle, files: { ...others, ...this.#puzzle.files } };
  }

  get kept(): shelf.Kept | undefined {
    return this.#kept;
  }

  /** The user's other puzzles. */
  get others(): shelf.Kept[] {
    return this.#others;
  }

  get isUnsafe(): boolean {
    return this.#isUnsafe;
  }

  /** Where a file that the puzzle uses comes from. */
  originOf(name: string): Origin {
    if (Object.hasOwn(this.#puzzle.files, name)) return "copy";
    return this.#others.some((other) => other.name === name) ? "puzzle" : "example";
  }

  /** Opens what the address stands for. */
  async followAddress(): Promise<void> {
    const fragment = location.hash;
    if (!fragment) {
      this.#resume();
      return;
    }
    try {
      const linked = await linkedPuzzle(fragment, this.runtime, this.examples);
      // The address may have changed again while the link was being unpacked.
      if (fragment === location.hash) this.#show(linked);
    } catch (error) {
      if (!this.#puzzle.name) this.#resume();
      complain(error);
    }
  }

  #resume(): void {
    const kept = puzzleToResume();
    if (!kept) {
      this.#show({ name: "ice-cave.maze", text: starter, files: {} });
      return;
    }
    const isShown = this.#show(kept, kept.id);
    if (isShown) recordVisit("replaceState", this.#kept);
  }

  open(kept: shelf.Kept): void {
    const isShown = this.#show(kept, kept.id);
    if (isShown) recordVisit("pushState", this.#kept);
  }

  /** Opens a puzzle that the shelf has no room for. */
  openUnkept(puzzle: Project): void {
    const isShown = this.#show(puzzle);
    if (isShown) notifyOf("room", NO_ROOM);
  }

  /**
   * Returns false if the user would rather stay with changes that are not kept. `id` is that of the
   * puzzle's entry on the shelf, if it has one.
   */
  #show(puzzle: Project, id?: string): boolean {
    if (this.#isUnsafe && !confirm("Your changes could not be kept. Leave them?")) return false;
    this.#isUnsafe = false;
    notify(tidyShelf(this.examples).join(" "));
    // Tidying may have changed the entry.
    this.#kept = id === undefined ? undefined : shelf.find(id);
    this.#take(this.#kept ?? puzzle);
    this.#readOthers();
    this.onOpen(this.#puzzle);
    this.onUpdate();
    return true;
  }

  #take({ name, text, files }: Project): void {
    this.#puzzle = { name: name || "puzzle.maze", text: withPlainLineEnds(text), files };
  }

  #readOthers(): void {
    this.#others = shelf.all().filter(({ id }) => id !== this.#kept?.id);
  }

  /** Reads the shelf again, after this tab or another may have changed it. */
  catchUp(): void {
    const before = this.project;
    if (!before.name) return;
    // Changes that only this tab has must not give way to the older text on the shelf.
    if (this.#kept && !this.#isUnsafe) this.#follow(this.#kept);
    this.#readOthers();
    const after = this.project;
    if (after.text !== before.text) this.onFollow(after.text);
    else if (!shelf.areSameFiles(after.files, before.files)) this.onFiles();
    this.onUpdate();
  }

  #follow(before: shelf.Kept): void {
    // A puzzle that has been erased counts as deleted.
    const now = shelf.find(before.id) ?? { deleted: Date.now(), ...before };
    const news = otherTabNews(before, now);
    if (news) notify(news);
    this.#kept = now;
    this.#take(now);
  }

  change(text: string): void {
    if (text !== this.#puzzle.text) this.#keep({ ...this.#puzzle, text });
  }

  rename(name: string): void {
    this.catchUp();
    this.#keep({ ...this.#puzzle, name }, { isNamedByUser: true });
  }

  /** Makes a link or an example a puzzle of the user's, as its first change would. */
  keep(): void {
    if (!this.#kept) this.#keep(this.#puzzle);
  }

  /** Makes the puzzle use the file that the others do. Its copy goes among the deleted puzzles. */
  dropCopy(name: string): void {
    this.catchUp();
    const { [name]: text, ...files } = this.#puzzle.files;
    if (text === undefined) return;
    try {
      shelf.addDeleted({ name, text, files: {} });
    } catch {
      notifyOf("room", NO_ROOM);
      return;
    }
    this.#keep({ ...this.#puzzle, files });
    this.onFiles();
  }

  /** Notes that the text has been saved as a file. */
  markSaved(): void {
    if (this.#kept) shelf.markSaved(this.#kept.id, this.#puzzle.text);
    this.catchUp();
  }

  /** Takes a change of the puzzle. If the browser will not keep it, this tab still has it. */
  #keep(puzzle: Project, { isNamedByUser = false } = {}): void {
    this.#puzzle = puzzle;
    // A copy under the example's own name would hide the example from `use`.
    const hidesExample = !this.#kept && !isNamedByUser && exampleNamed(this.examples, puzzle.name);
    const name = hidesExample ? `my-${puzzle.name}` : puzzle.name;
    try {
      this.#writeToShelf({ ...puzzle, name });
    } catch {
      this.#isUnsafe = true;
      notifyOf("room", NO_ROOM);
    }
    this.onUpdate();
  }

  /** Throws if there is no room. */
  #writeToShelf(puzzle: Project): void {
    const { kept, news } = store(puzzle, this.#kept);
    const isNewEntry = kept.id !== this.#kept?.id;
    notifyOf("room", "");
    if (news) notify(news);
    this.#isUnsafe = false;
    this.#kept = kept;
    if (isNewEntry) {
      // A new entry may have copies that it does not need.
      notifyAlso(tidyShelf(this.examples).join(" "));
      this.#kept = shelf.find(kept.id) ?? kept;
      this.#readOthers();
    }
    if (isNewEntry || location.hash) recordVisit("replaceState", this.#kept);
    this.#take(this.#kept);
    askForPersistence();
  }
}
