// Opens pages of `maze draw` in Chromium, and works them as a person does. Both programs are taken
// from PATH.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const DESKTOP = { viewport: { width: 1200, height: 850 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

const folder = mkdtempSync(join(tmpdir(), "maze-"));
let browser;
let pagesMade = 0;

before(async () => {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], {
    encoding: "utf8",
  }).trim();
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking"];
  browser = await chromium.launch({ executablePath, args });
});

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export const maze = (args, input) => execFileSync("maze", args, { input, encoding: "utf8" });
export const records = (args, input) =>
  maze([...args, "--json"], input)
    .trim()
    .split("\n")
    .map(JSON.parse);
export const example = (name) => maze(["example", name]);

/** The page's file, or `null` if a level is too large for a page that holds its state graph. */
export function draw(source, ...args) {
  const file = join(folder, `${pagesMade++}.${args.includes("--animate") ? "svg" : "html"}`);
  const { status, stderr } = spawnSync("maze", ["draw", "-", "-o", file, ...args], {
    input: source,
    encoding: "utf8",
  });
  assert.ok(status === 0 || status === 3, stderr);
  // A binary that has the playground makes a page all the same. The playground's tests play those.
  const hasEngine = stderr.includes("the page holds the rules and the engine");
  return status === 0 && !hasEngine ? file : null;
}

/** The page must raise no error, and ask for nothing but itself. */
export async function play(file, device, game) {
  const context = await browser.newContext(device);
  const page = await context.newPage();
  const troubles = [];
  page.setDefaultTimeout(15_000);
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("console", (message) => troubles.push(message.text()));
  page.on("request", (request) => {
    const isOwn = request.isNavigationRequest() || /^(blob|data):/.test(request.url());
    if (!isOwn) troubles.push(request.url());
  });
  await page.goto(pathToFileURL(file).href);
  await page.waitForSelector("svg:visible");
  await game(new Person(page, device.hasTouch ? await context.newCDPSession(page) : null));
  assert.deepEqual(troubles, []);
  await context.close();
}

/** The middle of a square cell, in the picture's units. */
export const cell = (row, col) => [col * 60 - 30, row * 60 - 30];

/** Has a mouse, or else fingers. */
export class Person {
  constructor(page, touch) {
    this.page = page;
    this.touch = touch;
  }

  async #onScreen(...points) {
    await this.page.locator(".board").scrollIntoViewIfNeeded();
    return this.page.$eval(
      ".board > svg",
      (svg, points) =>
        points
          .map(([x, y]) =>
            Object.assign(svg.createSVGPoint(), { x, y }).matrixTransform(svg.getScreenCTM()),
          )
          .map(({ x, y }) => ({ x, y })),
      points,
    );
  }

  async tap(point, options) {
    const [{ x, y }] = await this.#onScreen(point);
    await (this.touch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y, options));
  }

  /** With several pairs, each is one finger's. */
  async drag(...pairs) {
    const ends = await Promise.all(pairs.map((pair) => this.#onScreen(...pair)));
    const at = (share) =>
      ends.map(([from, to], id) => ({
        id,
        x: from.x + (to.x - from.x) * share,
        y: from.y + (to.y - from.y) * share,
      }));
    if (this.touch) {
      for (const [type, touchPoints] of [
        ["touchStart", at(0)],
        ["touchMove", at(0.5)],
        ["touchMove", at(1)],
        ["touchEnd", []],
      ]) {
        await this.touch.send("Input.dispatchTouchEvent", { type, touchPoints });
      }
    } else {
      await this.page.mouse.move(at(0)[0].x, at(0)[0].y);
      await this.page.mouse.down();
      await this.page.mouse.move(at(1)[0].x, at(1)[0].y, { steps: 2 });
      await this.page.mouse.up();
    }
  }

  async press(name) {
    const button =
      typeof name === "string" ? this.page.getByRole("button", { name, exact: true }) : name;
    // A button that is refused just now still answers, with the reason.
    await (this.touch ? button.tap({ force: true }) : button.click({ force: true }));
  }

  async type(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async sees(selector, pattern) {
    const found = this.page.locator(selector).filter({ hasText: pattern });
    try {
      await found.first().waitFor({ state: "attached" });
    } catch {
      const texts = await this.page.locator(selector).allTextContents();
      assert.fail(`${selector} is ${JSON.stringify(texts)}, not ${pattern}`);
    }
  }

  hasMade(count) {
    return this.sees(".score", new RegExp(`^${count} moves?\\b`));
  }

  hasWon(cost) {
    const amount = cost.toLocaleString("en");
    const price = `(in ${amount} moves?|at cost ${amount})`;
    return this.sees(".message", new RegExp(`Solved ${price}, the best there is!`));
  }

  /** The middle of a piece's first cell. */
  async finds(piece) {
    await this.page.waitForSelector(".board > svg:not([data-playing])");
    const style = await this.page.locator(`[data-piece="${piece}"]`).first().getAttribute("style");
    return style
      .match(/translate\((-?\d+)px, (-?\d+)px/)
      .slice(1)
      .map(Number);
  }

  /** The points of the first run of the arrow on the board. */
  async arrow() {
    const path = await this.page.locator(".arrow path").first().getAttribute("d");
    return path
      .split("M")[1]
      .split("L")
      .map((point) => point.split(",").map(Number));
  }
}
