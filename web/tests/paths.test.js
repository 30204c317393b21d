// The main paths, each from end to end, with nothing that only one browser can do.
import assert from "node:assert/strict";
import { copyFileSync, rmSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { DESKTOP, PHONE } from "./harness.js";
import { HARD, RULES, level, site, visit } from "./suite.js";

const MINE = RULES + level("room", "@..", "...", "..X");

visit("a puzzle is written, mended, solved, improved and kept", async (person) => {
  await person.sees("#cost", "best cost");
  await person.write(MINE.replace("step hero", "step heroo"));
  await person.sees("#findings li", "nothing is called heroo");
  await person.write(MINE);
  await person.sees("#cost", "best cost 4");

  await person.tab("Solve");
  await person.press("Find the best solution");
  await person.page.locator("#stepper svg").waitFor();

  await person.tab("Improve");
  await person.page.locator("#improve summary", { hasText: "Effort" }).click();
  await person.page.getByLabel("Tries").fill("300");
  await person.press("Improve the level");
  await person.press("Replace the level");
  await person.sees("#cost", /best cost [5-9]/);
  const improved = await person.text();

  await person.page.reload();
  await person.sees("#cost", /best cost [5-9]/);
  assert.equal(await person.text(), improved);
});

visit("a long search shows a route, and stops", async (person) => {
  await person.sees("#cost", "best cost");
  await person.write(HARD);
  await person.tab("Solve");
  await person.press("Find the best solution");
  await person.page.locator("#stepper svg").waitFor();
  await person.press("Stop");
  await person.sees("#solve .standing", /^Stopped.* the cheapest solution that was found/);
});

visit(
  "a game is picked from the gallery, and played on a phone",
  async (person) => {
    await person.press("Examples");
    await person.press("Play Sokoban", "link");
    await person.sees("#game .score", /^0 moves/);
    await person.page.locator("#game .pad button").first().click();
    await person.sees("#game .score", /^1 move/);
    await person.press("Undo");
    await person.sees("#game .score", /^0 moves/);
  },
  { device: PHONE },
);

visit("an exported page plays from a file", async (person) => {
  await person.sees("#cost", "best cost");
  await person.write(MINE);
  await person.press("Share");
  const { path } = await person.download(() => person.press("As one page that plays offline"));
  const page = `${path}.html`;
  copyFileSync(path, page);
  await site.visit(pathToFileURL(page).href, DESKTOP, (friend) => friend.winsByHints(4));
  rmSync(page);
});

visit(
  "the manual opens a program in the playground",
  async (person) => {
    const open = person.page.getByRole("link", { name: "Open this" }).first();
    const [page] = await Promise.all([person.context.waitForEvent("page"), open.click()]);
    await page.locator("#cost", { hasText: "best cost" }).waitFor();
  },
  { address: "manual/" },
);

visit("a later visit runs from the cache, though the host has moved on", async (person) => {
  await person.sees("#cost", "best cost 5");
  site.host.requests.length = 0;
  site.host.hasMovedOn = true;
  try {
    const later = await person.newTab("#v1/example/sokoban");
    await later.sees("#cost", "best cost 12");
    assert.deepEqual(site.host.requests, []);
  } finally {
    site.host.hasMovedOn = false;
  }
});
