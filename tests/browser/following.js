// The ways in which a person may act on a hint, knowing only what the page shows and says.
import assert from "node:assert/strict";

const KEYS = {
  "↑": "ArrowUp",
  "→": "ArrowRight",
  "↓": "ArrowDown",
  "←": "ArrowLeft",
  PgUp: "PageUp",
  PgDn: "PageDown",
};
/** In the picture's units, each is a cell long. */
const SWIPES = { up: [0, -60], down: [0, 60], left: [-60, 0], right: [60, 0] };

/** The runs of the arrow on the board, without its barbs. There are none if it has no arrow. */
async function arrowRuns({ page }) {
  const lines = await page.$$eval(".arrow g:first-child path", (paths) =>
    paths.map((path) => path.getAttribute("d")),
  );
  const runs = lines.slice(0, -1).map((line) => line.slice("M".length));
  return runs.map((run) => run.split("L").map((point) => point.split(",").map(Number)));
}

/** Gives the hint's move, the sentence that says how to make it, and what the board shows. */
export async function askForHint(person) {
  const { page } = person;
  await (person.touch ? person.press("Hint") : person.type("h"));
  await person.sees(".message", /^Hint: /);
  const message = await page.textContent(".message");
  const [, move, how] = message.match(/^Hint: (.*?)\. (.*)\. You can win /) ?? assert.fail(message);
  const runs = await arrowRuns(person);
  return {
    move,
    how,
    first: runs[0],
    tip: runs.at(-1)?.at(-1),
    isSeries: how.includes("each place"),
    needsChoice: (await page.locator(".lessons li", { hasText: ": drag" }).count()) > 0,
    isHeld: (await page.locator(".held").count()) > 0,
    isSteered: (await page.locator(".pad .urged[data-dir]").count()) > 0,
  };
}

/** The hint stays on the board while its series goes on, and points at each tap in turn. */
async function tapHeads(person) {
  for (let runs = await arrowRuns(person); runs.length > 0; runs = await arrowRuns(person)) {
    await person.tap(runs.at(-1).at(-1));
  }
}

async function tapHead(person, { tip }) {
  await person.tap(tip);
}

async function tapPieceThenHead(person, { first, tip }) {
  await person.tap(first[0]);
  await person.sees(".message", "is chosen");
  await person.tap(tip);
}

async function dragAlong(person, { first, tip, isHeld }) {
  await person.drag([first[0], isHeld ? tip : first[1]]);
}

/** The gesture is the move's own, and so works with no hint on the board too. */
async function dragUnaided(person, { first, isHeld, isSteered }) {
  await person.type("Escape");
  await person.drag([first[0], isHeld && !isSteered ? first.at(-1) : first[1]]);
}

/** So do taps: on any piece that it moves, and where the arrow ended unless one tap is enough. */
export async function tapUnaided(person, { first, tip, isHeld, needsChoice }) {
  await person.type("Escape");
  if (isHeld) await person.tap(first[0]);
  if (!isHeld || needsChoice) await person.tap(tip);
}

async function pressEnter(person) {
  await person.type("Enter");
}

async function doAsTold(person, hint) {
  const { how, first, isSeries } = hint;
  const [, key] = how.match(/[Pp]ress (\S+)$/) ?? [];
  const [, button] = how.match(/^Tap “(.*)”$/) ?? [];
  if (key) return person.type(KEYS[key] ?? key);
  if (button) return person.press(button);
  if (/^Tap [▲▼]$/.test(how)) return person.press(how.endsWith("▲") ? "Up" : "Down");
  if (isSeries) return tapHeads(person);
  if (how.startsWith("Drag along the arrow")) return dragAlong(person, hint);
  if (/^(Tap|Click) where the arrow points/.test(how)) return tapHead(person, hint);
  const [, way] = how.match(/^Swipe (\w+)$/) ?? assert.fail(how);
  const [x, y] = first[0];
  const [across, down] = SWIPES[way];
  return person.drag([first[0], [x + across, y + down]]);
}

/** All that must make a hint's move. Each takes a person and that hint. */
export function waysToFollow({ how, tip, isSeries, needsChoice, isHeld, isSteered }) {
  const ways = [doAsTold, pressEnter];
  if (isSeries) return [...ways, tapHeads];
  if (!tip) return ways;
  ways.push(tapHead);
  const changesFloor = /[<>▲▼]/.test(how);
  if (isHeld || (isSteered && !changesFloor)) ways.push(dragAlong, dragUnaided);
  if (isHeld && needsChoice) ways.push(tapPieceThenHead);
  return ways;
}
