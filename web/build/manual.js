// Sets the README and the pages that its table of contents lists as a site, which opens on the
// playground's tutorial. An example's name opens it in the playground.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, posix } from "node:path";
import { Marked } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";
import { writeAsset } from "./assets.js";
import { coloured, escaped } from "./colouring.js";

/** @typedef {{ name: string, title: string, path: string }} Page `path` is from the root. */

const FRONT_PAGE = "docs/first-game.md";
/** Whoever needs these has the source, so the site saves their bytes. */
const FOR_CONTRIBUTORS = ["docs/architecture.md", "CONTRIBUTING.md"];
const CONTENTS_ROW = /^\| \[(.+?)\]\(((?:docs\/)?([\w-]+)\.md)\)/gm;

/** @returns {Page[]} */
function listPages() {
  const rows = readFileSync("../README.md", "utf8").matchAll(CONTENTS_ROW);
  const listed = [...rows].map(([, title, path, name]) => ({
    name: path === FRONT_PAGE ? "index" : name,
    title,
    path,
  }));
  const served = listed.filter(({ path }) => !FOR_CONTRIBUTORS.includes(path));
  return [...served, { name: "about", title: "About maze", path: "README.md" }];
}

const PAGES = listPages();

/**
 * A link of the Markdown. One to a file that the site lacks says where the source has that file.
 * @type {(page: Page, href: string, words: string) => string}
 */
function link(page, href, words) {
  if (href.startsWith("#") || href.includes("://")) return `<a href="${href}">${words}</a>`;
  const [relative, anchor = ""] = href.split(/(?=#)/);
  const path = posix.join(posix.dirname(page.path), relative);
  const example = /^examples\/(.+)\.maze$/.exec(path)?.[1];
  if (example) return `<a href="../#v1/example/${example}">${words}</a>`;
  const target = PAGES.find((other) => other.path === path);
  if (target) return `<a href="${target.name}.html${anchor}">${words}</a>`;
  return `${words} (<code>${path}</code> in the source)`;
}

/**
 * An example's picture is left for the engine to draw, and a screenshot is left out, since the
 * playground itself is at hand. Any other drawing is copied.
 * @type {(page: Page, href: string, words: string) => string}
 */
function picture(page, href, words) {
  if (!href.endsWith(".svg")) return "";
  const stem = basename(href, ".svg");
  if (existsSync(`../examples/${stem}.maze`)) {
    return `<span class="thumbnail" data-example="${stem}"></span>`;
  }
  const content = readFileSync(posix.join("..", posix.dirname(page.path), href));
  return `<img src="${writeAsset("dist/manual", href, content)}" alt="${words}" loading="lazy">`;
}

/**
 * A fenced block. One that is marked `maze` is a whole file, unless it is also marked `part`, and
 * `src/manual.ts` gives it a button.
 * @type {(info: string, text: string) => string}
 */
function codeBlock(info, text) {
  const [language, ...words] = info.split(" ");
  if (language !== "maze") return `<pre><code>${escaped(text)}</code></pre>\n`;
  const name = words.find((word) => word.endsWith(".maze")) ?? "from-the-manual.maze";
  const mark = words.includes("part") ? "" : ` data-file="${name}"`;
  return `<pre${mark}><code>${coloured(text)}</code></pre>\n`;
}

/** @type {(page: Page) => string} */
function body(page) {
  const markdown = new Marked(gfmHeadingId(), {
    renderer: {
      link({ href, tokens }) {
        return link(page, href, this.parser.parseInline(tokens));
      },
      image: ({ href, text }) => picture(page, href, text),
      code: ({ lang, text }) => codeBlock(lang ?? "", text),
    },
  });
  return markdown.parse(readFileSync(`../${page.path}`, "utf8"), { async: false });
}

/**
 * A link to each page.
 * @type {(current: Page) => string}
 */
function navigation(current) {
  const links = PAGES.map(({ name, title }) => {
    const mark = name === current.name ? ' aria-current="page"' : "";
    return `<a href="${name}.html"${mark}>${title}</a>`;
  });
  return links.join("");
}

/**
 * @param {{icon: string, style: string, script: string}} assets Their names in `dist/`.
 * @returns {void}
 */
export function buildManual({ icon, style, script }) {
  mkdirSync("dist/manual");
  for (const page of PAGES) {
    const html = `<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${page.title} · maze manual</title>
<link rel="icon" href="../${icon}">
<link rel="stylesheet" href="../${style}">
<script type="module" src="../${script}"></script>
<nav aria-label="Manual"><a href="../">← Write a puzzle</a>${navigation(page)}</nav>
<main>${body(page)}</main>
`;
    writeFileSync(`dist/manual/${page.name}.html`, html);
  }
}
