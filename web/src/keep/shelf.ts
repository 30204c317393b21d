// The user's puzzles, in the browser's storage: one entry each, so that tabs do not undo each other.
// Whatever writes throws if the browser has no room.
import { fingerprint, readStored } from "../../../src/present/render/html/player/saves.js";
import type { Project } from "../engine/protocol.js";

const VERSION = 1;
const PREFIX = "maze-puzzle-";

/** Its `files` are its own copies of files that it uses, which came with it in a link. */
export interface Kept extends Project {
  id: string;
  edited: number;
  /** The fingerprint of the text that was last saved as a file, or opened from one. */
  saved?: string;
  /** When it was deleted. It can still be brought back. */
  deleted?: number;
}

/** A `null` key means that the whole storage was cleared. */
export const concernsPuzzles = ({ key }: StorageEvent): boolean => key === null || key.startsWith(PREFIX);

/** It may be a deleted one. */
export function find(id: string): Kept | undefined {
  const entry = readStored<Omit<Kept, "id">>("localStorage", PREFIX + id, VERSION);
  return entry && { ...entry, id };
}

function entries(): Kept[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.flatMap((key) => find(key.slice(PREFIX.length)) ?? []);
  } catch {
    return [];
  }
}

/** Those that are not deleted, the latest first. */
export function all(): Kept[] {
  const live = entries().filter(({ deleted }) => !deleted);
  return live.sort((a, b) => b.edited - a.edited);
}

/** The last to be deleted first. */
export function allDeleted(): Kept[] {
  const gone = entries().filter(({ deleted }) => deleted);
  return gone.sort((a, b) => Number(b.deleted) - Number(a.deleted));
}

export const named = (name: string): Kept | undefined => all().find((kept) => kept.name === name);

/** A name with no folders in it, and with the ending `.maze`. */
export const asFileName = (wanted: string): string => `${wanted.replaceAll(/[/\\]/g, "-").replace(/\.maze$/, "")}.maze`;

/** The nearest file name that no puzzle has, apart from the one with this id. */
export function freeName(wanted: string, id?: string): string {
  const others = all().filter((kept) => kept.id !== id);
  const taken = new Set(others.map(({ name }) => name));
  const first = asFileName(wanted);
  let name = first;
  for (let number = 2; taken.has(name); number++) name = first.replace(/\.maze$/, `-${number}.maze`);
  return name;
}

export const newId = (): string => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

export function write(kept: Kept): Kept {
  const { id, ...entry } = kept;
  localStorage.setItem(PREFIX + id, JSON.stringify({ ...entry, version: VERSION }));
  return kept;
}

/** Changes some fields, and leaves the others as any tab has last written them. */
export function update(id: string, changes: Partial<Kept>): Kept | undefined {
  const kept = find(id);
  return kept && write({ ...kept, ...changes });
}

/** A new puzzle, under its name or the nearest free one. */
export function add({ name, text, files }: Project, saved?: string): Kept {
  return write({ id: newId(), name: freeName(name), text, files, edited: Date.now(), saved });
}

/** Puts a text that is about to be replaced among the deleted puzzles, from where it can be brought back. */
export function addDeleted(puzzle: Project | Kept): void {
  write({ edited: Date.now(), ...puzzle, id: newId(), deleted: Date.now() });
}

export function bringBack({ id, name }: Kept): Kept | undefined {
  return update(id, { name: freeName(name, id), deleted: undefined });
}

export function erase(id: string): void {
  localStorage.removeItem(PREFIX + id);
}

export function markSaved(id: string, text: string): void {
  try {
    update(id, { saved: fingerprint(text) });
  } catch {
    // With no room for the mark, the puzzle only seems less safe than it is.
  }
}

export const isSaved = ({ text, saved }: Kept): boolean => saved === fingerprint(text);
