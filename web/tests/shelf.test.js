// Nothing hides, renames or replaces a kept puzzle without the user's knowing, and all of it can be
// saved.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { DESKTOP, example } from "./harness.js";
import { RULES, level, linkTo, site, unpacked, visit } from "./suite.js";

const LEVELS = `use "rules.maze"\n${level("a", "@.X")}`;
const rulesAt = (cost) => RULES.replace("{ step", `cost ${cost} { step`);

async function dropOwn(person, name, text) {
  await person.drop([name, text]);
  await person.isOn(name);
}

async function keepFromLink(person, rules) {
  await person.page.goto(site.url + linkTo("edit", LEVELS, "levels.maze", { "rules.maze": rules }));
  await person.isOn("levels.maze");
  await person.write(`${LEVELS}// Mine.`);
}

visit(
  "a puzzle from a link follows the user's own rules, if the link had the same",
  async (person) => {
    await dropOwn(person, "rules.maze", RULES);
    await keepFromLink(person, RULES);
    await person.openOwn("rules.maze");
    await person.write(rulesAt(5));
    await person.openOwn("levels.maze");
    await person.sees("#cost", "best cost 10");
    await person.sees("#whereabouts", "Uses rules.maze: your puzzle.");
    assert.deepEqual(unpacked(await person.link("edit")).files, { "rules.maze": rulesAt(5) });
  },
);

visit(
  "a link's copy that differs from the user's file is shown, and can give way to it",
  async (person) => {
    await dropOwn(person, "rules.maze", RULES);
    await keepFromLink(person, rulesAt(3));
    await person.openOwn("rules.maze");
    await person.sees("#whereabouts", "Changes here do not reach levels.maze");
    await person.openOwn("levels.maze");
    await person.sees("#cost", "best cost 6");
    await person.sees("#whereabouts", "Uses rules.maze: the copy that came with it, not yours.");
    await person.press("rules.maze");
    await person.press("Use mine");
    await person.sees("#cost", "best cost 2");
    await person.press("Puzzles");
    await person.sees("#deleted", "rules.maze");
  },
);

visit("a link's copy can be opened and changed", async (person) => {
  await keepFromLink(person, rulesAt(3));
  await person.press("rules.maze");
  await person.press("Open the copy");
  await person.isOn("rules.maze");
  await person.write(rulesAt(4));
  await person.openOwn("levels.maze");
  await person.sees("#cost", "best cost 8");
});

visit(
  "an old copy of a puzzle that is dropped gives a choice, and no choice loses work",
  async (person) => {
    await dropOwn(person, "rules.maze", rulesAt(5));
    await dropOwn(person, "levels.maze", LEVELS);
    await person.drop(["rules.maze", RULES]);
    await person.sees("#question", /You have a different rules.maze.*used by levels.maze/s);
    await person.press("Cancel");
    assert.deepEqual(await person.puzzles(), ["levels.maze", "rules.maze"]);

    await person.drop(["rules.maze", RULES]);
    await person.press("Keep both");
    await person.isOn("rules-2.maze");
    await person.openOwn("levels.maze");
    await person.sees("#cost", "best cost 10");

    await person.drop(["rules.maze", RULES]);
    await person.press("Replace mine");
    await person.isOn("rules.maze");
    assert.equal(await person.text(), RULES);
    await person.press("Puzzles");
    await person.press("Bring back rules.maze");
    await person.sees("#puzzles [role=status]", "is back as rules-3.maze");
    await person.type("Escape");
    await person.openOwn("rules-3.maze");
    assert.equal(await person.text(), rulesAt(5));
  },
);

visit(
  "a name that is taken, given up or an example's is never passed over in silence",
  async (person) => {
    await dropOwn(person, "yard.maze", `use "sokoban.maze"\n${level("a", "#@$.#")}`);
    await dropOwn(person, "sokoban.maze", `${example("sokoban")}// Mine.`);
    await person.sees(
      "#notice",
      "yard.maze will now use your sokoban.maze in place of the example.",
    );
    await person.rename("yard");
    await person.sees(
      "#notice",
      "You already have yard.maze, so this puzzle is kept as yard-2.maze.",
    );
    await person.sees(
      "#notice",
      "yard.maze used sokoban.maze, and will now get the example of that name.",
    );
  },
);

visit(
  "the page asks the browser to keep its storage, and says where work is and what was never saved",
  async (person) => {
    await person.sees("#whereabouts", "Your first change");
    await person.page.evaluate(() => {
      navigator.storage.persist = async () => {
        window.wasAsked = true;
        return true;
      };
    });
    await person.write(RULES);
    await person.sees("#whereabouts", "Kept in this browser; never saved as a file.");
    assert.equal(await person.page.evaluate(() => window.wasAsked), true);
    await person.press("Puzzles");
    await person.sees("#puzzles", /only in this browser.*seven days.*never saved as a file/s);
    await person.type("Escape");
    await person.text();
    await person.sees("#whereabouts", "Kept in this browser; saved as a file.");
    await person.write(`${RULES}// More.`);
    await person.sees("#whereabouts", "changed since it was saved");
  },
);

visit(
  "all puzzles are saved as one file, which brings them back in an empty browser",
  async (person) => {
    await dropOwn(person, "rules.maze", RULES);
    await keepFromLink(person, rulesAt(3));
    await person.press("Puzzles");
    const { name, path } = await person.download(() => person.press("Save all"));
    await person.page.locator("#puzzles .unsaved").waitFor({ state: "detached" });
    await site.visit("", DESKTOP, async (later) => {
      await later.drop([name, readFileSync(path)]);
      await later.sees("#cost", "best cost 6");
      assert.equal(await later.text(), `${LEVELS}// Mine.`);
      await later.openOwn("rules.maze");
      assert.equal(await later.text(), RULES);
      assert.deepEqual(await later.puzzles(), ["levels.maze", "rules.maze"]);
      await later.drop(["cut.zip", readFileSync(path).subarray(0, 40)]);
      await later.sees("#notice", "cut.zip cannot be opened");
    });
  },
);

visit("a deleted puzzle can be brought back after a reload, until it is erased", async (person) => {
  await dropOwn(person, "rules.maze", RULES);
  await person.press("Puzzles");
  await person.press("Delete rules.maze");
  await person.page.reload();
  assert.deepEqual(await person.puzzles(), []);
  await person.press("Puzzles");
  await person.press("Bring back rules.maze");
  await person.type("Escape");
  await person.openOwn("rules.maze");
  assert.equal(await person.text(), RULES);

  await person.press("Puzzles");
  await person.press("Delete rules.maze");
  person.page.once("dialog", (dialog) => dialog.accept());
  await person.press("Erase rules.maze");
  await person.page.locator("#deleted").waitFor({ state: "hidden" });
  assert.equal(await person.page.evaluate(() => localStorage.length), 0);
});
