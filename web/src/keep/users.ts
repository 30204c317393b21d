// Tells which of the user's puzzles are affected when a name comes to mean another file.
import { Engine } from "../engine/engine.js";
import type { Example } from "../engine/protocol.js";
import type { Runtime } from "../engine/runtime.js";
import * as shelf from "./shelf.js";
import { exampleNamed } from "./tidying.js";
import { listInWords } from "./wording.js";

export class Users {
  constructor(
    private runtime: Runtime,
    private examples: Example[],
  ) {}

  /** The names of the puzzles that use a file of this name, and have no copy of their own. */
  async of(name: string): Promise<string[]> {
    const engine = new Engine(this.runtime);
    const users: string[] = [];
    for (const puzzle of shelf.all()) {
      if (puzzle.name === name || Object.hasOwn(puzzle.files, name)) continue;
      // This spares the engine most puzzles.
      if (!puzzle.text.includes(name)) continue;
      // A text that the engine cannot read may use it, for all that is known.
      const used = await engine.call("uses", puzzle.text).catch(() => [name]);
      if (used.includes(name)) users.push(puzzle.name);
    }
    engine.stop();
    return users;
  }

  /** What to say when no puzzle has this name any longer. */
  async afterLossOf(name: string): Promise<string> {
    if (shelf.named(name)) return "";
    const users = await this.of(name);
    if (users.length === 0) return "";
    const fate = exampleNamed(this.examples, name)
      ? "will now get the example of that name"
      : "will no longer find it";
    return `${listInWords(users)} used ${name}, and ${fate}.`;
  }

  /** What to say when a puzzle has taken this name. */
  async afterGainOf(name: string): Promise<string> {
    const example = exampleNamed(this.examples, name);
    if (!example || example.text === shelf.named(name)?.text) return "";
    const users = await this.of(name);
    if (users.length === 0) return "";
    return `${listInWords(users)} will now use your ${name} in place of the example.`;
  }
}
