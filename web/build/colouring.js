// Colours the manual's programs with the engine's own highlighter, as the editor does.
import { readFileSync } from "node:fs";
import { highlights, initSync } from "../generated/engine.js";

/** These have the colour of plain text, so they need no markup. */
const PLAIN = new Set(["Variable", "Operator"]);

/** @type {(text: string) => string} */
export const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

initSync({ module: readFileSync("generated/engine_bg.wasm") });

/**
 * @param {string} text A program, or a part of one.
 * @returns {string} It as HTML.
 */
export function coloured(text) {
  let html = "";
  let done = 0;
  for (const token of highlights({ name: "manual.maze", text, files: {} }, 0, text.length)) {
    if (PLAIN.has(token.text)) continue;
    html += escaped(text.slice(done, token.from));
    html += `<span class=token-${token.text}>${escaped(text.slice(token.from, token.to))}</span>`;
    done = token.to;
  }
  return html + escaped(text.slice(done));
}
