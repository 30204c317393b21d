// A move is shown as it happens, a losing one is played out, and a dragged piece follows.
/* global window, document, DOMMatrix, DOMPoint, Element, MutationObserver */
import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, PHONE, cell, draw, example, play } from "./harness.js";

const CHASE = `
tile '.'
tile '#' wall
piece hero
piece beast
tile '@' holds hero
tile 'B' holds beast
move walk(d: dir) { step hero d }
after { repeat 2 { if beast.col > hero.col { step beast W } } }
lose beast == hero because "The beast has you."
grid """
#@......B
#........
"""
goal hero == (2, 2)
`;

const QUARRY = `
tile '.'
tile '#' wall
piece hero solid
pieces rocks solid
tile '@' holds hero
tile 'o' holds rocks
move walk(d: {E, W}) { step hero d pushing rocks }
after {
    for r in rocks { while can_step(r, S) { step r S } }
    while any(r in rocks: r.row == 4) { remove first(r in rocks: r.row == 4) }
}
grid """
@o...
##.##
##.##
oo...
"""
goal hero.col == 5
`;

const LANE = `
tile '.'
tile '#' wall
pieces cars solid
tile 'c' holds cars
move slide(c: cars, d: {E, W}, n: 1..4) { repeat n { step c d } }
grid """
c...#.
......
"""
goal any(c in cars: c.col == 4)
`;

const still = (page) => page.waitForSelector(".board > svg:not([data-playing])");

/** Does something, and gives the pieces' cells in each picture until the board is still. */
async function picturesOf({ page }, act) {
  await page.$eval(".board > svg", (svg) => {
    const cellOf = ({ style }) => {
      const [x, y] = style.transform.match(/-?[\d.]+/g);
      return `${Math.ceil(y / 60)}${Math.ceil(x / 60)}`;
    };
    const picture = () => [...svg.querySelectorAll("[data-piece]")].map(cellOf).sort().join(" ");
    let last = picture();
    window.pictures = [];
    window.watcher?.disconnect();
    window.watcher = new MutationObserver(() => {
      if (picture() !== last) window.pictures.push(picture());
      last = picture();
    });
    window.watcher.observe(svg, { subtree: true, childList: true, attributes: true });
  });
  await act();
  await page.waitForFunction(() => window.pictures.length > 0);
  await still(page);
  return page.evaluate(() => window.pictures);
}

/** Takes the mouse to a point of the picture. */
async function moveMouse(page, [x, y]) {
  const at = await page.$eval(
    ".board > svg",
    (svg, point) => DOMPoint.fromPoint(point).matrixTransform(svg.getScreenCTM()).toJSON(),
    { x, y },
  );
  await page.mouse.move(at.x, at.y);
}

/** Waits until some piece of this name is at a point, but for rounding. */
function waitForPiece(page, name, point) {
  const isThere = ([name, [x, y]]) =>
    [...document.querySelectorAll(`[data-piece="${name}"]`)].some(({ style }) => {
      const { e, f } = new DOMMatrix(style.transform);
      return Math.hypot(e - x, f - y) < 2;
    });
  return page.waitForFunction(isThere, [name, point]);
}

test("a monster's two steps come after the hero's, and each is seen", async () => {
  await play(draw(CHASE), DESKTOP, async (person) => {
    const pictures = await picturesOf(person, () => person.type("ArrowRight"));
    assert.deepEqual(pictures, ["13 19", "13 18", "13 17"]);
  });
});

test("a push is one beat, then comes the fall, and then one removal after another", async () => {
  await play(draw(QUARRY), PHONE, async (person) => {
    assert.deepEqual(await picturesOf(person, () => person.tap(cell(1, 2))), [
      "12 13 41 42",
      "12 41 42 43",
      "12 42 43",
      "12 43",
      "12",
    ]);
  });
});

test("a losing move is played out with its reason, and taken back", async () => {
  await play(draw(CHASE), DESKTOP, async (person) => {
    await person.type("ArrowRight", "ArrowRight");
    await person.hasMade(2);
    await still(person.page);
    const pictures = await picturesOf(person, () => person.type("ArrowLeft"));
    assert.deepEqual(pictures, ["13 15", "13 14", "13 13", "13 14", "13 15", "14 15"]);
    await person.sees(".message", "The beast has you.");
    await person.hasMade(2);
  });
});

test("a bump into a wall is a nudge", async () => {
  await play(draw(CHASE), DESKTOP, async (person) => {
    const { page } = person;
    await page.$eval('[data-piece="hero"]', (hero) => {
      const animate = hero.animate.bind(hero);
      hero.animate = (frames, timing) => {
        window.leanings = frames.map(({ transform }) => new DOMMatrix(transform).e);
        return animate(frames, timing);
      };
    });
    await person.type("ArrowLeft");
    await person.sees(".message", /wall/);
    const [from, furthest, to] = await (
      await page.waitForFunction(() => window.leanings)
    ).jsonValue();
    assert.deepEqual([from, to], [90, 90]);
    assert.ok(furthest < 90 && furthest > 75, `${furthest}`);
  });
});

test("input ends the animation at once, and none is lost", async () => {
  await play(draw(CHASE), DESKTOP, async (person) => {
    // With the timers held, no animation ends by itself.
    await person.page.evaluate(() => {
      window.setTimeout = () => 0;
    });
    await person.type(
      "ArrowRight",
      "ArrowRight",
      "ArrowLeft",
      "ArrowDown",
      "u",
      "u",
      "u",
      "ArrowDown",
    );
    await person.hasWon(1);
    await waitForPiece(person.page, "hero", cell(2, 2));
  });
});

test("with less motion, a move is at its end at once, and a loss is only told", async () => {
  await play(draw(CHASE), { ...DESKTOP, reducedMotion: "reduce" }, async (person) => {
    assert.deepEqual(await picturesOf(person, () => person.type("ArrowRight")), ["13 17"]);
    const pictures = await picturesOf(person, async () => {
      await person.type("ArrowRight", "ArrowLeft");
      await person.sees(".message", "The beast has you.");
    });
    assert.deepEqual(pictures, ["14 15"]);
  });
});

test("a dragged piece follows as far as it can go, and settles or snaps back", async () => {
  await play(draw(LANE), DESKTOP, async (person) => {
    const { page } = person;
    await moveMouse(page, cell(1, 1));
    await page.mouse.down();
    await moveMouse(page, [115, 50]);
    await waitForPiece(page, "car", [115, 30]);
    await moveMouse(page, cell(1, 6));
    await waitForPiece(page, "car", cell(1, 4));
    await moveMouse(page, [60, 110]);
    await waitForPiece(page, "car", [60, 30]);
    await page.mouse.up();
    await waitForPiece(page, "car", cell(1, 1));
    await person.hasMade(0);

    await person.drag([cell(1, 1), [135, 30]]);
    await person.hasMade(1);
    assert.deepEqual(await person.finds("car"), cell(1, 3));
  });
});

test("what a dragged hero pushes goes with it", async () => {
  await play(draw(QUARRY), DESKTOP, async ({ page }) => {
    await moveMouse(page, cell(1, 1));
    await page.mouse.down();
    await moveMouse(page, [70, 30]);
    await waitForPiece(page, "hero", [70, 30]);
    await waitForPiece(page, "rock", [130, 30]);
  });
});

test("a disc is carried from its stack", async () => {
  await play(draw(example("hanoi"), "--level", "1"), DESKTOP, async (person) => {
    const { page } = person;
    await person.type("h");
    await person.sees(".message", /^Hint: /);
    const [from, to] = await person.arrow();
    await person.type("Escape");
    const isAnyPast = (x) =>
      [...document.querySelectorAll(".board [data-depth] use")].some(
        ({ style }) => new DOMMatrix(style.transform).e > x,
      );
    await moveMouse(page, from);
    await page.mouse.down();
    await moveMouse(page, [to[0] + 20, to[1]]);
    await page.waitForFunction(isAnyPast, to[0] + 10);
    await page.mouse.up();
    await person.sees(".spoken", "Shift peg 1 to peg 3.");
  });
});

test("a drag of a hidden piece shows an arrow, since nothing can follow it", async () => {
  await play(draw(`${CHASE}look hero hidden`), DESKTOP, async ({ page }) => {
    await moveMouse(page, cell(1, 2));
    await page.mouse.down();
    await moveMouse(page, [135, 30]);
    await page.waitForSelector(".arrow", { state: "attached" });
  });
});

test("a tile that a swap carries follows the finger, and glides on from there", async () => {
  const pegs = `
tile 'o' is peg
tile '.'
look peg shape disc
move jump(c: peg, d: dir) { require c + d in peg; swap c, c + d * 2; (c + d).symbol = '.' }
grid """
oo.o
"""
goal count(peg) == 1
`;
  await play(draw(pegs), DESKTOP, async (person) => {
    const { page } = person;
    await page.evaluate(() => {
      const { animate } = Element.prototype;
      window.glides = [];
      Element.prototype.animate = function (frames, timing) {
        const across = ({ transform }) => Math.round(new DOMMatrix(transform).e / 10) * 10;
        if (Array.isArray(frames)) window.glides.push(frames.map(across).join(" "));
        return animate.call(this, frames, timing);
      };
    });
    await moveMouse(page, cell(1, 1));
    await page.mouse.down();
    await moveMouse(page, [120, 30]);
    await page.waitForFunction(() =>
      [...document.querySelectorAll(".board use")].some(
        ({ style }) => Math.abs(new DOMMatrix(style.transform).e - 120) < 2,
      ),
    );
    await page.mouse.up();
    await person.hasMade(1);
    assert.ok((await page.evaluate(() => window.glides)).includes("120 150"));
  });
});
