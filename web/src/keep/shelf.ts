// The user's puzzles, in the browser's storage: one entry each, so that tabs do not undo each other.
import type { Project } from "../engine/protocol.js";

const VERSION = 1;
const PREFIX = "maze-puzzle-";

/** Its `files` are those that came with it in a link. */
export interface Kept extends Project {
  id: string;
  edited: number;
}

export function find(id: string): Kept | undefined {
  try {
    const { version, name, text, files, edited } = JSON.parse(localStorage.getItem(PREFIX + id) ?? "{}");
    return version === VERSION ? { id, name, text, files, edited } : undefined;
  } catch {
    return undefined;
  }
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

/** It replaces `before`, unless another tab has changed that: then both are kept. Throws if there is no room. */
export function keep({ name, text, files }: Project, before?: Kept): Kept {
  const isUntouched = before && [before.text, undefined].includes(find(before.id)?.text);
  const id = isUntouched ? before.id : crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
  const entry = { name, text, files, edited: Date.now() };
  localStorage.setItem(PREFIX + id, JSON.stringify({ version: VERSION, ...entry }));
  return { id, ...entry };
}

export function remove(id: string): void {
  localStorage.removeItem(PREFIX + id);
}
