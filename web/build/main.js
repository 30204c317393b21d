// Builds `dist/`. With `--site`, it keeps the engine that was built last.
import { rmSync } from "node:fs";
import { buildEngine } from "./engine.js";
import { buildSite } from "./site.js";

if (!process.argv.includes("--site")) buildEngine();
rmSync("dist", { recursive: true, force: true });
const assets = buildSite();
// This runs the engine, so it can be loaded only once that is built.
const { buildManual } = await import("./manual.js");
buildManual(assets);
