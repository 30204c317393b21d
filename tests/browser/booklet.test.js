// Prints booklets to PDF, and reads the pages back with `pdftotext`, which is taken from PATH.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { DESKTOP, draw, play } from "./harness.js";

const WALKER = "tile '.'; piece hero; move walk(d: dir) { step hero d }\n";

const booklet = (source) => draw(source, "--format", "booklet");

/** The text of each printed page. */
async function printed(page, format) {
  const input = await page.pdf({ format });
  const text = execFileSync("pdftotext", ["-layout", "-", "-"], { input, encoding: "utf8" });
  return text.split("\f").slice(0, -1);
}

/** A board with a label in its first and in its last cell, which show on which page each end is. */
const level = (number, side) => `level "room${number}." {
  about "note${number}."
  tile 'top${number}.' is lamp; tile 'end${number}.' is lamp
  grid words """
    top${number}.${" .".repeat(side - 1)}
    ${`${". ".repeat(side)}\n    `.repeat(side - 2)}${". ".repeat(side - 1)}end${number}.
    """
  start (1, 2); goal (rows, cols - 1)
}\n`;

for (const format of ["A4", "Letter"]) {
  test(`on ${format}, pages are numbered, no board is cut, and the answers stand apart`, () => {
    const sides = [4, 4, 5, 5, 6, 6, 7, 30, 9, 9, 14, 14, 4];
    const source = `maze "Rooms"\n${WALKER}${sides.map((side, at) => level(at + 1, side)).join("")}`;
    return play(booklet(source), DESKTOP, async ({ page }) => {
      const pages = await printed(page, format);
      assert.match(pages[0], /Rooms\s+13 puzzles[^]*walk: choose north/);
      for (const [index, text] of [...pages.entries()].slice(1)) {
        assert.equal(text.trim().split(/\s+/).at(-1), String(index + 1));
      }

      // No page of puzzles has run over onto another.
      const firstAnswers = pages.findIndex((text) => text.trim().startsWith("Answers"));
      assert.equal(firstAnswers, 1 + (await page.locator("section.puzzles").count()));
      const puzzles = pages.slice(1, firstAnswers);
      assert.equal(puzzles[0].match(/room\d+/g).length, 6);
      for (const part of [puzzles, pages.slice(firstAnswers)]) {
        const pageOf = (word) => part.findIndex((text) => text.includes(word));
        for (let number = 1; number <= sides.length; number++) {
          const named = pageOf(`room${number}.`);
          assert.notEqual(named, -1);
          assert.deepEqual([pageOf(`top${number}.`), pageOf(`end${number}.`)], [named, named]);
        }
      }
    });
  });
}

test("it is dark on light where the screen is not", () => {
  const device = { ...DESKTOP, colorScheme: "dark" };
  return play(booklet(WALKER + level(1, 4)), device, async ({ page }) => {
    const colours = await page.$eval("section", (section) => {
      const style = section.ownerDocument.defaultView.getComputedStyle(section);
      return [style.color, style.backgroundColor];
    });
    assert.deepEqual(colours, ["rgb(17, 17, 17)", "rgb(255, 255, 255)"]);
  });
});

test("users' text stays text", () => {
  const hostile = "</title></style></svg><script>alert(1)</script><img src=x> &amp; %%style%%";
  const source = `maze "${hostile}"; about "${hostile}"\n${WALKER}
    tile '<img>', '"' is odd
    look '"' label "<script>"
    look hero { label "<img>"; sprite "red" """\n0\n""" }
    level "${hostile}" {
      about "${hostile}"
      grid words """\n. <img> " .\n"""
      start (1, 1); goal (1, 4)
    }`;
  return play(booklet(source), DESKTOP, async ({ page }) => {
    assert.equal(await page.title(), hostile);
    for (const selector of [
      "h1",
      ".title-page h2 + p",
      ".puzzle .name",
      ".puzzle p",
      ".answer .name",
    ]) {
      assert.equal(await page.locator(selector).first().textContent(), hostile);
    }
    const labels = await page.locator("svg text").allTextContents();
    assert.ok(labels.includes("<img>") && labels.includes("<script>"), labels.join());
    assert.equal(await page.locator("script, img").count(), 0);
    assert.equal((await printed(page, "A4")).length, 3);
  });
});
