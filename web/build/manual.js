// Sets the README and all that its table of contents lists as pages, in which an example's name
// opens it in the playground.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { Marked } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";
import { writeAsset } from "./assets.js";

const README = readFileSync("../README.md", "utf8");
const CONTENTS_ROW = /^\| \[(.+?)\]\(((?:docs\/)?([\w-]+)\.md)\)/gm;
const PAGES = [
  { name: "index", title: "Overview", path: "README.md" },
  ...[...README.matchAll(CONTENTS_ROW)].map(([, title, path, name]) => ({ name, title, path })),
];

/**
 * Where a link of the Markdown leads on the site. A picture is copied there on the way.
 * @param {string} href
 * @returns {string | null} It is `null` for a file of the repository that is not served.
 */
function target(href) {
  const [path, anchor = ""] = href.replace(/^docs\//, "").split(/(?=#)/);
  const example = /examples\/(.+)\.maze$/.exec(path)?.[1];
  if (example) return `../#v1/example/${example}`;
  if (path === "../README.md") return `index.html${anchor}`;
  if (/^[\w-]+\.md$/.test(path)) return path.replace(/md$/, "html") + anchor;
  if (path.startsWith("gallery/")) {
    const name = writeAsset("dist/manual/gallery", path, readFileSync(`../docs/${path}`));
    return `gallery/${name}${anchor}`;
  }
  return path.startsWith("#") ? path + anchor : null;
}

const markdown = new Marked(gfmHeadingId(), {
  renderer: {
    link({ href, tokens }) {
      const text = this.parser.parseInline(tokens);
      const address = target(href);
      return address ? `<a href="${address}">${text}</a>` : text;
    },
    image({ href, text }) {
      const address = target(href);
      return address ? `<img src="${address}" alt="${text}" loading="lazy">` : "";
    },
  },
});

/**
 * A link to each page.
 * @param {string} current The name of the page that they are on.
 * @returns {string}
 */
function navigation(current) {
  const links = PAGES.map(({ name, title }) => {
    const mark = name === current ? ' aria-current="page"' : "";
    return `<a href="${name}.html"${mark}>${title}</a>`;
  });
  return links.join("");
}

/**
 * @param {{icon: string, style: string}} assets Their names in `dist/`.
 * @returns {void}
 */
export function buildManual({ icon, style }) {
  mkdirSync("dist/manual/gallery", { recursive: true });
  for (const { name, title, path } of PAGES) {
    const body = markdown.parse(readFileSync(`../${path}`, "utf8"), { async: false });
    const page = `<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${title} · maze manual</title>
<link rel="icon" href="../${icon}">
<link rel="stylesheet" href="../${style}">
<nav aria-label="Manual"><a href="../">← Write a puzzle</a>${navigation(name)}</nav>
<main>${body}</main>
`;
    writeFileSync(`dist/manual/${name}.html`, page);
  }
}
