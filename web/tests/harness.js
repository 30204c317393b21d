// Works the playground in a browser as a person does. `maze` is taken from PATH.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { BROWSER } from "./browsers.js";
import { Host } from "./host.js";

export const DESKTOP = { viewport: { width: 1360, height: 850 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

export const maze = (args, input) =>
  execFileSync("maze", args, { input, encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });
export const records = (args, input) =>
  maze([...args, "--json"], input)
    .trim()
    .split("\n")
    .map(JSON.parse);
export const example = (name) => maze(["example", name]);

/** The middle of a square cell, in the picture's units. */
export const cell = (row, col) => [col * 60 - 30, row * 60 - 30];

export class Site {
  constructor(host, browser) {
    this.host = host;
    this.browser = browser;
    this.url = host.url;
  }

  static async start() {
    const browser = await BROWSER.launch();
    return new Site(await Host.start(), browser);
  }

  async close() {
    await this.browser.close();
    this.host.close();
  }

  /**
   * Visits in a browser that has never been here. No page may raise an error, or ask for anything
   * outside the site. `sabotage` breaks the browser or the host first, and then the browser may
   * complain in its console.
   */
  async visit(address, device, act, sabotage) {
    const context = await this.browser.newContext(device);
    const troubles = [];
    const isOwn = (url) =>
      url.startsWith(address.startsWith("file:") ? address : this.url) || /^(blob|data):/.test(url);
    context.setDefaultTimeout(30_000);
    if (sabotage) {
      await sabotage(context);
    } else {
      context.on("weberror", (error) => troubles.push(error.error().message));
      context.on("console", (message) => troubles.push(message.text()));
    }
    context.on("request", (request) => {
      if (!isOwn(request.url())) troubles.push(request.url());
    });
    try {
      await act(await Person.at(context, new URL(address, this.url).href, device));
      assert.deepEqual(troubles, []);
    } finally {
      await context.close();
    }
  }
}

export class Person {
  constructor(context, page, device) {
    this.context = context;
    this.page = page;
    this.device = device;
  }

  static async at(context, url, device) {
    const page = await context.newPage();
    await page.goto(url);
    return new Person(context, page, device);
  }

  /** Playwright makes no touches in Firefox, so a phone there is worked with the mouse. */
  get hasFingers() {
    return this.device.hasTouch && process.env.MAZE_BROWSER !== "firefox";
  }

  async sees(selector, pattern) {
    const found = this.page.locator(selector).filter({ hasText: pattern, visible: true });
    try {
      await found.first().waitFor();
    } catch {
      const texts = await this.page.locator(selector).allTextContents();
      assert.fail(`${selector} is ${JSON.stringify(texts).slice(0, 900)}, not ${pattern}`);
    }
  }

  async press(name, role = "button") {
    const control = this.page.getByRole(role, { name, exact: true }).first();
    await (this.hasFingers ? control.tap() : control.click());
  }

  tab(name) {
    return this.press(name, "tab");
  }

  async type(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Pastes it over the whole text. */
  async write(text) {
    await this.page.locator(".cm-content").focus();
    await this.type("ControlOrMeta+a");
    await this.page.locator(".cm-content").evaluate((content, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      // Firefox gives a script's own `ClipboardEvent` no data.
      const paste = new Event("paste", { bubbles: true, cancelable: true });
      content.dispatchEvent(Object.assign(paste, { clipboardData }));
    }, text);
  }

  /** Another tab of the same browser. */
  newTab(address = "") {
    return Person.at(this.context, new URL(address, this.page.url()).href, this.device);
  }

  /** This tab is no longer told when another writes, as if the browser had put it to sleep. */
  async dozes() {
    await this.page.addInitScript(() => {
      for (const type of ["storage", "focus", "visibilitychange"]) {
        addEventListener(type, (event) => event.stopImmediatePropagation(), true);
      }
    });
    await this.page.reload();
  }

  /** Waits until what some tab has stored has reached this one. */
  async hasStored(text) {
    await this.page.waitForFunction(
      (text) => Object.values(localStorage).join().includes(text),
      text,
      { polling: 20 },
    );
  }

  /** Comes back to the page, in a browser that has these entries from an earlier visit. */
  async returnsWith(entries) {
    await this.page.locator("#loading").waitFor({ state: "hidden" });
    await this.page.evaluate((entries) => {
      for (const [key, value] of Object.entries(entries)) localStorage.setItem(key, value);
    }, entries);
    await this.page.reload();
  }

  async isOn(name) {
    await this.page.waitForFunction(
      (name) => document.querySelector("#name").value === name,
      name,
      { polling: 20 },
    );
  }

  async rename(name) {
    await this.page.getByLabel("File name").fill(name);
    await this.type("Enter");
  }

  async openOwn(name) {
    await this.press("Puzzles");
    await this.page
      .locator("#puzzles .entry", { has: this.page.getByText(name, { exact: true }) })
      .click();
    await this.isOn(name);
  }

  /** The names under Puzzles, in the order of the alphabet. */
  async puzzles() {
    await this.press("Puzzles");
    const names = await this.page.locator("#puzzles .entry b").allTextContents();
    await this.type("Escape");
    return names.sort();
  }

  async download(act) {
    const { name, path } = await BROWSER.download(this.page, act);
    return { name, path, text: readFileSync(path, "utf8") };
  }

  /** The whole text, of which the editor shows only a part. */
  async text() {
    return (await this.download(() => this.type("ControlOrMeta+s"))).text;
  }

  /** Each is a name and its bytes. */
  async drop(...files) {
    await this.page.locator("#format, #level").filter({ visible: true }).first().waitFor();
    await this.page.locator("#bench").evaluate(
      (bench, files) => {
        const dataTransfer = new DataTransfer();
        for (const [name, bytes] of files) {
          dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
        }
        bench.dispatchEvent(
          new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }),
        );
      },
      files.map(([name, bytes]) => [name, [...Buffer.from(bytes)]]),
    );
  }

  /** Through points of the picture in `#draw`; one point is a tap. */
  async stroke(...points) {
    await this.page.locator("#draw .easel svg").waitFor();
    const places = await this.page.evaluate((points) => {
      const matrix = document.querySelector("#draw .easel svg").getScreenCTM();
      return points.map(([x, y]) => new DOMPoint(x, y).matrixTransform(matrix).toJSON());
    }, points);
    if (this.hasFingers) {
      const touch = await this.context.newCDPSession(this.page);
      for (const [index, { x, y }] of places.entries()) {
        await touch.send("Input.dispatchTouchEvent", {
          type: index ? "touchMove" : "touchStart",
          touchPoints: [{ x, y }],
        });
      }
      return touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    }
    await this.page.mouse.move(places[0].x, places[0].y);
    await this.page.mouse.down();
    for (const { x, y } of places.slice(1)) await this.page.mouse.move(x, y);
    await this.page.mouse.up();
  }

  async link(kind) {
    await this.press("Share");
    await this.page.waitForFunction(
      (kind) => document.querySelector(`#link-to-${kind}`).value,
      kind,
    );
    const link = await this.page.inputValue(`#link-to-${kind}`);
    await this.type("Escape");
    return link;
  }

  /** Takes hints until the level is won. */
  async winsByHints(moves) {
    await this.page.locator(".table .board svg").waitFor();
    await this.page.locator(".table .board").focus();
    for (let made = 1; made <= moves; made++) {
      await this.type("h");
      await this.sees(".message", /^Hint: /);
      await this.type("Enter");
      await this.sees(".score", new RegExp(`^${made} moves?\\b`));
    }
    await this.sees(".message", /the best there is!/);
  }
}
