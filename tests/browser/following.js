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
const SWIPES = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };
/** In the picture's units. It is a cell's width. */
const SWIPE_LENGTH = 60;

/** The runs of the arrow on the board, without its barbs. There are none if it has no arrow. */
async function arrowRuns({ page }) {
  const [path] = await page.$$eval(".arrow path", (paths) =>
    paths.map((path) => path.getAttribute("d")),
  );
  const runs = path?.split("M").slice(1, -1) ?? [];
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
async function dragUnaided(person, hint) {
  await person.type("Escape");
  await dragAlong(person, hint);
}

async function pressEnter(person) {
  await person.type("Enter");
}

async function doAsTold(person, hint) {
  const { how, first, isSeries } = hint;
  const [, key] = how.match(/^Press (\S+)$/) ?? [];
  const [, button] = how.match(/^Tap “(.*)”$/) ?? [];
  if (key) return person.type(KEYS[key] ?? key);
  if (button) return person.press(button);
  if (/^Tap [▲▼]$/.test(how)) return person.press(how.endsWith("▲") ? "Up" : "Down");
  if (isSeries) return tapHeads(person);
  if (how.startsWith("Drag along the arrow")) return dragAlong(person, hint);
  if (/^(Tap|Click) where the arrow points/.test(how)) return tapHead(person, hint);
  assert.match(how, /^Swipe /);
  let end = first[0];
  for (const [across, down] of how.match(/up|down|left|right/g).map((word) => SWIPES[word])) {
    end = [end[0] + across * SWIPE_LENGTH, end[1] + down * SWIPE_LENGTH];
  }
  return person.drag([first[0], end]);
}

/** All that must make a hint's move. Each takes a person and that hint. */
export function waysToFollow({ how, tip, isSeries, isHeld, isSteered }) {
  const ways = [doAsTold, pressEnter];
  if (isSeries || !tip) return ways;
  ways.push(tapHead);
  const changesFloor = /[<>▲▼]/.test(how);
  if (isHeld || (isSteered && !changesFloor)) ways.push(dragAlong, dragUnaided);
  if (how.startsWith("Drag")) ways.push(tapPieceThenHead);
  return ways;
}
