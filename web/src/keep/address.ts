// What the page's address stands for: the puzzle of a link, or one of the user's own. Those all
// have the same address, so each entry of the browser's history notes which it was.
import { Engine } from "../engine/engine.js";
import type { Example, Project } from "../engine/protocol.js";
import type { Runtime } from "../engine/runtime.js";
import { linkedExample } from "../gallery/example.js";
import { readLink } from "./links.js";
import * as shelf from "./shelf.js";

/** The version of what an entry of the browser's history holds. */
const HISTORY_VERSION = 1;

/** Throws if the link is damaged. */
export async function linkedPuzzle(
  fragment: string,
  runtime: Runtime,
  examples: Example[],
): Promise<Project> {
  const { kind, content } = readLink(fragment);
  if (kind !== "example") return new Engine(runtime).run("unpack", content);
  return linkedExample(examples, content);
}

/** The puzzle that this entry of the history was for, or else the one that was edited last. */
export function puzzleToResume(): shelf.Kept | undefined {
  const visited = history.state?.version === HISTORY_VERSION ? history.state.puzzle : undefined;
  const puzzles = shelf.all();
  return puzzles.find(({ id }) => id === visited) ?? puzzles.at(0);
}

/** Notes a kept puzzle in the history, and takes any link out of the address. */
export function recordVisit(how: "pushState" | "replaceState", kept: shelf.Kept | undefined): void {
  const entry = { version: HISTORY_VERSION, puzzle: kept?.id };
  history[how](entry, "", location.pathname + location.search);
}
