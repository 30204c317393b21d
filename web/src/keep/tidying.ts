// Keeps it plain what `use` finds: one puzzle to a name, and no copy of a file that can be shared.
import type { Example, Project } from "../engine/protocol.js";
import * as shelf from "./shelf.js";

/** The example that has this file name. */
export function exampleNamed(examples: Example[], name: string): Example | undefined {
  return examples.find((example) => `${example.name}.maze` === name);
}

/** Returns a sentence for each change that the user must be told of. */
export function tidyShelf(examples: Example[]): string[] {
  const news: string[] = [];
  try {
    separateNamesakes(news);
    releaseCopies(examples);
  } catch {
    // With no room the shelf stays as it is, and every puzzle on it still opens.
  }
  return news;
}

/**
 * Two tabs can take one name at the same moment. The older puzzle keeps it, since `use` finds that
 * one.
 */
function separateNamesakes(news: string[]): void {
  const taken = new Set<string>();
  for (const { id, name } of shelf.all().reverse()) {
    if (taken.has(name)) {
      const free = shelf.freeName(name, id);
      shelf.update(id, { name: free });
      news.push(`Two puzzles were called ${name}, so the later one is now ${free}.`);
    }
    taken.add(name);
  }
}

/** A copy that is the same as what `use` would find without it can only go stale. */
function releaseCopies(examples: Example[]): void {
  const puzzles = shelf.all();
  for (const { id, files } of puzzles) {
    const needed: Project["files"] = { ...files };
    for (const [name, text] of Object.entries(files)) {
      const own = puzzles.find((other) => other.name === name && other.id !== id);
      const shared = own ?? exampleNamed(examples, name);
      if (shared?.text === text) delete needed[name];
    }
    const hasReleased = Object.keys(needed).length < Object.keys(files).length;
    if (hasReleased) shelf.update(id, { files: needed });
  }
}
