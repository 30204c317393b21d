// The puzzle that is open. An example or a link is only looked at until its first change, which
// makes it a new puzzle of the user's; so opening one never overwrites anything.
import { Engine } from "../engine/engine.js";
import type { Example, Project } from "../engine/protocol.js";
import type { Runtime } from "../engine/runtime.js";
import { complain, notify } from "../page/notice.js";
import starter from "../puzzles/starter.maze";
import { readLink } from "./links.js";
import * as shelf from "./shelf.js";

/** Of what an entry of the browser's history holds. */
const HISTORY_VERSION = 1;
const NO_ROOM = "This browser has no room to keep your changes, or does not allow it. Save the puzzle as a file.";

/** As the editor holds it, so that offsets agree. */
const withPlainLineEnds = (text: string): string => text.replaceAll(/\r\n?/g, "\n");

export class Desk {
  #puzzle: Project = { name: "", text: "", files: {} };
  #kept: shelf.Kept | undefined;
  /** The texts of the user's other puzzles, by name. */
  #others: Project["files"] = {};
  #isUnsafe = false;
  onOpen: (puzzle: Project) => void = () => {};
  onRename: (name: string) => void = () => {};
  /** What `use` would find has changed. */
  onFiles: () => void = () => {};

  constructor(
    private runtime: Runtime,
    readonly examples: Example[],
  ) {
    addEventListener("popstate", () => void this.followAddress());
    addEventListener("storage", () => this.lookRound());
    addEventListener("beforeunload", (event) => this.#isUnsafe && event.preventDefault());
  }

  get project(): Project {
    return { ...this.#puzzle, files: { ...this.#others, ...this.#puzzle.files } };
  }

  get id(): string | undefined {
    return this.#kept?.id;
  }

  async followAddress(): Promise<void> {
    const fragment = location.hash;
    try {
      const linked = fragment ? await this.#linked(fragment) : undefined;
      if (fragment !== location.hash) return;
      if (linked) return void this.#show(linked);
    } catch (error) {
      if (!this.#puzzle.name) this.#resume();
      return complain(error);
    }
    this.#resume();
  }

  async #linked(fragment: string): Promise<Project> {
    const { kind, content } = readLink(fragment);
    if (kind !== "example") return new Engine(this.runtime).run("unpack", content);
    const example = this.examples.find(({ name }) => name === content);
    if (!example) throw new Error("This link is damaged: it names no example.");
    return { name: `${example.name}.maze`, text: example.text, files: {} };
  }

  #resume(): void {
    const visited = history.state?.version === HISTORY_VERSION ? shelf.find(history.state.puzzle) : undefined;
    const kept = visited ?? shelf.all().at(0);
    if (this.#show(kept ?? { name: "ice-cave.maze", text: starter, files: {} }, kept) && kept) this.#address("replaceState");
  }

  open(kept: shelf.Kept): void {
    if (this.#show(kept, kept)) this.#address("pushState");
  }

  /** Keeps them all, so that each can use the others, and opens the last. */
  adopt(puzzles: Project[]): void {
    try {
      this.open(puzzles.map(shelf.take)[puzzles.length - 1]);
    } catch {
      if (this.#show(puzzles[puzzles.length - 1])) notify(NO_ROOM);
    }
  }

  #show({ name, text, files }: Project, kept?: shelf.Kept): boolean {
    if (this.#isUnsafe && !confirm("Your changes could not be kept. Leave them?")) return false;
    [this.#puzzle, this.#kept, this.#isUnsafe] = [{ name: name || "puzzle.maze", text: withPlainLineEnds(text), files }, kept, false];
    notify("");
    this.#readOthers();
    this.onRename(this.#puzzle.name);
    this.onOpen(this.#puzzle);
    return true;
  }

  #readOthers(): void {
    this.#others = Object.fromEntries(shelf.all().flatMap(({ id, name, text }) => (id === this.id ? [] : [[name, text]])));
  }

  /** After what may have been a change to the other puzzles. */
  lookRound(): void {
    const before = JSON.stringify(this.#others);
    this.#readOthers();
    if (before !== JSON.stringify(this.#others)) this.onFiles();
  }

  change(text: string): void {
    // A copy under the example's own name would hide the example from `use`.
    const isExample = !this.#kept && this.examples.some(({ name }) => `${name}.maze` === this.#puzzle.name);
    this.#keep({ ...this.#puzzle, text, name: `${isExample ? "my-" : ""}${this.#puzzle.name}` });
  }

  rename(name: string): void {
    this.#keep({ ...this.#puzzle, name });
  }

  #keep(puzzle: Project): void {
    this.#puzzle = puzzle;
    try {
      const before = this.#kept;
      this.#kept = shelf.keep(puzzle, before);
      this.#puzzle.name = this.#kept.name;
      if (this.#isUnsafe) notify("");
      if (before && before.id !== this.id) notify(`Another tab has changed this puzzle, so this version is kept as a copy, ${this.#kept.name}.`);
      if (before?.id !== this.id || location.hash) this.#address("replaceState");
      this.#isUnsafe = false;
    } catch {
      this.#isUnsafe = true;
      notify(NO_ROOM);
    }
    this.onRename(this.#puzzle.name);
  }

  #address(how: "pushState" | "replaceState"): void {
    history[how]({ version: HISTORY_VERSION, puzzle: this.id }, "", location.pathname + location.search);
  }
}
