// What a board looks like: nothing hides what a player must read, by day or by night.
import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, cell, draw, example, play } from "./harness.js";

const NIGHT = { ...DESKTOP, colorScheme: "dark" };
const firstLevelOf = (name) => draw(example(name), "--level", "1");

/** The red, green and blue that are seen at some points of the picture. */
async function coloursAt(page, points) {
  const shot = (await page.screenshot()).toString("base64");
  return page.$eval(
    ".board > svg",
    async (svg, { shot, points }) => {
      const { createImageBitmap, DOMPoint, OffscreenCanvas } = globalThis;
      const bytes = Uint8Array.from(atob(shot), (char) => char.charCodeAt(0));
      const image = await createImageBitmap(new Blob([bytes]));
      const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d", {
        willReadFrequently: true,
      });
      canvas.drawImage(image, 0, 0);
      return points.map((point) => {
        const { x, y } = new DOMPoint(...point).matrixTransform(svg.getScreenCTM());
        return [...canvas.getImageData(x, y, 1, 1).data.slice(0, 3)];
      });
    },
    { shot, points },
  );
}

const brightness = ([red, green, blue]) => 0.299 * red + 0.587 * green + 0.114 * blue;
const difference = (a, b) => Math.max(...a.map((part, index) => Math.abs(part - b[index])));
const near = ([x, y], across, down) => [x + across, y + down];

test("tubes stand apart, and have round bottoms", () =>
  play(firstLevelOf("water-sort"), DESKTOP, async ({ page }) => {
    const lowest = cell(4, 2);
    const points = [lowest, near(lowest, 30, 0), near(lowest, 21, 28), [-2, 120]];
    const [water, gap, corner, table] = await coloursAt(page, points);
    assert.deepEqual(water, [255, 215, 0]);
    assert.deepEqual(gap, table);
    assert.deepEqual(corner, table);
  }));

test("a tube that can be poured into is framed whole", () =>
  play(firstLevelOf("water-sort"), DESKTOP, async (person) => {
    await person.tap(cell(1, 1));
    const height = await person.page.locator(".board .target").getAttribute("height");
    assert.ok(Number(height) > 3 * 60, height);
  }));

test("every name keeps within its station", async () => {
  const crowded = `tile other is stop; piece you; move ride(l: links(you)) { you = l.to }
    look stop shape disc; grid words """\nWimbledon Elephant_and_Castle Mammoth\n"""
    link 'Wimbledon' <-> 'Elephant_and_Castle' -> 'Mammoth'; start (1, 1); goal (1, 3)`;
  for (const [source, stations] of [
    [example("transit"), 14],
    [crowded, 3],
  ]) {
    await play(draw(source), DESKTOP, async ({ page }) => {
      const margins = await page.$$eval('.board defs rect[height="40"]', (plates) =>
        plates.map((plate) => {
          const lines = [...plate.parentNode.querySelectorAll("text")];
          const widths = lines.map((line) => line.getComputedTextLength());
          return (
            widths.every((width) => width > 0) && plate.width.baseVal.value - Math.max(...widths)
          );
        }),
      );
      assert.ok(margins.length >= stations, `${margins.length} plates`);
      assert.ok(Math.min(...margins) > 6, String(margins));
    });
  }
});

test("neither the player nor the goal hides the arrows of a turn list", async () => {
  const source = `tile '.' turns E: F; piece you; move go(d: dir) { step you d }
    grid 3 x 4 of '.'; start (2, 2) facing E; goal (2, 3)`;
  // These lie along the arrow that leads east through a cell.
  const lane = (middle) => [-24, -18, -12, 0, 12].map((across) => near(middle, across, 7));
  await play(draw(source), DESKTOP, async ({ page }) => {
    const points = [...lane(cell(2, 2)).slice(1), ...lane(cell(2, 3))];
    for (const colour of await coloursAt(page, points)) {
      assert.ok(difference(colour, [0xd5, 0x5e, 0x00]) < 60, String(colour));
    }
  });
});

test("a sprite that hides a turn list shows the ways out", () =>
  play(firstLevelOf("no-left-turn"), { ...DESKTOP, reducedMotion: "reduce" }, async (person) => {
    await person.type("ArrowUp", "ArrowUp");
    await person.hasMade(2);
    const crossing = cell(3, 5);
    const sides = [near(crossing, 0, -32), near(crossing, 32, 0), near(crossing, -32, 0)];
    const isGreen = (colour) => difference(colour, [0x00, 0x9e, 0x73]) < 20;
    assert.deepEqual((await coloursAt(person.page, sides)).map(isGreen), [true, true, false]);
  }));

test("the highlights on hexagons are hexagons", () =>
  play(firstLevelOf("hex-slide"), DESKTOP, async (person) => {
    await person.type("h", "c");
    for (const mark of [".held", ".target", ".cursor"]) {
      const frame = person.page.locator(`.board ${mark}`).first();
      assert.equal(await frame.evaluate(({ points }) => points?.length), 6, mark);
    }
  }));

test("a hint's arrow leaves the piece in view", () =>
  play(firstLevelOf("molecules"), DESKTOP, async (person) => {
    const face = [await person.finds("you")];
    const before = await coloursAt(person.page, face);
    await person.type("h");
    await person.page.locator(".arrow").waitFor({ state: "attached" });
    assert.deepEqual(await coloursAt(person.page, face), before);
  }));

test("by night a plain board is dark, and a painted one keeps its dark walls", async () => {
  const room = (looks) => `tile '.'; piece you; move go(d: dir) { step you d }; ${looks}
    grid walls """\n+---+---+---+\n| .   . | . |\n+---+---+---+\n"""; start (1, 1); goal (1, 2)`;
  const points = [cell(1, 3), near(cell(1, 3), -30, 0)];
  await play(draw(room("")), NIGHT, async ({ page }) => {
    const [floor, wall] = (await coloursAt(page, points)).map(brightness);
    assert.ok(wall - floor > 100, `${floor} ${wall}`);
  });
  await play(draw(room(`look '.' color "wheat"`)), NIGHT, async ({ page }) => {
    const [floor, wall] = (await coloursAt(page, points)).map(brightness);
    assert.ok(floor - wall > 100, `${floor} ${wall}`);
  });
});
