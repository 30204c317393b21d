// Wins every example by doing on the board what its hints show, with nothing left in hand by them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, PHONE, draw, example, play, records } from "./harness.js";

const TOO_LARGE = ["labyrinth", "klotski"];
/** The whole board moves in these, so there is nowhere to tap. */
const ONLY_SWIPED = ["tilt", "merge"];

async function followHint(person, taps) {
  const { page } = person;
  await person.type("h");
  await person.sees(".message", /^Hint: /);
  const button = await page.locator('.pad .urged:is([data-words], [data-dir="8"], [data-dir="9"])').elementHandles();
  const [isHeld, isSteered] = [await page.locator(".held").count(), await page.locator(".pad .urged").count()];
  const [tail, ...rest] = button.length > 0 ? [] : await person.arrow();
  await person.type("Escape");
  if (button.length > 0) return person.press(button[0]);
  if (!isHeld && !isSteered) return person.tap(rest.at(-1));
  if (!taps) return person.drag([tail, rest[0]]);
  const before = await page.textContent(".score");
  if (isHeld) await person.tap(tail);
  if (before === (await page.textContent(".score"))) await person.tap(rest[0]);
}

for (const { name } of records(["example"])) {
  test(`${name} is won with a mouse and on a phone`, async () => {
    const source = example(name);
    const solved = records(["solve", "-"], source).filter(({ status }) => status === "solved");
    let file;
    const best = solved.find(({ level }) => (file = draw(source, "--level", level)));
    assert.equal(best === undefined, TOO_LARGE.includes(name));
    // Each move is a drag on one device and a tap on the other.
    for (const [device, parity] of best ? [[DESKTOP, 0], [PHONE, 1]] : []) {
      await play(file, device, async (person) => {
        for (let made = 0; made < best.moves.length; made++) {
          await followHint(person, made % 2 === parity && !ONLY_SWIPED.includes(name));
          await person.hasMade(made + 1);
        }
        await person.hasWon(best.cost);
      });
    }
  });
}
