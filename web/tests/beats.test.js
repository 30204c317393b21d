// The live engine gives a move's beats, as a state graph does.
import assert from "node:assert/strict";
import { visit } from "./suite.js";

const CHASE = `tile '.'
piece hero
piece beast
tile '@' holds hero
tile 'B' holds beast
move walk(d: dir) { step hero d }
after { repeat 2 { if beast.col > hero.col { step beast W } } }
lose beast == hero because "The beast has you."
grid """
@.....B
.......
"""
goal hero == (2, 1)
`;

/** Presses a key, and gives each column in which the beast is shown until the board is still. */
async function beastsWay(person, key) {
  const { page } = person;
  await page.$eval('.player [data-piece="beast"]', (beast) => {
    const column = () => Math.ceil(new DOMMatrix(beast.style.transform).e / 60);
    const columns = [column()];
    window.columns = columns;
    new MutationObserver(() => {
      if (column() !== columns.at(-1)) columns.push(column());
    }).observe(beast, { attributes: true });
  });
  await page.locator(".player .board").first().focus();
  await person.type(key);
  await page.waitForFunction(
    () => window.columns.length > 1 && !document.querySelector("[data-playing]"),
  );
  return page.evaluate(() => window.columns);
}

visit("a monster's steps are each seen, and a losing move is taken back", async (person) => {
  await person.write(CHASE);
  await person.page.waitForSelector('.player [data-piece="beast"]');
  assert.deepEqual(await beastsWay(person, "ArrowRight"), [7, 6, 5]);
  assert.deepEqual(await beastsWay(person, "ArrowRight"), [5, 4, 3, 4, 5]);
  await person.sees(".message", "The beast has you.");
  await person.sees(".score", "1 move");
});
