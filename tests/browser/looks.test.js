// Looks that read the state, and the moves that several taps make.
import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, PHONE, cell, draw, play } from "./harness.js";

/** The texts of a group's members, from left to right. */
const labelsOf = (page, name) =>
  page.$$eval(`[data-piece="${name}"]`, (uses) =>
    uses
      .sort((a, b) => parseInt(a.style.transform.slice(10)) - parseInt(b.style.transform.slice(10)))
      .map((use) => use.ownerDocument.querySelector(use.getAttribute("href")).textContent),
  );

test("a label shows a heading that no rule reads", () => {
  const source = `tile '.'; piece hero; move walk(d: dir) { step hero d }
    look hero label it.heading; grid 1 x 4 of '.'; start (1, 2); goal (1, 4)`;
  return play(draw(source), DESKTOP, async (person) => {
    assert.deepEqual(await labelsOf(person.page, "hero"), [""]);
    await person.type("ArrowRight", "ArrowLeft");
    await person.hasMade(2);
    assert.deepEqual(await labelsOf(person.page, "hero"), ["W"]);
    await person.type("ArrowLeft", "ArrowRight");
    await person.hasMade(4);
    assert.deepEqual(await labelsOf(person.page, "hero"), ["E"]);
  });
});

test("members that no rule tells apart keep their own looks when they pass each other", () => {
  const source = `tile '.'; tile '$', '%' holds hares; pieces hares solid
    move hop(h: hares) { h += (0, 2) }; look hares label it.name
    look '%' when it.col > 2 label "!"; goal (1, 5) in hares and (1, 4) in hares
    grid """\n$%...\n"""`;
  return play(draw(source), DESKTOP, async (person) => {
    await person.tap(cell(1, 1));
    await person.hasMade(1);
    assert.deepEqual(await labelsOf(person.page, "hare"), ["%", "$"]);
    await person.tap(cell(1, 2));
    await person.hasMade(2);
    assert.deepEqual(await labelsOf(person.page, "hare"), ["$", "!"]);
  });
});

test("a sprite is drawn from its one definition", () => {
  const source = `tile '.'; piece hero; move walk(d: dir) { step hero d }
    look hero sprite "tan" """\n00\n0.\n"""; grid 1 x 2 of '.'; start (1, 1); goal (1, 2)`;
  return play(draw(source), DESKTOP, async ({ page }) => {
    assert.equal(await page.locator('[id^="sprite-"]').count(), 1);
    assert.ok((await page.locator('[data-piece="hero"]').boundingBox()).width > 40);
  });
});

test("each of several pieces is told where to go in turn, and a crash is explained", async () => {
  const source = `tile '.'; piece ada solid; piece bob solid; def near(c: cell) = around(c) + {c}
    move tick(a: near(ada), b: near(bob)) { together { ada = a; bob = b } }
    grid 1 x 3 of '.'; start ada at (1, 1); start bob at (1, 2); goal ada == (1, 2) and bob == (1, 3)`;
  for (const device of [DESKTOP, PHONE]) {
    await play(draw(source), device, async (person) => {
      await person.sees(".message", "Ada: where to?");
      await person.tap(cell(1, 2));
      await person.sees(".message", "Bob: where to?");
      await person.tap(cell(1, 1));
      await person.sees(".message", "Two pieces would pass through each other.");
      await person.drag([cell(1, 2), cell(1, 3)]);
      await person.hasWon(1);
    });
  }
});

test("of two members on one cell, either can be chosen", () => {
  const source = `tile '.'; tile '1', '2' holds coins with worth = int(symbol)
    pieces coins { var worth: 1..2 = 1 }; move take(c: cell, coin: coins(c)) { remove coin }
    grid """\n1.\n"""; start grid """\n2.\n"""
    goal sum(coin in coins: coin.worth) == 1`;
  return play(draw(source), DESKTOP, async (person) => {
    await person.tap(cell(1, 1));
    await person.tap(cell(1, 1));
    await person.press("Take coin 2 (worth 2)");
    await person.hasWon(1);
  });
});
