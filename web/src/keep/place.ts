// Where the user is in the open puzzle. A reload returns there, and so does a tab that a phone has put away.

const VERSION = 1;
const KEY = "maze-place";

export interface Place {
  /** A kept puzzle's id, or the fragment of a link. */
  puzzle: string;
  cursor: number;
  pane: string;
}

export function rememberPlace(present: () => Place): void {
  document.addEventListener("visibilitychange", () => {
    try {
      sessionStorage.setItem(KEY, JSON.stringify({ version: VERSION, ...present() }));
    } catch {
      // Storage is full, or switched off.
    }
  });
}

export function placeIn(puzzle: string): Place | undefined {
  try {
    const place = JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
    return place.version === VERSION && place.puzzle === puzzle ? place : undefined;
  } catch {
    return undefined;
  }
}
