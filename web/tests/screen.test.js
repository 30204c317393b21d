// The game's screen with the live engine: in the Play tab, at a link, and on an exported page.
import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { UPRIGHT, assertFitsPhones, layoutOf } from "../../tests/browser/layout.js";
import { RULES, level, linkTo, site, visit } from "./suite.js";

const TEST_LEVEL = level("test", "@#X").replace(/}\n$/, "expect unsolvable }\n");
const PATHS = RULES + level("one", "@X") + TEST_LEVEL + level("two", "@.X");

const namesOf = ({ page }) => page.locator(".levels option").allTextContents();

visit(
  "a link to play leaves out test levels, and has an ending",
  async (person) => {
    await person.sees(".score", "0 moves");
    assert.deepEqual(await namesOf(person), ["one", "two"]);
    const before = await layoutOf(person.page);
    await person.press("East");
    await person.sees(".card h2", "Perfect!");
    assert.deepEqual(await layoutOf(person.page), before);
    await person.press("Next");
    await person.sees(".level-name", "two");
    await person.type("ArrowRight", "ArrowRight");
    await person.sees(".ending .summary", "You have solved every level, each at the best.");
  },
  { address: linkTo("play", PATHS), device: UPRIGHT },
);

visit(
  "a level that is proved unwinnable says so, is passed over, and does not hold up the ending",
  async (person) => {
    await person.sees(".score", "0 moves");
    await person.type("ArrowRight");
    await person.press("Next");
    await person.sees(".card h2", "No way to win");
    assert.deepEqual(await namesOf(person), ["✓ one", "slip (cannot be won)", "two"]);
    await person.press("Next");
    await person.sees(".level-name", "two");
    await person.type("ArrowRight", "ArrowRight");
    await person.sees(".card h2", "The end");
    await person.sees(".ending li", "slip cannot be won");
    await person.page.selectOption(".levels", { index: 0 });
    await person.sees(".level-name", "one");
    await person.press("Next level");
    await person.sees(".level-name", "two");
  },
  {
    address: linkTo(
      "play",
      RULES + level("one", "@X") + level("slip", "@#X") + level("two", "@.X"),
    ),
  },
);

visit(
  "a puzzle that has only test levels says so",
  (person) => person.sees(".warning", "cannot be won"),
  { address: linkTo("play", RULES + TEST_LEVEL) },
);

visit(
  "an exported page leaves out test levels, and fits a phone",
  async (person) => {
    await person.sees(".score", "0 moves");
    await person.press("Share");
    const { path } = await person.download(() => person.page.locator("#save-page").click());
    copyFileSync(path, `${path}.html`);
    await site.visit(pathToFileURL(`${path}.html`).href, UPRIGHT, async (friend) => {
      await friend.sees(".score", "0 moves");
      assert.deepEqual(await namesOf(friend), ["one", "two"]);
      await assertFitsPhones(friend.page, "an exported page");
    });
  },
  { address: linkTo("edit", PATHS) },
);

visit(
  "in the Play tab, Next takes the cursor past a test level, which the cursor can still open",
  async (person) => {
    await person.sees(".score", "0 moves");
    await person.tab("Solve");
    await person.tab("Play");
    await person.type("ArrowRight");
    await person.press("Next");
    await person.sees(".score", "0 moves");
    await person.type("ArrowRight", "ArrowRight");
    await person.sees(".card h2", "Perfect!");
    await person.sees(".score", "2 moves");
    await person.page.locator(".cm-line", { hasText: "@#X" }).click();
    await person.sees(".message", "This level cannot be won.");
  },
  { address: linkTo("edit", PATHS) },
);
