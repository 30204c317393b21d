// Bundles the playground. Its worker and the template of an exported page go inside its scripts.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { buildSync } from "esbuild";
import { writeAsset } from "./assets.js";

/** @typedef {import("esbuild").BuildOptions} BuildOptions */

/** @type {BuildOptions} */
const OPTIONS = {
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  loader: { ".maze": "text" },
  logLevel: "warning",
};

/**
 * The text of a file together with all that it imports.
 * @type {(entry: string, options?: BuildOptions) => string}
 */
function bundled(entry, options) {
  const { outputFiles } = buildSync({ ...OPTIONS, ...options, entryPoints: [entry], write: false });
  return outputFiles[0].text;
}

/**
 * Puts each part in place of its `%%name%%`.
 * @type {(path: string, parts: Record<string, string>) => string}
 */
function filled(path, parts) {
  return readFileSync(path, "utf8").replaceAll(/%%(\w+)%%/g, (mark, name) => parts[name] ?? mark);
}

/**
 * Writes the scripts of the page and of the manual. What only some of them need, such as the
 * editor, is in a script of its own.
 * @param {Record<string, string>} define
 * @returns {{main: string, manual: string}} The names of the scripts that pages load.
 */
function writeScripts(define) {
  const { metafile } = buildSync({
    ...OPTIONS,
    define,
    entryPoints: ["src/main.ts", "src/manual.ts"],
    entryNames: "[name]-[hash]",
    splitting: true,
    outdir: "dist",
    metafile: true,
  });
  const outputs = Object.entries(metafile.outputs);
  const names = new Map(outputs.map(([path, { entryPoint }]) => [entryPoint, basename(path)]));
  return { main: names.get("src/main.ts") ?? "", manual: names.get("src/manual.ts") ?? "" };
}

/** @returns {{icon: string, style: string, script: string}} What the manual's pages need. */
export function buildSite() {
  mkdirSync("dist");
  const icon = writeAsset("dist", "icon.svg", readFileSync("src/icon.svg"));
  // Some hosts serve only the endings on a list, which has `.bin` and not `.xz`.
  const engine = writeAsset("dist", "engine.bin", readFileSync("generated/engine.bin"));
  const guard = bundled("src/guard.ts", { format: "iife", target: "es2015" });

  // A page that is opened as a file can start only a classic worker.
  const workerSource = bundled("src/engine/worker.ts", { format: "iife" });
  const worker = { WORKER_SOURCE: JSON.stringify(workerSource) };
  const template = filled("src/standalone.html", {
    guard,
    style: bundled("src/style/game.css"),
    script: bundled("src/standalone.ts", { define: worker }),
  });

  // The crate's feature `playground` embeds this, so that `maze draw` can make such a page too.
  writeFileSync("generated/standalone.html", template);

  const scripts = writeScripts({
    ...worker,
    ENGINE_ADDRESS: JSON.stringify(engine),
    PAGE_TEMPLATE: JSON.stringify(template),
  });
  const page = filled("src/index.html", {
    icon,
    guard,
    guardHash: createHash("sha256").update(guard).digest("base64"),
    style: writeAsset("dist", "style.css", bundled("src/style/style.css")),
    script: scripts.main,
  });
  writeFileSync("dist/index.html", page);
  const manualStyle = writeAsset("dist", "manual.css", bundled("src/style/manual.css"));
  return { icon, style: manualStyle, script: scripts.manual };
}
