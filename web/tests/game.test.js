// A whole game is made from an example with the mouse alone, and played from its link on a phone.
import assert from "node:assert/strict";
import { cell } from "./harness.js";
import { site, visit } from "./suite.js";

const LAPTOP = { viewport: { width: 1280, height: 720 } };
const SMALL_PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/** The levels in the order in which they are made, each from an open board of 2 x 3 cells. */
const DESIGNS = [
  { clicks: { "* closed": [1, 2], goal: [1, 3] }, moves: ["South", "East", "East", "North"] },
  {
    growth: { button: "More rows", rows: 3, columns: 3 },
    clicks: { start: [3, 1], goal: [1, 3], "* closed": [2, 2] },
    moves: ["East", "East", "North", "North"],
  },
  {
    growth: { button: "More columns", rows: 2, columns: 4 },
    clicks: { goal: [2, 4], "* closed": [1, 2] },
    moves: ["South", "East", "East", "East"],
  },
  {
    clicks: { goal: [1, 3], "* closed": [1, 2], "^ dead end": [1, 3] },
    moves: ["South", "East", "East", "Press", "Press", "North"],
  },
  { clicks: { goal: [1, 3] }, moves: ["East", "East"] },
];

const cards = ({ page }) => page.locator("#levels li");

const hasBoard = ({ page }, rows, columns) =>
  page.locator(`#draw svg[viewBox="-14 -14 ${60 * columns + 28} ${60 * rows + 28}"]`).waitFor();

async function draws(person, name, { growth, clicks, moves }) {
  await person.tab("Levels");
  await cards(person).first().click();
  await person.press("New level");
  await person.sees("#levels [aria-current=true]", name);
  await person.tab("Draw");
  await person.sees("#cost", /^best cost 1$/);
  await hasBoard(person, 2, 3);
  if (growth) {
    await person.press(growth.button);
    await hasBoard(person, growth.rows, growth.columns);
  }
  for (const [brush, place] of Object.entries(clicks)) {
    await person.press(brush, "radio");
    await person.stroke(cell(...place));
  }
  await person.sees("#cost", new RegExp(`^best cost ${moves.length}$`));
}

async function drags({ page }, from, to) {
  await from.hover();
  await page.mouse.down();
  const { x, y, width, height } = await to.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2, { steps: 4 });
  await page.mouse.up();
}

async function playsToTheEnd(friend, designs) {
  for (const [index, { moves }] of designs.entries()) {
    if (index > 0) await friend.press("Next");
    await friend.sees(".score", /^0 moves/);
    for (const move of moves) await friend.press(move);
    await friend.sees(".score", new RegExp(`^${moves.length} moves`));
  }
  await friend.sees(".ending .summary", /^You have solved every level, .*at the best/);
}

visit(
  "a game of five levels is made by mouse, and played on a phone",
  async (person) => {
    await person.press("Examples");
    await person.press("Open Theseus and the labyrinth", "link");
    await person.tab("Levels");
    await person.sees("#levels .face", "Knossos");
    const old = await cards(person).count();
    const names = DESIGNS.map((_, index) => `Level ${old + index + 1}`);
    for (const [index, design] of DESIGNS.entries()) await draws(person, names[index], design);

    await person.tab("Levels");
    await cards(person).first().click();
    for (let deleted = 0; deleted < old; deleted++) await person.press("Delete");
    await person.sees("#levels li:first-child", names[0]);
    // The easiest level was made last, and is to come first.
    await drags(person, cards(person).last(), cards(person).first());
    await person.sees("#levels li:first-child", names[4]);

    await person.press("Share");
    await person.page.waitForFunction(() => document.querySelector("#link-to-play").value);
    const link = await person.page.inputValue("#link-to-play");
    await site.visit(link, SMALL_PHONE, async (friend) => {
      await friend.sees(".score", /^0 moves/);
      const listed = await friend.page.locator(".levels option").allTextContents();
      assert.deepEqual(listed, [names[4], ...names.slice(0, 4)]);
      await playsToTheEnd(friend, [DESIGNS[4], ...DESIGNS.slice(0, 4)]);
    });
  },
  { device: LAPTOP },
);
