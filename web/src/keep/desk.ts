// The puzzle that is open. An example or a link is only looked at until its first change, which
// makes it a new puzzle of the user's; so opening one never overwrites anything.
import { Engine } from "../engine/engine.js";
import type { Example, Project } from "../engine/protocol.js";
import type { Runtime } from "../engine/runtime.js";
import { complain, notify } from "../page/notice.js";
import starter from "../puzzles/starter.maze";
import { readLink } from "./links.js";
import * as shelf from "./shelf.js";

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
    const kept = shelf.find(history.state?.puzzle) ?? shelf.all().at(0);
    if (this.#show(kept ?? { name: "ice-cave.maze", text: starter, files: {} }, kept) && kept) this.#address("replaceState");
  }

  open(kept: shelf.Kept): void {
    if (this.#show(kept, kept)) this.#address("pushState");
  }

  /** Keeps them all, so that each can use the others, and opens the last. */
  adopt(puzzles: Project[]): void {
    const twin = (puzzle: Project): shelf.Kept | undefined => shelf.all().find(({ name, text }) => name === puzzle.name && text === puzzle.text);
    const last = puzzles[puzzles.length - 1];
    try {
      this.open(puzzles.map((puzzle) => shelf.keep(puzzle, twin(puzzle)))[puzzles.length - 1]);
    } catch {
      if (this.#show(last)) notify(NO_ROOM);
    }
  }

  #show({ name, text, files }: Project, kept?: shelf.Kept): boolean {
    if (this.#isUnsafe && !confirm("Your changes could not be kept. Leave them?")) return false;
    [this.#puzzle, this.#kept, this.#isUnsafe] = [{ name: name || "puzzle.maze", text: withPlainLineEnds(text), files }, kept, false];
    this.lookRound();
    notify("");
    this.onRename(this.#puzzle.name);
    this.onOpen(this.#puzzle);
    return true;
  }

  /** After a change to the other puzzles. Of two with one name, the later counts. */
  lookRound(): void {
    const others = shelf.all().filter(({ id }) => id !== this.id);
    this.#others = Object.fromEntries(others.reverse().map(({ name, text }) => [name, text]));
  }

  change(changes: Partial<Project>): void {
    const name = changes.name ?? (this.#kept || this.#isUnsafe ? this.#puzzle.name : this.freeName(this.#puzzle.name));
    this.#puzzle = { ...this.#puzzle, ...changes, name };
    try {
      const before = this.#kept;
      this.#kept = shelf.keep(this.#puzzle, before);
      if (before && before.id !== this.id) notify("Another tab has changed this puzzle, so this one is now kept as a copy.");
      if (before?.id !== this.id || location.hash) this.#address("replaceState");
      if (this.#isUnsafe) notify("");
      this.#isUnsafe = false;
    } catch {
      this.#isUnsafe = true;
      notify(NO_ROOM);
    }
    this.onRename(name);
  }

  /** One that would hide no other file from `use`. */
  freeName(wanted: string): string {
    const given = wanted.replace(/\.maze$/, "");
    const stem = this.examples.some(({ name }) => name === given) ? `my-${given}` : given;
    const taken = new Set(shelf.all().map(({ name }) => name));
    for (let number = 1; ; number++) {
      const name = `${stem}${number > 1 ? `-${number}` : ""}.maze`;
      if (!taken.has(name)) return name;
    }
  }

  #address(how: "pushState" | "replaceState"): void {
    history[how]({ puzzle: this.id }, "", location.pathname + location.search);
  }
}
