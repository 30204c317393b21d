// A page that is made again keeps its player's wins.
import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { test } from "node:test";
import { DESKTOP, draw, play } from "./harness.js";

const GAME = `tile '.'
piece hero
move walk(d: dir) { step hero d }
start (1, 1)
level "down" { grid 3 x 3 of '.'; goal (3, 1) }
level "across" { grid 3 x 3 of '.'; goal (1, 3) }
`;

async function wins({ page }) {
  await page.waitForSelector(".board svg");
  const names = await page.locator(".levels option").allTextContents();
  return names.map((name) => name.includes("✓"));
}

test("wins outlive comments, looks and names, and not a change of the rules", () => {
  const file = draw(GAME);
  return play(file, DESKTOP, async (person) => {
    const makeAgain = async (source) => {
      copyFileSync(draw(source), file);
      await person.page.reload();
    };
    await person.hasMade(0);
    await person.type("ArrowDown", "ArrowDown");
    await person.hasWon(2);
    await makeAgain(`// A comment.\nlook hero color "red"\n${GAME.replace("down", "south")}`);
    await person.hasWon(2);
    assert.deepEqual(await wins(person), [true, false]);
    await makeAgain(GAME.replace("{ step", "cost 2 { step"));
    await person.hasMade(0);
    assert.deepEqual(await wins(person), [false, false]);
  });
});

test("a win on a page of release 0.2.0 goes to the level that its moves win", () =>
  play(draw(GAME), DESKTOP, async (person) => {
    // That release saved under a fingerprint of the page's data. The player has restarted since.
    const save = { moves: ["walk(E)", "walk(E)", null, "walk(S)"], version: 1, won: 2 };
    await person.page.evaluate((entry) => {
      localStorage.setItem("maze-game-1a4-9zk3lq", entry);
    }, JSON.stringify(save));
    await person.page.reload();
    await person.sees(".levels", "✓");
    assert.deepEqual(await wins(person), [false, true]);
    await person.page.selectOption(".levels", { index: 1 });
    await person.hasMade(1);
  }));
