// Wins every example by doing what its hints show or say, by tap, drag and key.
import assert from "node:assert/strict";
import { test } from "node:test";
import { askForHint, tapUnaided, waysToFollow } from "./following.js";
import { DESKTOP, PHONE, draw, example, play, records } from "./harness.js";
import { assertFitsPhones } from "./layout.js";

/** All their own levels are too large for a page. */
const SMALLER = {
  cube: `level "small" {
    move right { require false }; move front { require false }
    grid """\n  ww\n  ww\nggrrbboo\nooggrrbb\n  yy\n  yy\n""" }`,
  klotski: 'level "small" { grid """\nAAB\nAAC\n..D\n...\nE..\n"""; goal general == (4, 1) }',
  labyrinth: 'level "small" { grid """\n│#v##\n#─┐│#\n#│─│#\n#│└─#\n#####\n""" }',
};
/** So many of a route's moves are made in every way. The rest take the ways in turn. */
const THOROUGH_MOVES = 2;

/**
 * In these, not every move has a cell of its own to tap. Nothing is the player in `merge`, several
 * balls may want one cell, and a tap on the jelly that another pushes takes hold of it.
 */
const NOT_TAPPED = ["merge", "tilt", "jellies"];

/** Whether a hint's arrow is one straight line that ends on the board. */
async function endsOnBoard({ page }, { first, tip }) {
  if (first?.length !== 2 || first[1] !== tip) return false;
  const box = await page.getAttribute(".board > svg", "viewBox");
  const [left, top, width, height] = box.split(" ").map(Number);
  const [x, y] = tip;
  return x > left && x < left + width && y > top && y < top + height;
}

async function makeHintedMove(person, name, made) {
  const hint = await askForHint(person);
  const ways = waysToFollow(hint);
  const hasOwnTap = !hint.isSeries && !NOT_TAPPED.includes(name);
  if (hasOwnTap && (await endsOnBoard(person, hint))) ways.push(tapUnaided);
  const chosen = made < THOROUGH_MOVES ? ways : [ways[made % ways.length]];
  for (const [index, follow] of chosen.entries()) {
    if (index > 0) {
      await person.type("u");
      await person.hasMade(made);
      await askForHint(person);
    }
    await follow(person, hint);
    await person.hasMade(made + 1);
    const told = await person.page.textContent(".spoken");
    assert.ok(
      told.toLowerCase().startsWith(`${hint.move.toLowerCase()}.`),
      `${follow.name}: ${told}`,
    );
  }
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
    for (const device of [DESKTOP, PHONE]) {
      await play(file, device, async (person) => {
        // A tap cannot reach a floor that is out of view.
        const allFloors = person.page.getByRole("button", { name: "All floors" });
        if (await allFloors.isVisible()) await person.press(allFloors);
        for (const made of best.moves.keys()) await makeHintedMove(person, name, made);
        await person.hasWon(best.cost);
        if (device === PHONE) await assertFitsPhones(person.page, name);
      });
    }
  });
}
