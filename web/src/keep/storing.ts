// Writes a change of the open puzzle to the shelf, without undoing what another tab has done.
import type { Project } from "../engine/protocol.js";
import * as shelf from "./shelf.js";

export interface Stored {
  kept: shelf.Kept;
  /** What the user must be told, if anything. */
  news: string;
}

/** `before` is the puzzle's entry as this tab last saw it. Throws if there is no room. */
export function store(puzzle: Project, before: shelf.Kept | undefined): Stored {
  if (!before) {
    const kept = shelf.add(puzzle);
    return { kept, news: nameNews(puzzle.name, kept.name) };
  }
  const now = shelf.find(before.id) ?? { ...before, deleted: Date.now() };
  if (now.text !== before.text) {
    const kept = shelf.add(puzzle);
    return {
      kept,
      news: `Another tab has changed this puzzle, so this version is kept as a copy, ${kept.name}.`,
    };
  }

  // What this tab has not changed stays as the other tabs have left it.
  const wanted = puzzle.name === before.name ? now.name : puzzle.name;
  const files = shelf.areSameFiles(puzzle.files, before.files) ? now.files : puzzle.files;
  // While a puzzle is deleted, another may take its name.
  const ownsName = wanted === now.name && !now.deleted;
  const name = ownsName ? wanted : shelf.freeName(wanted, now.id);
  const kept = shelf.write({
    ...now,
    name,
    text: puzzle.text,
    files,
    edited: Date.now(),
    deleted: undefined,
  });
  if (now.deleted) return { kept, news: `This puzzle had been deleted, and is back as ${name}.` };
  if (wanted !== puzzle.name) {
    return { kept, news: `${before.name} was renamed ${name} in another tab.` };
  }
  return { kept, news: name === wanted ? "" : nameNews(wanted, name) };
}

function nameNews(wanted: string, given: string): string {
  const taken = shelf.asFileName(wanted);
  return given === taken ? "" : `You already have ${taken}, so this puzzle is kept as ${given}.`;
}
