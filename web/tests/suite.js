// One browser for a file of tests, and puzzles that several of them use.
import { after, before, test } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";
import { DESKTOP, Site } from "./harness.js";

export let site;
before(async () => {
  site = await Site.start();
});
after(() => site.close());

/** A test that begins with a first visit. */
export function visit(name, act, { address = "", device = DESKTOP, sabotage } = {}) {
  test(name, () => site.visit(address, device, act, sabotage));
}

/** The fragment of a link, packed with no help from the engine. */
export function linkTo(kind, text, name = "a.maze", files = {}) {
  return `#v1/${kind}/${deflateSync(JSON.stringify({ name, text, files })).toString("base64url")}`;
}

export const unpacked = (link) =>
  JSON.parse(inflateSync(Buffer.from(link.split("/").at(-1), "base64url")));

export const RULES = `tile '.'
tile '#' wall
tile '@' holds hero
tile 'X' is exit
piece hero
move walk(d: dir) { step hero d }
goal exit
`;

export const level = (name, ...rows) =>
  `level "${name}" {\n    grid """\n${rows.map((row) => `        ${row}\n`).join("")}        """\n}\n`;

/** Its search has no end, and grows fast. */
export const BOUNDLESS = `board none
var a: 0..99999 = 0
var b: 0..99999 = 0
var c: 0..99999 = 0
move x { a += 1 }
move y { b += 1 }
move z { c += 1 }
goal a * b * c == 999999999989
`;

/** Some way to its goal is easy to find, and the best is out of reach. */
export const HARD = `tile '.'
tile other holds tiles
pieces tiles solid
move slide(t: tiles, d: dir) { step t d }
grid """
fedc
ba98
7654
312.
"""
goal grid """
1234
5678
9abc
def.
"""
`;

/** Each of its moves takes seconds, and the start has thousands. */
export const ENDLESS = `board none
var n: 0..9 = 0
move spin(k: 1..5000) {
    var sum = n
    repeat 9000000 { sum = (sum * 7 + k) % 1000003 }
    n = sum % 9
}
goal n == 9
`;
