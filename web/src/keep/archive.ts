// All of the user's puzzles as one zip of `.maze` files, which opens here and unpacks for `maze`.
import { strToU8, unzipSync, type UnzipFileInfo, type Zippable, zipSync } from "fflate";
import type { Project } from "../engine/protocol.js";
import { asFileName } from "./shelf.js";

/** A puzzle that has its own copies lies beside them, in a folder with its name and this ending. */
const WITH_COPIES = " with its copies";

/** A file from a zip. */
export interface Packed {
  name: string;
  bytes: Uint8Array;
  /** The files that lie beside it as its own copies, by name. */
  copies: Map<string, Uint8Array>;
}

/** A name from a link may be anything, and must not lead out of its folder when it is unpacked. */
const isPlainName = (name: string): boolean => !/^\.*$|[/\\]/.test(name);

export function archiveOf(puzzles: Project[]): Uint8Array<ArrayBuffer> {
  const entries: Zippable = {};
  const taken = new Set<string>();
  for (const { name, text, files } of puzzles) {
    const fileName = asFileName(name);
    const copies = Object.entries(files).filter(([copy]) => copy !== fileName && isPlainName(copy));
    let folder = copies.length > 0 ? `${fileName}${WITH_COPIES}/` : "";

    // Many disks take two names that differ only in case for one.
    while (taken.has(`${folder}${fileName}`.toLowerCase())) folder = `more/${folder}`;
    taken.add(`${folder}${fileName}`.toLowerCase());

    entries[folder + fileName] = strToU8(text);
    for (const [copy, copyText] of copies) entries[folder + copy] = strToU8(copyText);
  }
  return zipSync(entries) as Uint8Array<ArrayBuffer>;
}

/** What is in a zip. Throws if it is damaged, or unpacks to more than `mostBytes`. */
export function filesIn(zip: Uint8Array, mostBytes: number): Packed[] {
  let total = 0;
  const isWanted = ({ name, originalSize }: UnzipFileInfo): boolean => {
    // A Mac adds a folder of notes on the files.
    if (name.endsWith("/") || name.startsWith("__MACOSX/")) return false;
    total += originalSize;
    if (total > mostBytes) throw new Error(`it unpacks to more than ${mostBytes >> 20} MiB`);
    return true;
  };
  const entries = unzipSync(zip, { filter: isWanted });

  const packed = new Map<string, Packed>();
  const paths = Object.keys(entries);
  for (const path of paths) {
    if (ownerOf(path, paths)) continue;
    packed.set(path, { name: lastPartOf(path), bytes: entries[path], copies: new Map() });
  }
  for (const path of paths) {
    const owner = ownerOf(path, paths);
    if (owner) packed.get(owner)?.copies.set(lastPartOf(path), entries[path]);
  }
  return [...packed.values()];
}

const lastPartOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/** The path of the puzzle whose copy a file is, if it is one. */
function ownerOf(path: string, paths: string[]): string | undefined {
  const folder = path.slice(0, Math.max(path.lastIndexOf("/"), 0));
  if (!folder.endsWith(WITH_COPIES)) return undefined;
  const ownerName = lastPartOf(folder).slice(0, -WITH_COPIES.length);
  const owner = `${folder}/${ownerName}`;
  return owner !== path && paths.includes(owner) ? owner : undefined;
}
