// The words of a game's ending: what was won, at the best or not, and what is left.
import { isStillToWin, isWonAtBest } from "./course.js";
import { counted } from "./describe.js";
import { element } from "./elements.js";
/** @import { Standing } from "./course.js" */

/** @type {(standings: Standing[]) => {heading: string, summary: string}} */
export function endingInWords(standings) {
  const won = standings.filter(({ won }) => won !== undefined).length;
  const left = standings.filter(isStillToWin).length;
  const perfect = standings.filter(isWonAtBest).length;
  const isAllPerfect = won > 1 && perfect === won;
  const atBest = perfect > 0 ? `, ${isAllPerfect ? "each" : perfect} at the best` : "";
  if (left > 0) {
    const summary = `You have solved ${won} of ${counted(won + left, "level")}${atBest}.`;
    return { heading: `${counted(left, "level")} to go`, summary };
  }
  return { heading: "The end", summary: `You have solved every level${atBest}. Well played!` };
}

/** @type {(standing: Standing) => {mark: string, words: string}} */
function standingInWords(standing) {
  const { won, best, isHopeless } = standing;
  if (isHopeless) return { mark: "hopeless", words: "cannot be won" };
  if (won === undefined) return { mark: "open", words: "still to solve" };
  const own = won.toLocaleString("en");
  if (isWonAtBest(standing)) return { mark: "best", words: `${own}, the best` };
  const words = best === undefined ? own : `${own}; best ${best.toLocaleString("en")}`;
  return { mark: "won", words };
}

/**
 * A level's line in the ending, which is a button.
 * @type {(standing: Standing, open: () => void) => HTMLElement}
 */
export function endingEntry(standing, open) {
  const { mark, words } = standingInWords(standing);
  const medal = element("i");
  medal.dataset.medal = mark;
  const button = element("button", medal, element("b", standing.name), " ", element("span", words));
  button.onclick = open;
  return element("li", button);
}
