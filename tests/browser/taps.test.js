// What a tap means on a page. This needs no browser.
//
// The terminal is held to the same cases, by `src/front/cli/commands/play/tap.rs`. In `taps.json` a
// cell is a row and a column, and something that can be held is named by one of its moves. Legal
// offers come first, as the engine gives them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Gestures, gripOf } from "../../src/present/render/html/player/gestures.js";

const CASES = JSON.parse(readFileSync(new URL("taps.json", import.meta.url), "utf8"));
const CELL = 60;
const COMPASS = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];
const WORDS = {
  nothing: "No move leads there.",
  ambiguous: "More than one thing can go there. Choose one first.",
};

const pointOf = ([row, column]) => [column * CELL, row * CELL];

function offerOf({ text, grip, dir, taps = [], carry, isRefused, culprit }) {
  const direction = dir ? COMPASS.indexOf(dir) : null;
  return {
    text,
    piece: null,
    grip: grip?.map(pointOf) ?? null,
    isDirect: !grip || taps.some((tap) => String(tap) === String(grip[0])),
    dir: direction,
    key: direction,
    taps: taps.map(pointOf),
    carry: carry?.map(pointOf) ?? null,
    reason: isRefused ? "It is refused." : null,
    culprit: culprit ? pointOf(culprit) : null,
  };
}

function intentOf(means, named) {
  if (means === "let go") return { hold: null };
  if (means.move) return { offer: named(means.move) };
  if (means.hold) return { hold: gripOf(named(means.hold)) };
  return { say: WORDS[means] };
}

for (const { name, player, offers, holding, tap, means } of CASES) {
  test(name, () => {
    const stage = {
      cell: CELL,
      bearings: COMPASS.map((_, index) => 45 * index),
      player: player ? 0 : null,
    };
    const position = {
      offers: offers.map(offerOf),
      tracks: player ? [[{ at: pointOf(player) }]] : [],
    };
    const named = (text) => position.offers.find((offer) => offer.text === text);
    const held = holding ? gripOf(named(holding)) : null;
    assert.deepEqual(new Gestures(stage, position, held).tap(pointOf(tap)), intentOf(means, named));
  });
}
