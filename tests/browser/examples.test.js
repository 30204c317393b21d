// Wins every example by doing on the board what its hints show, with nothing left in hand by them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, PHONE, draw, example, play, records } from "./harness.js";

/** All their own levels are too large for a page. */
const SMALLER = {
  cube: `level "small" {
    move right { require false }; move front { require false }
    grid """\n  ww\n  ww\nggrrbboo\nooggrrbb\n  yy\n  yy\n""" }`,
  klotski: 'level "small" { grid """\nAAB\nAAC\n..D\n...\nE..\n"""; goal general == (4, 1) }',
  labyrinth: 'level "small" { grid """\n│#v##\n#─┐│#\n#│─│#\n#│└─#\n#####\n""" }',
};
/** No one piece is the player in these, so there is nowhere to tap. */
const ONLY_SWIPED = ["tilt", "merge", "words"];
/** A jelly pushes its neighbour, but a tap on that takes hold of it. */
const NOT_TAPPED = [...ONLY_SWIPED, "jellies"];

/** The hint stays on the board while its series goes on, and points at each tap in turn. */
async function followSeries(person) {
  while ((await person.page.locator(".arrow").count()) > 0) {
    await person.tap((await person.arrow()).at(-1));
  }
}

async function followHint(person, taps) {
  const { page } = person;
  await person.type("h");
  await person.sees(".message", /^Hint: /);
  if ((await page.locator(".lessons li", { hasText: "one after another" }).count()) > 0) {
    return followSeries(person);
  }
  const button = await page
    .locator('.pad .urged:is([data-words], [data-dir="8"], [data-dir="9"])')
    .elementHandles();
  const [held] = await page.$$eval(".held", (frames) =>
    frames.map(({ width, height }) => [width, height].map((side) => side.baseVal.value)),
  );
  const isSteered = (await page.locator(".pad .urged").count()) > 0;
  const [tail, ...rest] = button.length > 0 ? [] : await person.arrow();
  const [, , ...size] = (await page.getAttribute(".board > svg", "viewBox")).split(" ").map(Number);
  await person.type("Escape");
  if (button.length > 0) return person.press(button[0]);
  if (!held && !isSteered) return person.tap(rest.at(-1));
  const isOnBoard = rest[0].every((part, axis) => part > 0 && part < size[axis] - 16);
  const isStraight = rest.length === 1;
  if (!taps || !isOnBoard || !isStraight) return person.drag([tail, held ? rest.at(-1) : rest[0]]);
  // A large piece is sent by a tap on the furthest cell that it is to cover.
  const isSlide = held && rest[0].some((part, axis) => part === tail[axis]);
  const front = rest[0].map(
    (part, axis) => part + (isSlide ? (Math.sign(part - tail[axis]) * (held[axis] - 58)) / 2 : 0),
  );
  const before = await page.textContent(".score");
  if (held) await person.tap(tail);
  if (before === (await page.textContent(".score"))) await person.tap(front);
}

for (const { name } of records(["example"])) {
  test(`${name} is won with a mouse and on a phone`, async () => {
    const source = example(name) + (SMALLER[name] ?? "");
    const solved = records(["solve", "-"], source).filter(({ status }) => status === "solved");
    // The first level that is small enough for a page is played.
    let file;
    const best = solved.find(({ level }) => {
      file = draw(source, "--level", level);
      return file;
    });
    assert.equal(best.level === "small", name in SMALLER);
    // Each move is a drag on one device and a tap on the other.
    for (const [device, parity] of [
      [DESKTOP, 0],
      [PHONE, 1],
    ]) {
      await play(file, device, async (person) => {
        for (let made = 0; made < best.moves.length; made++) {
          await followHint(person, made % 2 === parity && !NOT_TAPPED.includes(name));
          await person.hasMade(made + 1);
        }
        await person.hasWon(best.cost);
      });
    }
  });
}
