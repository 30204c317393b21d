// Words about kept puzzles that several parts of the page use.
import { counted } from "../../../src/present/render/html/player/describe.js";
import { isSaved, type Kept } from "./shelf.js";

export const NO_ROOM =
  "This browser has no room to keep your changes, or does not allow it. Save the puzzle as a file. Erasing deleted puzzles makes room.";

export function dateInWords(time: number): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

export function lengthInWords(text: string): string {
  const lines = text.trimEnd().split("\n");
  return counted(lines.length, "line");
}

export function listInWords(names: string[]): string {
  return new Intl.ListFormat("en-GB").format(names);
}

/** What another tab has done to a puzzle, apart from changing its text. It may be empty. */
export function otherTabNews(before: Kept, now: Kept): string {
  if (now.deleted && !before.deleted) {
    return `${now.name} was deleted in another tab. A change here brings it back.`;
  }
  if (now.name !== before.name) return `${before.name} was renamed ${now.name} in another tab.`;
  if (before.deleted && !now.deleted) return `${now.name} was brought back.`;
  return "";
}

export function safetyInWords(kept: Kept): string {
  if (isSaved(kept)) return "saved as a file";
  return kept.saved ? "changed since it was saved as a file" : "never saved as a file";
}
