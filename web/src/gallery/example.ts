// An example as a puzzle, and the picture by which it is known.
import type { Example, Project } from "../engine/protocol.js";
import type { Thumbnails } from "../page/thumbnails.js";

const asProject = ({ name, text }: Example): Project => ({ name: `${name}.maze`, text, files: {} });

/** The example that a link names. Throws if there is none. */
export function linkedExample(examples: Example[], name: string): Project {
  const example = examples.find((each) => each.name === name);
  if (!example) throw new Error("This link is damaged: it names no example.");
  return asProject(example);
}

/** A game's last level has most of what the game is about. */
export function coverOf(example: Example, thumbnails: Thumbnails): HTMLElement {
  return thumbnails.of(asProject(example), example.levels - 1);
}
