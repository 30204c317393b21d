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
/** A route's first move is made in every way. Up to this many, the next take the ways in turn. */
const GESTURED_MOVES = 3;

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
  const chosen = made === 0 ? ways : [ways[made % ways.length]];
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

/** The rest of a route is only there to be won, so it takes the quickest way. */
async function takeHint(person, made) {
  await person.type("h");
  await person.sees(".message", /^Hint: /);
  await person.type("Enter");
  await person.hasMade(made + 1);
}

/** The page and the best route of the first level that can be won and is small enough. */
function playable(name) {
  const source = example(name) + (SMALLER[name] ?? "");
  for (let number = 1; ; number++) {
    const level = name in SMALLER ? "small" : String(number);
    const answer = records(["solve", "-", "--level", level], source);
    const best = answer.find(({ type }) => type === "result");
    const file = best.status === "solved" && draw(source, "--level", level);
    if (file) return { file, best };
    assert.ok(!(name in SMALLER));
  }
}

async function begin(person, name, moves) {
  // A tap cannot reach a floor that is out of view.
  const allFloors = person.page.getByRole("button", { name: "All floors" });
  if (await allFloors.isVisible()) await person.press(allFloors);
  for (const made of moves.slice(0, GESTURED_MOVES).keys()) {
    await makeHintedMove(person, name, made);
  }
}

for (const { name } of records(["example"])) {
  test(`${name} is begun with a mouse, and won on a phone`, async () => {
    const { file, best } = playable(name);
    await play(file, DESKTOP, (person) => begin(person, name, best.moves));
    await play(file, PHONE, async (person) => {
      await begin(person, name, best.moves);
      for (let made = GESTURED_MOVES; made < best.moves.length; made++) {
        await takeHint(person, made);
      }
      await person.hasWon(best.cost);
      await assertFitsPhones(person.page, name);
    });
  });
}
