// Words about kept puzzles that several parts of the page use.
import { counted } from "../../../src/present/render/html/player/describe.js";
import { isSaved, type Kept } from "./shelf.js";

export const NO_ROOM =
  "This browser has no room to keep your changes, or does not allow it. Save the puzzle as a file. Erasing deleted puzzles makes room.";

export const dateInWords = (time: number): string => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

export const lengthInWords = (text: string): string => counted(text.trimEnd().split("\n").length, "line");

export const listInWords = (names: string[]): string => new Intl.ListFormat("en-GB").format(names);

export function safetyInWords(kept: Kept): string {
  if (isSaved(kept)) return "saved as a file";
  return kept.saved ? "changed since it was saved as a file" : "never saved as a file";
}
