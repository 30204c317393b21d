// The examples as a gallery of games.
import assert from "node:assert/strict";
import { PHONE, example, records } from "./harness.js";
import { visit } from "./suite.js";

const cardOf = (page, title) =>
  page.locator("#examples li", { has: page.getByRole("heading", { name: title, exact: true }) });

visit("every example has a card, whose picture is drawn when it is seen", async (person) => {
  const { page } = person;
  const games = records(["example"]);
  await person.press("Examples");
  await cardOf(page, games[0].title).locator("svg").waitFor();
  assert.equal(await cardOf(page, games.at(-1).title).locator("svg").count(), 0);

  for (const { title, blurb } of games) {
    const card = cardOf(page, title).filter({ hasText: blurb });
    await card.evaluate((card) => card.scrollIntoView({ block: "center" }));
    await card.locator("svg > use").first().waitFor({ state: "attached" });
  }
  const strays = await page.$$eval("#examples svg > use", (uses) =>
    uses.filter((use) => !use.parentNode.contains(document.querySelector(use.href.baseVal))),
  );
  assert.equal(strays.length, 0, "each picture uses its own drawings");
});

visit("a click on a card's picture opens the game's text", async (person) => {
  await person.press("Examples");
  const picture = cardOf(person.page, "The gated tomb").locator(".thumbnail");
  // The link's own area lies over the picture.
  await picture.click({ force: true });
  await person.isOn("tomb.maze");
  assert.equal(await person.text(), example("tomb"));
});

visit(
  "on a phone a game is found by its kind, played, and then opened",
  async (person) => {
    const { page } = person;
    await person.press("Examples");
    assert.ok(await page.$eval("#examples", (dialog) => dialog.scrollWidth <= dialog.clientWidth));
    await person.press("Push and shove");
    await cardOf(page, "Sokoban").locator("svg").waitFor();
    await person.press("Play Sokoban", "link");
    await person.sees("#game h1", "Sokoban");
    await page.locator("#game .board svg").waitFor();
    await person.type("ArrowUp");
    await person.sees("#game .score", /^1 move/);
    await page.locator("#remix").tap();
    await person.isOn("sokoban.maze");
  },
  { device: PHONE },
);

visit(
  "a link to play an example that there is not says so",
  (person) => person.sees("#notice", "it names no example"),
  { address: "#v1/play/example/chess" },
);

visit(
  "the manual's gallery is drawn by the engine, and a picture plays its game",
  async (person) => {
    const picture = person.page.getByRole("link", { name: "Play Theseus and the labyrinth" });
    await picture.locator("svg").click();
    await person.sees("#game h1", "Theseus and the labyrinth");
  },
  { address: "manual/gallery.html" },
);
