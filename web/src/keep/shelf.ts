// The user's puzzles, in the browser's storage: one entry each, so that tabs do not undo each other.
import { readStored } from "../../../src/render/html/player/saves.js";
import type { Project } from "../engine/protocol.js";

const VERSION = 1;
const PREFIX = "maze-puzzle-";

/** Its `files` are those that came with it in a link. */
export interface Kept extends Project {
  id: string;
  edited: number;
}

export function find(id: string): Kept | undefined {
  const entry = readStored<Omit<Kept, "id">>("localStorage", PREFIX + id, VERSION);
  return entry && { id, name: entry.name, text: entry.text, files: entry.files, edited: entry.edited };
}

/** The latest first. */
export function all(): Kept[] {
  try {
    const ids = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return ids.flatMap((key) => find(key.slice(PREFIX.length)) ?? []).sort((a, b) => b.edited - a.edited);
  } catch {
    return [];
  }
}

/** The nearest file name that no puzzle has, apart from the one with this id. */
export function freeName(wanted: string, id?: string): string {
  const taken = new Set(all().flatMap((kept) => (kept.id === id ? [] : [kept.name])));
  for (let number = 1; ; number++) {
    const name = `${wanted.replace(/\.maze$/, "")}${number > 1 ? `-${number}` : ""}.maze`;
    if (!taken.has(name)) return name;
  }
}

/** It replaces `before`, unless another tab has changed that: then both are kept. Throws if there is no room. */
export function keep({ name, text, files }: Project, before?: Kept): Kept {
  const isUntouched = before && [before.text, undefined].includes(find(before.id)?.text);
  const id = isUntouched ? before.id : crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
  return write({ id, name: isUntouched && name === before.name ? name : freeName(name, id), text, files, edited: Date.now() });
}

/** A file from outside keeps its name, which others may `use`. A different puzzle of that name gets another. */
export function take(puzzle: Project): Kept {
  const namesake = all().find(({ name }) => name === puzzle.name);
  if (namesake?.text === puzzle.text) return namesake;
  if (namesake) write({ ...namesake, name: freeName(`${puzzle.name.replace(/\.maze$/, "")}-older`) });
  return keep(puzzle);
}

function write(kept: Kept): Kept {
  const { id, ...entry } = kept;
  localStorage.setItem(PREFIX + id, JSON.stringify({ version: VERSION, ...entry }));
  return kept;
}

export function remove(id: string): void {
  localStorage.removeItem(PREFIX + id);
}
