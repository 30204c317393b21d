// Where the user is in the open puzzle. A reload returns there, and so does a tab that a phone has
// put away.
import { readStored, tryToStore } from "../../../src/present/render/html/player/saves.js";

const VERSION = 1;
const KEY = "maze-place";

export interface Place {
  /** A kept puzzle's id, or the fragment of a link. */
  puzzle: string;
  cursor: number;
  pane: string;
}

/** A page is hidden before it is reloaded or put away, so that is when the place is stored. */
export function rememberPlace(present: () => Place): void {
  document.addEventListener("visibilitychange", () =>
    tryToStore("sessionStorage", KEY, VERSION, present()),
  );
}

export function placeIn(puzzle: string): Place | undefined {
  const place = readStored<Place>("sessionStorage", KEY, VERSION);
  return place?.puzzle === puzzle ? place : undefined;
}
