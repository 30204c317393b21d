// The user's puzzles, in the browser's storage. Each has an entry of its own, so that tabs do not
// undo each other. Whatever writes throws if the browser has no room.
import { fingerprint, readStored } from "../../../src/present/render/html/player/saves.js";
import type { Project } from "../engine/protocol.js";

const VERSION = 1;
const PREFIX = "maze-puzzle-";

/** A puzzle on the shelf. Its `files` are its own copies, which came with it in a link. */
export interface Kept extends Project {
  id: string;
  /** When it was last changed. */
  edited: number;
  /** The fingerprint of the text that was last saved as a file, or opened from one. */
  saved?: string;
  /** When it was deleted. It can still be brought back. */
  deleted?: number;
}

/** A `null` key means that the whole storage was cleared. */
export function concernsPuzzles({ key }: StorageEvent): boolean {
  return key === null || key.startsWith(PREFIX);
}

export function areSameFiles(a: Project["files"], b: Project["files"]): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** The puzzle with this id, even if it is a deleted one. */
export function find(id: string): Kept | undefined {
  const entry = readStored<Omit<Kept, "id">>("localStorage", PREFIX + id, VERSION);
  return entry && { ...entry, id };
}

function entries(): Kept[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.flatMap((key) => find(key.slice(PREFIX.length)) ?? []);
  } catch {
    // Storage is switched off.
    return [];
  }
}

/** Those that are not deleted, the latest first. */
export function all(): Kept[] {
  const live = entries().filter(({ deleted }) => !deleted);
  return live.sort((a, b) => b.edited - a.edited);
}

/** Those that are deleted, the last to be so first. */
export function allDeleted(): Kept[] {
  const gone = entries().filter(({ deleted }) => deleted);
  return gone.sort((a, b) => Number(b.deleted) - Number(a.deleted));
}

export function named(name: string): Kept | undefined {
  return all().find((kept) => kept.name === name);
}

/** A name with no folders in it, and with the ending `.maze`. */
export function asFileName(wanted: string): string {
  const stem = wanted.replaceAll(/[/\\]/g, "-").replace(/\.maze$/, "");
  return `${stem}.maze`;
}

/** The nearest file name that no puzzle has, apart from the one with this id. */
export function freeName(wanted: string, id?: string): string {
  const others = all().filter((kept) => kept.id !== id);
  const taken = new Set(others.map(({ name }) => name));
  const first = asFileName(wanted);
  let name = first;
  for (let number = 2; taken.has(name); number++) {
    name = first.replace(/\.maze$/, `-${number}.maze`);
  }
  return name;
}

/** It is random, so that tabs need not agree on it. */
function newId(): string {
  const [number] = crypto.getRandomValues(new BigUint64Array(1));
  return number.toString(36);
}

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

/** Puts a text that is about to be replaced among the deleted puzzles, so that it is not lost. */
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
