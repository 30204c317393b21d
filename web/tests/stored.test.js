// What users made with release 0.2.0 still opens. `stored/v1.json` was recorded from it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { fingerprint } from "../../src/present/render/html/player/saves.js";
import { example, records } from "./harness.js";
import { RULES, level, site, unpacked, visit } from "./suite.js";

const { fragments, localStorage: entries } = JSON.parse(
  readFileSync("tests/stored/v1.json", "utf8"),
);
const linksTo = (kind) => fragments.filter((fragment) => fragment.startsWith(`#v1/${kind}/`));

visit("every link to an example opens it", async (person) => {
  assert.equal(
    linksTo("example").length + linksTo("edit").length + linksTo("play").length,
    fragments.length,
  );
  for (const fragment of linksTo("example")) {
    const name = fragment.split("/").at(-1);
    await person.page.goto(site.url + fragment);
    await person.isOn(`${name}.maze`);
    await person.page.locator("#level").waitFor();
    assert.equal(
      await person.page.locator(".cm-line").first().textContent(),
      example(name).split("\n")[0],
    );
  }
});

visit(
  "the kept puzzle and the link to edit open whole, and the entries stay as they were",
  async (person) => {
    const [kept] = Object.values(entries)
      .map(JSON.parse)
      .filter(({ text }) => text);
    await person.returnsWith(entries);
    await person.sees(".cm-line", "Kept by 0.2.0 🐧");
    await person.isOn(kept.name);
    await person.sees("#cost", "best cost 5");
    await person.sees("#play .message", "Solved");
    const stored = await person.page.evaluate(() => ({ ...localStorage }));
    assert.deepEqual({ ...stored, ...entries }, stored);
    assert.equal(await person.text(), kept.text);

    const [link] = linksTo("edit");
    await person.page.goto(site.url + link);
    await person.sees("#whereabouts", "Your first change");
    assert.equal(await person.text(), unpacked(link).text);
  },
);

visit(
  "the link to play opens on the level that was won",
  async (person) => {
    await person.returnsWith(entries);
    await person.sees(".message", "Solved in 5 moves");
    assert.deepEqual(await person.page.locator(".levels option").allTextContents(), [
      "✓ First steps",
      "Deep ice",
    ]);
  },
  { address: linksTo("play")[0] },
);

visit(
  "so it does with the saved game of release 0.3.0, which is under the level's meaning",
  async (person) => {
    await person.returnsWith(JSON.parse(readFileSync("tests/stored/games-0.3.0.json", "utf8")));
    await person.sees(".message", "Solved");
  },
  { address: linksTo("play")[0] },
);

const LEVELS = `use "rules.maze"\n${level("a", "@.X")}`;
const rulesAt = (cost) => RULES.replace("{ step", `cost ${cost} { step`);

/** Entries as 0.2.0 wrote them. The first is the latest. */
function keptBefore(...puzzles) {
  const entry = ([name, text, files = {}], index) => [
    `maze-puzzle-${index}`,
    JSON.stringify({ version: 1, name, text, files, edited: 1e12 - index }),
  ];
  return Object.fromEntries(puzzles.map(entry));
}

visit(
  "a hidden copy that differs still counts, and is shown; one that does not gives way",
  async (person) => {
    const different = ["dear.maze", LEVELS, { "rules.maze": rulesAt(3) }];
    const same = ["same.maze", LEVELS, { "rules.maze": RULES }];
    await person.returnsWith(keptBefore(different, same, ["rules.maze", RULES]));
    await person.sees("#cost", "best cost 6");
    await person.sees("#whereabouts", "the copy that came with it, not yours");
    await person.openOwn("rules.maze");
    await person.write(rulesAt(5));
    await person.openOwn("same.maze");
    await person.sees("#cost", "best cost 10");
    assert.equal(await person.text(), LEVELS);
  },
);

visit(
  "two puzzles with one name are told apart, and `use` finds the one that it did",
  async (person) => {
    await person.returnsWith(
      keptBefore(["levels.maze", LEVELS], ["rules.maze", rulesAt(3)], ["rules.maze", RULES]),
    );
    await person.sees("#notice", "the later one is now rules-2.maze");
    await person.sees("#cost", "best cost 2");
    await person.openOwn("rules-2.maze");
    assert.equal(await person.text(), rulesAt(3));
  },
);

const FORMER = JSON.parse(readFileSync("src/puzzles/examples-0.2.0.json", "utf8"));
const CORRIDOR = level("corridor", "#@$.#");

/** A game as 0.2.0 saved it, for the text of a level and all that the level shared. */
function savedBefore(shared, own, save) {
  const key = `maze-game-${fingerprint(shared)}-${fingerprint(own.trim())}`;
  return { [key]: JSON.stringify({ ...save, version: 1 }) };
}

visit(
  "a game of an example is carried over, though the example has a new text",
  async (person) => {
    const former = FORMER["theseus.maze"];
    const LEVEL = /^level .*?^\}/gms;
    const shared = former
      .split(LEVEL)
      .map((part) => part.trim())
      .join("");
    const [{ moves, cost }] = records(["solve", "-", "--level", "1"], former);
    assert.notEqual(former, example("theseus"));
    await person.returnsWith(
      savedBefore(`${shared}{}`, former.match(LEVEL)[0], { moves, won: cost }),
    );
    await person.sees("#play .message", "Solved");
  },
  { address: "#v1/example/theseus" },
);

visit("so is a game of the user's own level, which uses an example", async (person) => {
  const use = 'use "sokoban.maze"';
  const [{ moves, cost }] = records(
    ["solve", "-", "--level", "corridor"],
    FORMER["sokoban.maze"] + CORRIDOR,
  );
  const shared = use + JSON.stringify({ "sokoban.maze": FORMER["sokoban.maze"] });
  await person.returnsWith({
    ...keptBefore(["mine.maze", `${use}\n${CORRIDOR}`]),
    ...savedBefore(shared, CORRIDOR, { moves, won: cost }),
  });
  await person.sees("#play .message", "Solved");
});
