// What a person who has never seen the rules must be able to do on a page.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import { DESKTOP, PHONE, cell, draw, example, play } from "./harness.js";

/** The later levels of these have too many states for a page. */
const ONLY_FIRST = ["lights-out", "sliding-tiles"];
const on = (device, name, game) => {
  const levels = ONLY_FIRST.includes(name) ? ["--level", "1"] : [];
  return play(draw(example(name), ...levels), device, game);
};
const onBoth = async (name, game) => {
  for (const device of [DESKTOP, PHONE]) await on(device, name, game);
};
const WALKER = "tile '.'; tile '#' wall; piece hero; move walk(d: dir) { step hero d }\n";

test("a page says what I am, where to go and what a button does", () =>
  onBoth("theseus", async (person) => {
    await person.sees(".briefing", /Walk Theseus to the green ring.*turns every cell/);
    await person.sees(".legend li", "theseus (you)");
    await person.sees(".legend li", "goal");
    await person.sees(".lessons li", /^Press: .* its button\. It turns tiles\.$/);
  }));

test("with no about, it says so from the rules, and shows a goal's picture", async () => {
  await play(draw(`${WALKER}grid 1 x 2 of '.'; start (1, 1); goal (1, 2)`), DESKTOP, (person) =>
    person.sees(".briefing", "Get hero to the goal."),
  );
  await on(DESKTOP, "sliding-tiles", async ({ page }) => {
    assert.equal(
      await page.getAttribute(".goal", "aria-label"),
      "The goal, row by row: S T A R; A R T .",
    );
    assert.ok((await page.locator(".goal svg").boundingBox()).width > 100);
  });
});

test("a win, the level and each game outlast a reload and a change of level", () =>
  onBoth("theseus", async (person) => {
    const { page } = person;
    await person.type("Space", "Space", "Space", "ArrowDown");
    await person.hasWon(4);
    await page.reload();
    await person.hasWon(4);
    await person.sees("option", "✓ two rows");
    await person.press(page.locator("button.urged", { hasText: "Next level" }));
    await person.sees("option:checked", "Knossos");
    await person.tap(cell(1, 2));
    await person.hasMade(1);
    await page.selectOption(".levels", { index: 0 });
    await person.hasMade(4);
    await page.selectOption(".levels", "Knossos");
    await person.hasMade(1);
    await page.reload();
    await person.sees("option:checked", "Knossos");
    assert.deepEqual(await person.finds("theseus"), cell(1, 2));
    const saves = await page.evaluate(() => Object.values(globalThis.localStorage).map(JSON.parse));
    assert.deepEqual(
      saves.map(({ version }) => version),
      [1, 1, 1],
    );
  }));

test("a car that is dragged two cells goes two cells, as one move", () =>
  onBoth("rush-hour", async (person) => {
    await person.drag([cell(4, 4), cell(4, 2)]);
    await person.hasMade(1);
    assert.deepEqual(await person.finds("car E"), cell(4, 1));
  }));

test("a blocked car stays, and says why", () =>
  onBoth("rush-hour", async (person) => {
    await person.tap(cell(5, 1));
    await person.drag([cell(3, 2), cell(3, 4)]);
    await person.sees(".message", "One of the cars is in the way.");
    await person.drag([cell(3, 2), cell(1, 2)]);
    await person.sees(".message", "It cannot go that way.");
    await person.hasMade(0);
  }));

test("a tap just ahead of a car, or beside the block, takes it there", async () => {
  await onBoth("rush-hour", async (person) => {
    await person.tap(cell(4, 2));
    await person.hasMade(1);
    assert.deepEqual(await person.finds("car E"), cell(4, 2));
    await person.tap(cell(4, 2));
    await person.tap(cell(4, 4));
    await person.hasMade(2);
    assert.deepEqual(await person.finds("car E"), cell(4, 3));
  });
  await onBoth("bloxorz", async (person) => {
    // It lies down on (2, 3) and (2, 4), and then rolls to either side of each of its cubes.
    for (const [made, at] of [cell(2, 3), cell(1, 3), cell(2, 4), cell(2, 2)].entries()) {
      await person.tap(at);
      await person.hasMade(made + 1);
    }
    await person.sees(".spoken", "Roll west. Row 2, column 2");
  });
});

test("three taps on one spot of a phone make one move thrice", () =>
  on(PHONE, "theseus", async (person) => {
    const { x, y, width, height } = await person.page
      .getByRole("button", { name: "Press" })
      .boundingBox();
    for (const made of [1, 2, 3]) {
      await person.page.touchscreen.tap(x + width / 2, y + height / 2);
      await person.hasMade(made);
      await person.sees(".spoken", /^Press\./);
    }
    await person.press("South");
    await person.hasWon(4);
    assert.deepEqual(await person.page.getByRole("button", { name: "Press" }).boundingBox(), {
      x,
      y,
      width,
      height,
    });
  }));

test("a wall and the Minotaur give their reasons", async () => {
  await on(PHONE, "sokoban", async (person) => {
    await person.tap(cell(4, 1));
    await person.sees(".message", "A wall is in the way.");
  });
  const den = 'level "den" { grid """\nT  M X\n""" }';
  await play(draw(example("minotaur") + den, "--level", "den"), DESKTOP, async (person) => {
    await person.type("ArrowRight");
    await person.sees(".message", "The Minotaur would catch you.");
    await person.hasMade(0);
  });
});

test("a hint is an arrow on the board, and plain words", () =>
  on(PHONE, "rush-hour", async (person) => {
    await person.press("Hint");
    await person.sees(".message", "Hint: slide car E west 2.");
    assert.deepEqual(await person.arrow(), [cell(4, 3), cell(4, 1)]);
  }));

test("a diagonal swipe moves Alice, and a tap moves a tile into the gap", async () => {
  await on(PHONE, "alice", async (person) => {
    await person.type(
      "ArrowLeft",
      "ArrowLeft",
      "ArrowDown",
      "ArrowRight",
      "ArrowDown",
      "ArrowRight",
    );
    await person.hasMade(6);
    await person.drag([cell(3, 1), cell(2, 2)]);
    await person.hasMade(7);
    assert.deepEqual(await person.finds("alice"), cell(2, 4));
  });
  await onBoth("sliding-tiles", async (person) => {
    await person.tap(cell(1, 4));
    await person.hasMade(1);
    assert.deepEqual(await person.finds("tile S"), cell(2, 4));
  });
});

test("a pinch zooms, and neither it nor a right click is a move", async () => {
  await on(PHONE, "sokoban", async (person) => {
    await person.drag([cell(3, 4), cell(3, 6)], [cell(3, 3), cell(3, 1)]);
    await person.page.waitForFunction(() => globalThis.visualViewport.scale > 1.2);
    await person.hasMade(0);
  });
  await on(DESKTOP, "sokoban", async (person) => {
    await person.tap(cell(4, 3), { button: "right" });
    await person.tap(cell(3, 2));
    await person.hasMade(1);
    assert.deepEqual(await person.finds("keeper"), cell(3, 2));
  });
});

test("after Back, the level's name and its board agree", () =>
  on(DESKTOP, "theseus", async (person) => {
    const { page } = person;
    await page.selectOption(".levels", "Knossos");
    await page.waitForSelector('.board > svg[viewBox="-8 -8 556 436"]');
    await page.goto("about:blank");
    await page.goBack();
    await person.sees("option:checked", "Knossos");
    await page.waitForSelector('.board > svg[viewBox="-8 -8 556 436"]');
  }));

test("Tab to a button and Enter twice make two moves", () =>
  on(DESKTOP, "theseus", async (person) => {
    const focused = () => person.page.evaluate(() => globalThis.document.activeElement.textContent);
    for (let tabs = 0; tabs < 10 && (await focused()) !== "Press"; tabs++) await person.type("Tab");
    await person.type("Enter", "Enter");
    await person.hasMade(2);
    assert.equal(await focused(), "Press");
  }));

test("a restart can be undone, also after a reload", () =>
  on(DESKTOP, "sokoban", async (person) => {
    await person.type("ArrowUp", "ArrowUp");
    await person.press("Restart");
    await person.hasMade(0);
    await person.page.reload();
    await person.hasMade(0);
    await person.press("Undo");
    await person.hasMade(2);
  }));

test("an unsolvable level says so", () =>
  play(draw(example("theseus"), "--level", "sealed off"), DESKTOP, (person) =>
    person.sees(".message", "This level cannot be won."),
  ));

test("pieces glide, unless motion is unwanted", async () => {
  for (const [reducedMotion, glides] of [
    ["no-preference", 1],
    ["reduce", 0],
  ]) {
    await on({ ...DESKTOP, reducedMotion }, "sokoban", async (person) => {
      await (
        await person.page.context().newCDPSession(person.page)
      ).send("Animation.setPlaybackRate", { playbackRate: 0 });
      await person.type("ArrowUp");
      await person.hasMade(1);
      assert.equal(
        await person.page.$eval('[data-piece="keeper"]', (keeper) => keeper.getAnimations().length),
        glides,
      );
    });
  }
});

test("the cursor plays cells and cars by keyboard alone, and tells what it is on", async () => {
  await on(DESKTOP, "lights-out", async (person) => {
    await person.type("ArrowDown", "ArrowDown");
    await person.sees(".spoken", "row 2, column 2: dark");
    await person.type("Enter", "ArrowLeft");
    await person.hasMade(1);
    await person.sees(".spoken", "row 2, column 1: lit");
  });
  await on(DESKTOP, "rush-hour", async (person) => {
    await person.type(
      "c",
      ...Array(3).fill("ArrowDown"),
      "ArrowRight",
      "ArrowRight",
      "Enter",
      "ArrowLeft",
      "ArrowLeft",
    );
    await person.sees(".message", "Enter: slide car E west 2.");
    await person.type("Enter");
    await person.hasMade(1);
  });
});

test("a screen reader is given the board, the moves and the values in words", () =>
  on(DESKTOP, "alice", async (person) => {
    await person.page.getByText("The board in words").click();
    await person.sees(
      ".words li",
      /^Row 1\. 1: floor, arrows east south; 2: landings, floor, arrows west; 3: alice/,
    );
    await person.sees(".words li", "Stride: 1");
    await person.page.getByText("All moves").click();
    await person.press("Jump west");
    await person.sees(".spoken", /^Jump west\. Row 1, column 2: alice.*Stride: 1$/);
    assert.doesNotMatch(await person.page.locator("main").ariaSnapshot(), /button\s*$/m);
  }));

test("the dark page is dark, and a phone's is no wider than the phone", async () => {
  const ground = ({ page }) =>
    page.$eval("main", (main) => globalThis.getComputedStyle(main).backgroundColor);
  await on({ ...PHONE, colorScheme: "dark" }, "tower", async (person) => {
    assert.equal(await ground(person), "rgb(20, 23, 28)");
    assert.equal(await person.page.$eval("html", (html) => html.scrollWidth), PHONE.viewport.width);
  });
  await on(PHONE, "tower", async (person) =>
    assert.equal(await ground(person), "rgb(255, 255, 255)"),
  );
});

test("a row that is named by a number is dragged, and a cell that is named by two is tapped", async () => {
  const lamps = "tile 'o' is lit; tile '.'; grid 3 x 4 of 'o'; goal lit == {}\n";
  await play(
    draw(`${lamps}move put_out(r: 1..rows, c: 1..cols) { (r, c).symbol = '.' }`),
    PHONE,
    async (person) => {
      await person.tap(cell(2, 3));
      await person.sees(".spoken", "Put out row 2");
    },
  );
  const belt = `board wrap; tile 'a'..'c'; grid """\nabc\ncab\n"""\ngoal (1, 1).symbol == (2, 1).symbol
    move turn(r: 1..rows, d: {E, W}) { swap (r, 1), (r, 1) + d; swap (r, 1), (r, 1) - d }
    move flip(c: 1..cols, d: {N, S}) { swap (1, c), (1, c) + d }`;
  await play(draw(belt), PHONE, async (person) => {
    await person.drag([cell(1, 3), cell(2, 3)]);
    await person.sees(".spoken", "Flip column 3 south");
    await person.tap(cell(2, 3));
    await person.sees(".message", "Row 2 is chosen. Which way?");
    await person.press("West");
    await person.sees(".spoken", "Turn row 2 west");
  });
});

test("a level with three boxes on 4 x 7 makes a small page, which plays", async () => {
  const yard =
    'level "yard" { grid """\n#########\n#@      #\n# $ $ $ #\n#       #\n# . . . #\n#########\n""" }';
  const file = draw(example("sokoban") + yard, "--level", "yard");
  assert.ok(statSync(file).size < 500_000, `${statSync(file).size} bytes`);
  await play(file, DESKTOP, async (person) => {
    await person.type("ArrowRight", "ArrowDown", "ArrowDown");
    await person.hasMade(3);
  });
});

test("titles, texts, labels and reasons stay text", () => {
  const bad = "</script><img src=x onerror=alert(1)>&amp;";
  const source = `maze "${bad}"; about "${bad}"; tile '<' is odd; piece p; look p label "${bad}"; look odd label "${bad}"
    move go(d: dir) { step p d because "${bad}" }
    level "${bad}" { grid 1 x 2 of '<'; start (1, 1); goal p in odd and p.col == 2 }`;
  return play(draw(source), DESKTOP, async (person) => {
    await person.type("ArrowLeft");
    for (const part of ["h1", "option", ".briefing", ".message", ".legend text", ".board text"]) {
      await person.sees(part, bad);
    }
    await person.type("ArrowRight");
    await person.hasWon(1);
    assert.equal(await person.page.locator("img").count(), 0);
  });
});

test("an animation plays its solution with no script", () =>
  play(draw(`${example("sokoban")}look '@' label "K"`, "--animate"), DESKTOP, async ({ page }) => {
    const at = (seconds) =>
      page.$eval(
        "svg",
        (svg, seconds) => {
          svg.pauseAnimations();
          svg.setCurrentTime(seconds);
          const isShown = (element) => element.getBoundingClientRect().width > 0;
          const [keeper] = [...svg.querySelectorAll("use")].filter(
            (use) => svg.querySelector(use.href.baseVal).textContent === "K",
          );
          const { e, f } = keeper.getCTM();
          return {
            at: [e, f],
            caption: [...svg.querySelectorAll("[display] > text")]
              .filter(isShown)
              .map((text) => text.textContent),
          };
        },
        seconds,
      );
    const start = await at(0.5);
    const end = await at(10);
    assert.deepEqual([start.caption, end.caption], [["start"], ["12 of 12: push(S)"]]);
    assert.deepEqual([end.at[0] - start.at[0], end.at[1] - start.at[1]], [180, -60]);
    assert.equal(await page.locator("script").count(), 0);
  }));

test("where one tap could be several moves, the page asks which", () => {
  const source = `enum Paint { red, blue }; tile '.', 'r', 'b'; grid 1 x 2 of '.'; goal (1, 2).symbol == 'b'
    move paint(c: cell, with: Paint) { c.symbol = if with == red then 'r' else 'b' }`;
  return play(draw(source), PHONE, async (person) => {
    await person.tap(cell(1, 2));
    await person.sees(".choices button", "Paint (1, 2) red");
    await person.hasMade(0);
    await person.press("Paint (1, 2) blue");
    await person.hasWon(1);
  });
});

test("a gesture on a piece moves that piece, whichever rule moves it", async () => {
  const twins = `${WALKER}piece twin; move lead(d: dir) { step twin d }; grid 2 x 3 of '.'; start (1, 1); start twin at (2, 1); goal twin == (2, 3)`;
  await play(draw(twins), PHONE, async (person) => {
    await person.drag([cell(2, 1), cell(2, 2)]);
    await person.drag([cell(1, 1), cell(1, 2)]);
    await person.hasMade(2);
    assert.deepEqual(
      [await person.finds("hero"), await person.finds("twin")],
      [cell(1, 2), cell(2, 2)],
    );
  });
  const gems = `tile 'a'..'c' holds gems; pieces gems; move trade(p: gems, q: gems) { let was = p.cell; p = q; q = was }
    grid """\ncba\n"""; goal grid """\nabc\n"""`;
  await play(draw(gems), PHONE, async (person) => {
    await person.tap(cell(1, 1));
    await person.tap(cell(1, 3));
    await person.hasWon(1);
  });
});

test("a move that names a cell gets the tap, and a walk keeps the swipe", () => {
  const source = `${WALKER}move build(c: cell) { c.symbol = '#' }; grid 2 x 2 of '.'; start (1, 1); goal hero == (2, 1) and (1, 2) in wall`;
  return play(draw(source), PHONE, async (person) => {
    await person.tap(cell(1, 2));
    await person.drag([cell(1, 1), cell(2, 1)]);
    await person.hasWon(2);
  });
});
