// Plays the page of `maze draw` in Chromium. Both programs are taken from PATH.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const ARROWS = { N: "ArrowUp", E: "ArrowRight", S: "ArrowDown", W: "ArrowLeft" };
const folder = mkdtempSync(join(tmpdir(), "maze-"));
let browser;

before(async () => {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
});

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

const maze = (args, input) => execFileSync("maze", args, { input, encoding: "utf8" });
const best = (source, level) => JSON.parse(maze(["solve", "--json", "--level", level, "-"], source));
const example = (name) => maze(["example", name]);

/** The page must raise no error, and ask for nothing but itself. */
async function play(source, game, options = {}) {
  const file = join(folder, "page.html");
  maze(["draw", "-", "-o", file], source);
  const page = await browser.newPage(options);
  const troubles = [];
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("console", (message) => troubles.push(message.text()));
  page.on("request", (request) => request.isNavigationRequest() || troubles.push(request.url()));
  await page.goto(pathToFileURL(file).href);
  await game(page);
  assert.deepEqual(troubles, []);
  await page.close();
}

async function assertWon(page, cost) {
  assert.equal(await page.textContent("#notice"), `Solved at cost ${cost}, the best there is!`);
}

test("keys win the labyrinth", () =>
  play(example("theseus"), async (page) => {
    await page.selectOption("#level", "Knossos");
    for (const move of best(example("theseus"), "Knossos").moves) {
      await page.keyboard.press(move === "press" ? "Space" : ARROWS[move.at(-2)]);
    }
    await assertWon(page, 60);
  }));

test("clicks on the buttons win Abbott's maze", () =>
  play(example("abbott"), async (page) => {
    for (const move of best(example("abbott"), "1").moves) await page.click(`[data-move="${move}"]`);
    await assertWon(page, 14);
  }));

test("taps on cells win Sokoban on a phone", () =>
  play(
    example("sokoban"),
    async (page) => {
      for (const [row, col] of best(example("sokoban"), "1").path.slice(1)) {
        const { x, y } = await page.$eval(
          "#board .marks",
          (marks, [row, col]) => {
            const size = Number(marks.ownerSVGElement.dataset.cell);
            const centre = Object.assign(marks.ownerSVGElement.createSVGPoint(), { x: (col - 0.5) * size, y: (row - 0.5) * size });
            const { x, y } = centre.matrixTransform(marks.getScreenCTM());
            return { x, y };
          },
          [row, col],
        );
        await page.touchscreen.tap(x, y);
      }
      await assertWon(page, 12);
    },
    { hasTouch: true, viewport: { width: 390, height: 800 } },
  ));

test("hints choose the cars of Rush Hour; undo and restart go back", () =>
  play(example("rush-hour"), async (page) => {
    for (let move = 0; move < 12; move++) {
      await page.click("#hint");
      await page.click(".hinted");
    }
    await assertWon(page, 12);
    await page.click("#undo");
    assert.match(await page.textContent("#status"), /^11 moves/);
    await page.keyboard.press("r");
    assert.match(await page.textContent("#status"), /^0 moves/);
  }));

for (const name of ["holes", "hex-slide", "tower", "torus", "transit", "lights-out", "merge", "snakebird", "jugs"]) {
  test(`hints win ${name}`, () =>
    play(example(name), async (page) => {
      const { moves, cost } = best(example(name), "1");
      for (let move = 0; move < moves.length; move++) {
        await page.keyboard.press("h");
        await page.$eval(".hinted", (button) => button.click());
      }
      await assertWon(page, cost);
    }));
}

test("a filled hole is shown as filled, and its box is gone", () =>
  play(example("holes"), async (page) => {
    const shown = (text) => page.locator(`#board text:text-is("${text}"):visible`).count();
    assert.deepEqual([await shown("O"), await shown("$")], [2, 2]);
    for (const move of best(example("holes"), "1").moves) await page.keyboard.press(ARROWS[move.at(-2)]);
    assert.deepEqual([await shown("O"), await shown("$")], [0, 0]);
  }));

test("titles and symbols stay text", () => {
  const title = "</script><img src=x onerror=alert(1)>&amp;";
  const source = `maze "${title}"\ntile '<' is odd\npiece p\nmove go { step p E }\ngrid 1 x 2 of '<'\nstart (1, 1)\ngoal p in odd and p.col == 2`;
  return play(source, async (page) => {
    assert.deepEqual([await page.textContent("h1"), await page.locator("img").count()], [title, 0]);
    await page.keyboard.press("ArrowRight");
    await assertWon(page, 1);
  });
});
