// Taps, drags and keys do what a player takes them to do, and the page answers in a player's words.
import assert from "node:assert/strict";
import { test } from "node:test";
import { askForHint } from "./following.js";
import { DESKTOP, PHONE, cell, draw, example, play } from "./harness.js";

const on = (device, name, game) => play(draw(example(name), "--level", "1"), device, game);

/** A level of an example's rules. */
function levelOf(name, lines) {
  return draw(`${example(name)}level "mine" { ${lines} }`, "--level", "mine");
}

/** The lorry B must go three cells to the left. */
const LORRY = 'grid """\n...BBB\n...C..\nAA.C..\n...#..\n"""';

test("after a hint, a tap on its piece and one on its target make its move", async () => {
  await on(PHONE, "rush-hour", async (person) => {
    await askForHint(person);
    await person.tap(cell(4, 4));
    await person.sees(".message", "Car E is chosen.");
    await person.tap(cell(4, 1));
    await person.sees(".spoken", "Slide car E west 2.");
  });
  await on(DESKTOP, "jugs", async (person) => {
    const { move, first, tip } = await askForHint(person);
    await person.tap(first[0]);
    await person.tap(tip);
    await person.sees(".spoken", move);
  });
});

test("a hint can be passed over", () =>
  on(DESKTOP, "rush-hour", async (person) => {
    await askForHint(person);
    await person.tap(cell(4, 4));
    await person.tap(cell(4, 4));
    await person.page.locator(".held").waitFor({ state: "detached" });
    await person.tap(cell(5, 1));
    await person.tap(cell(4, 1));
    await person.sees(".spoken", "Slide car B north 1.");
  }));

test("a tap on the arrowhead takes a lorry all the way", () =>
  play(levelOf("rush-hour", LORRY), PHONE, async (person) => {
    const { move, tip } = await askForHint(person);
    assert.equal(move, "slide car B west 3");
    await person.tap(tip);
    await person.hasMade(1);
    assert.deepEqual(await person.finds("car B"), cell(1, 1));
  }));

test("Left three times is one move, for Undo and for a saved game too", () =>
  play(levelOf("rush-hour", LORRY), DESKTOP, async (person) => {
    await person.tap(cell(1, 5));
    await person.type("ArrowLeft", "ArrowLeft", "ArrowLeft");
    await person.sees(".spoken", "Car B at row 1, column 1");
    await person.hasMade(1);
    await person.page.reload();
    await person.hasMade(1);
    assert.deepEqual(await person.finds("car B"), cell(1, 1));
    await person.type("u");
    await person.hasMade(0);
    assert.deepEqual(await person.finds("car B"), cell(1, 4));

    await person.tap(cell(1, 5));
    for (const name of ["West", "West", "West", "East", "West"]) await person.press(name);
    await person.tap(cell(2, 4));
    await person.type("ArrowUp");
    await person.tap(cell(3, 1));
    await person.type(...Array(4).fill("ArrowRight"));
    await person.sees(".message", "Solved in 3 moves, the best there is!");
  }));

test("keys join round a corner, but not where the rules count each step", async () => {
  const yard = "tile '.'; piece you; grid 3 x 3 of '.'; start (1, 1); goal (3, 3)\n";
  const cases = [
    { rule: "move go(to: reach(you)) { you = to }", moves: 1 },
    { rule: "move go(d: dir) { step you d }", moves: 3 },
    { rule: "move go(d: dir, n: 1..2) cost n * n { repeat n { step you d } }", moves: 3 },
    { rule: "var fuel: 0..5 = 5; move go(to: reach(you)) { you = to; fuel -= 1 }", moves: 3 },
    {
      rule: "var n: 0..5 = 0; look n hidden; move go(to: reach(you)) { you = to; n += 1 }",
      moves: 3,
    },
  ];
  for (const { rule, moves } of cases) {
    await play(draw(yard + rule), DESKTOP, async (person) => {
      await person.type("ArrowRight", "ArrowRight", "ArrowDown");
      await person.sees(".spoken", "Row 2, column 3");
      await person.hasMade(moves);
    });
  }
});

/** Flicks to the left from a point of the screen, and taps Undo at once. */
async function flickAndUndo({ page, touch }, { x, y }) {
  const undo = await page.getByRole("button", { name: "Undo" }).boundingBox();
  // The times that the events give make it a flick, however slowly they are sent.
  const start = Date.now() / 1000;
  const send = (type, touchPoints, after) =>
    touch.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: start + after });
  await send("touchStart", [{ x, y }], 0);
  for (const step of [1, 2, 3, 4, 5]) {
    await send("touchMove", [{ x: x - 22 * step, y }], step / 100);
  }
  await send("touchEnd", [], 0.055);
  await page.touchscreen.tap(undo.x + undo.width / 2, undo.y + undo.height / 2);
}

test("Undo takes the first tap after a flick, even one that began on a hint's arrow", () =>
  on(PHONE, "rush-hour", async (person) => {
    for (const isHinted of [false, true]) {
      if (isHinted) await askForHint(person);
      const car = await person.page.locator('[data-piece="car E"]').first().boundingBox();
      await flickAndUndo(person, { x: car.x + car.width / 5, y: car.y + car.height / 2 });
      await person.sees(".spoken", "Undone.");
      await person.hasMade(0);
      await person.type("Escape");
      await person.finds("car E");
    }
  }));

test("a key along a line that the pass forbids gives its reason", () =>
  on(DESKTOP, "transit", async (person) => {
    await person.type("ArrowRight");
    await person.sees(".message", "Your pass isn't good for that line just now.");
  }));

test("a hint names the key, or on a phone the swipe", async () => {
  const cases = [
    { device: DESKTOP, how: "Press ↑", lesson: "Go: use the arrow keys, or click where" },
    { device: PHONE, how: "Swipe up", lesson: "Go: swipe, or tap where" },
  ];
  for (const { device, how, lesson } of cases) {
    await on(device, "abbott", async (person) => {
      await person.sees(".lessons li", lesson);
      await askForHint(person);
      await person.sees(".message", `Hint: set out north. ${how}. You can win in 14 moves.`);
      await person.type("ArrowUp");
      await person.hasMade(1);
      assert.match((await askForHint(person)).move, /^go north$/);
    });
  }
});

test("a hint names a cell by its row and its column", () =>
  on(DESKTOP, "lights-out", async (person) => {
    assert.match((await askForHint(person)).move, /^press row \d, column \d$/);
  }));

test("cost is spoken of only where moves differ in it", async () => {
  const lane = "tile '.'; piece you; grid 1 x 2 of '.'; start (1, 1); goal (1, 2)\n";
  const cases = [
    { cost: "cost 1", score: /^1 move$/, price: "in 1 move" },
    { cost: "cost 5", score: /^1 move · cost 5$/, price: "at cost 5" },
  ];
  for (const { cost, score, price } of cases) {
    await play(draw(`${lane}move go(d: dir) ${cost} { step you d }`), DESKTOP, async (person) => {
      await askForHint(person);
      await person.sees(".message", `You can win ${price}.`);
      await person.type("ArrowRight");
      await person.sees(".message", `Solved ${price}, the best there is!`);
      await person.sees(".score", score);
    });
  }
});

test("a tap beside whatever is YOU moves it", () => {
  const field = 'grid words """\nFOX IS YOU\nSTAR IS WIN\n# # #\nfox . star\n"""';
  return play(levelOf("words", field), PHONE, async (person) => {
    await person.tap(cell(4, 2));
    await person.tap(cell(4, 3));
    await person.hasWon(2);
  });
});
