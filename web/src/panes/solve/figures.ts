// The figures of an analysis: a card for each, and a table of what the level's parts contribute.
import { capitalised } from "../../../../src/present/render/html/player/describe.js";
import type { Survey } from "../../engine/protocol.js";
import { element, part, withCode } from "../../page/dom.js";

/** What each figure means, by its label. */
const MEANINGS: Record<string, string | undefined> = {
  "best solutions": "Ways to win at the best cost, in the fewest moves",
  difficulty: "About how many moves a wandering player takes",
  "reachable states": "Positions that play can come to",
  traps: "Positions from which it cannot be won",
  "nearest trap": "The shortest way to spoil the level",
  "forced opening": "Before the solution's first decision",
  decisions: "Positions on the solution with a choice of ways on",
  "cells revisited": "The solution enters them more than once",
  "cells unreached": "Open, but no play gets there",
};

/** Particulars that are longer than this get a card as wide as the pane. */
const MOST_NARROW_CHARACTERS = 40;

/** A value is the figure itself, and perhaps its particulars after a colon or a semicolon. */
function partsOf(value: string): { figure: string; particulars: string } {
  const end = value.search(/[:;] /);
  if (end < 0) return { figure: value, particulars: "" };
  return { figure: value.slice(0, end), particulars: value.slice(end + 2) };
}

/** No line may end inside a cell's coordinates. */
function withWholeCells(text: string): string {
  return text.replaceAll(/(\d,) (?=\d+[,)])/g, "$1\u00a0");
}

function card([label, value]: [string, string]): HTMLElement {
  const { figure, particulars } = partsOf(value);
  return element(
    "div",
    { className: particulars.length > MOST_NARROW_CHARACTERS ? "wide" : "" },
    element("dt", {}, capitalised(label)),
    element("dd", { className: "figure" }, figure),
    element("dd", { className: "particulars" }, withWholeCells(particulars)),
    element("dd", { className: "meaning" }, MEANINGS[label] ?? ""),
  );
}

function row([label, value]: [string, string]): HTMLElement {
  const heading = element("th", { scope: "row" }, ...withCode(capitalised(label)));
  return element("tr", {}, heading, element("td", {}, value));
}

/** Shows all that is known so far, in place of what was shown. */
export function showFigures(root: HTMLElement, { figures, parts }: Survey): void {
  part("dl", root).replaceChildren(...figures.map(card));
  part("tbody", root).replaceChildren(...parts.map(row));
  part("table", root).hidden = parts.length === 0;
  part(".manual", root).hidden = figures.length === 0;
}
