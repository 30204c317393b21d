// Bundles the playground, its worker, and the template of an exported page.
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

/** @type {import("esbuild").BuildOptions} */
const OPTIONS = { bundle: true, minify: true, format: "esm", target: "es2022", loader: { ".maze": "text" }, logLevel: "warning" };

/** @type {(entry: string) => string} */
const bundled = (entry) => buildSync({ ...OPTIONS, entryPoints: [entry], write: false }).outputFiles[0].text;

export function buildSite() {
  // A player need not load the editor.
  buildSync({ ...OPTIONS, entryPoints: ["src/main.ts"], splitting: true, outdir: "dist" });
  buildSync({ ...OPTIONS, entryPoints: ["src/style/style.css", "src/style/manual.css"], outdir: "dist" });
  // A page that is opened as a file can start only a classic worker.
  buildSync({ ...OPTIONS, entryPoints: ["src/engine/worker.ts"], format: "iife", outdir: "dist" });
  const page = readFileSync("src/standalone.html", "utf8").replace("%%style%%", () => bundled("src/style/game.css"));
  writeFileSync("dist/standalone.txt", page.replace("%%script%%", () => bundled("src/standalone.ts")));
  copyFileSync("generated/engine_bg.wasm.xz", "dist/engine.wasm.xz");
  for (const name of ["index.html", "icon.svg"]) copyFileSync(`src/${name}`, `dist/${name}`);
}
