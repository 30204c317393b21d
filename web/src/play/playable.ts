// Which levels of a puzzle a player is given.
import type { Subject, Version } from "../engine/version.js";

/** A level that says that it cannot be won is a test of the rules, and no game. */
export const isPlayable = ({ head, expectsUnsolvable }: Subject): boolean =>
  Boolean(head) && !expectsUnsolvable;

/** A sentence, for a puzzle that has no playable level. */
export function whyNothingToPlay({ outline, levels }: Version): string {
  if (levels.some(({ head }) => head)) return "Its levels say that they cannot be won.";
  const error = outline.findings.find(({ isError }) => isError);
  if (error) return `It has no level without errors: ${error.message}.`;
  return "It has no level yet. A level needs a `grid`.";
}
