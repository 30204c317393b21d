// Writes the files that pages refer to. Each has a hash of its content in its name, so that no
// cache can mix two versions of the playground.
import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { parse } from "node:path";

/**
 * @param {string} folder
 * @param {string} name
 * @param {string | Uint8Array} content
 * @returns {string} The name that the file has in `folder`.
 */
export function writeAsset(folder, name, content) {
  const { name: stem, ext } = parse(name);
  const hash = createHash("sha256").update(content).digest("hex").slice(0, 8).toUpperCase();
  const hashed = `${stem}-${hash}${ext}`;
  writeFileSync(`${folder}/${hashed}`, content);
  return hashed;
}
