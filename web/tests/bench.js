// Times the built playground in Chromium: a keystroke to its diagnostics, and searches beside the
// `maze` on PATH.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { DESKTOP, Site, example, records } from "./harness.js";

const KEYSTROKES = 60;
const RUNS = 5;

let seed = 1;
/** It picks by the MINSTD generator, so that every run has the same boards. */
function pick(symbols) {
  seed = (seed * 48271) % 2147483647;
  return symbols[Math.floor(seed / 7) % symbols.length];
}
const board = (rows, cols, symbols) =>
  Array.from({ length: rows }, () => Array.from({ length: cols }, () => pick(symbols)).join(""));
const under = (name, rows, rest = "") =>
  `${example(name).split("\nlevel ")[0]}\nlevel "a" {\ngrid """\n${rows.join("\n")}\n"""\n${rest}\n}\n`;

const SEARCHES = {
  "Rotating doors, 1000 x 1000": under(
    "theseus",
    board(1000, 1000, "+-|URDL"),
    "start (1, 1); goal (rows, cols)",
  ),
  "Crucible, 500 x 500": under("crucible", board(500, 500, "123456789")),
  "Lights Out, 4 x 5": under("lights-out", board(4, 5, "O")),
  "Sokoban, 5 boxes": under("sokoban", [
    "##########",
    "#   #    #",
    "# $ $ $  #",
    "#  ##  $ #",
    "# $ .. # #",
    "#@  ...  #",
    "##########",
  ]),
  "Sliding tiles, 2 x 5": under("sliding-tiles", ["05432", "19876"]),
  "Klotski, the example": example("klotski"),
  "Repaint, as bytecode": readFileSync(
    new URL("../../benches/wordings/puzzles/repaint.maze", import.meta.url),
    "utf8",
  ),
};

/** Each key makes an error or takes it away. The time ends with the frame that shows that. */
async function timeKeystrokes(person) {
  await person.sees("#cost", "best cost");
  await person.page.locator(".cm-content").focus();
  await person.type("ControlOrMeta+End");
  await person.page.evaluate(() => {
    let pressed;
    window.times = [];
    const notePress = (event) => {
      pressed = event.timeStamp;
    };
    addEventListener("keydown", notePress, true);
    const note = () =>
      requestAnimationFrame(() => setTimeout(() => window.times.push(performance.now() - pressed)));
    new MutationObserver(note).observe(document.querySelector("#findings"), { childList: true });
  });
  for (let count = 1; count <= KEYSTROKES; count++) {
    await person.type(count % 2 ? "q" : "Backspace");
    await person.page.waitForFunction((count) => window.times.length === count, count);
    await person.page.waitForTimeout(150);
  }
  const times = (await person.page.evaluate(() => window.times)).sort((a, b) => a - b);
  return [0.5, 0.95, 1].map(
    (share) => `${Math.round(times[Math.ceil(share * times.length) - 1])} ms`,
  );
}

async function timeSearch(person, text) {
  await person.tab("Solve");
  await person.write(text);
  await person.sees("#level", /^a$|Small guards|Repaint/);
  await person.sees("#cost", /cost|solvable/);
  const best = { browser: Infinity, native: Infinity };
  for (let run = 0; run < RUNS; run++) {
    await person.press("Find the best solution");
    const browser = Number(
      (await person.page.textContent(".effort")).match(/([\d,]+) ms/)[1].replaceAll(",", ""),
    );
    await person.page.waitForTimeout(1000);
    const { cost, stats } = records(["solve", "-", "--threads", "1", "--stats"], text).find(
      ({ type }) => type === "result",
    );
    assert.match(
      await person.page.textContent("#solve .verdict"),
      new RegExp(`cost ${cost.toLocaleString("en")},`),
    );
    Object.assign(best, {
      browser: Math.min(best.browser, browser),
      native: Math.min(best.native, stats.seconds * 1000),
    });
  }
  return best;
}

const site = await Site.start();
try {
  const [largest] = records(["example"])
    .map(({ name }) => name)
    .sort((a, b) => example(b).length - example(a).length);
  await site.visit(`#v1/example/${largest}`, DESKTOP, async (person) => {
    console.log(
      `A keystroke in ${largest} (median, 95th percentile, most): ${(await timeKeystrokes(person)).join(", ")}`,
    );
  });
  const speeds = [];
  for (const [name, text] of Object.entries(SEARCHES)) {
    await site.visit("", DESKTOP, async (person) => {
      const { browser, native } = await timeSearch(person, text);
      speeds.push(native / browser);
      console.log(
        `| ${name} | ${Math.round(native)} ms | ${browser} ms | ${speeds.at(-1).toFixed(2)}x |`,
      );
    });
  }
  console.log(
    `Geometric mean: ${(speeds.reduce((a, b) => a * b) ** (1 / speeds.length)).toFixed(2)}x`,
  );
} finally {
  await site.close();
}
