// Opens the file that `maze playground FILE` serves, as if it had been chosen under Puzzles.
// Nothing goes back to that file.
import {
  fingerprint,
  readStored,
  tryToStore,
} from "../../../src/present/render/html/player/saves.js";
import type { Project } from "../engine/protocol.js";
import { notifyAlso } from "../page/notice.js";
import type { Adopter } from "./adopting.js";
import type { Desk } from "./desk.js";
import * as shelf from "./shelf.js";

const VERSION = 1;
const KEY = "maze-served";

/** What this tab was served last, as fingerprints. */
interface Served {
  project: string;
  text: string;
}

/** A reload keeps its entry of the history. This is read before the desk writes to that. */
const isReload = history.state !== null;

async function fetchProject(address: string): Promise<Project> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** It does nothing on a file host, or where the address asks for another puzzle. */
export async function openServedFile(desk: Desk, adopter: Adopter): Promise<void> {
  const address = document.body.dataset.served;
  if (!address || location.hash) return;
  const project = await fetchProject(address);
  const before = readStored<Served>("sessionStorage", KEY, VERSION);
  const now = { project: fingerprint(JSON.stringify(project)), text: fingerprint(project.text) };

  // A reload returns to the user's work, unless the file has changed since.
  if (!isReload || now.project !== before?.project) {
    const mine = shelf.named(project.name);
    if (mine && [now.text, before?.text].includes(fingerprint(mine.text))) {
      // The user has not changed it here, so there is nothing to lose, and nothing to ask.
      desk.open(shelf.write({ ...mine, ...project, edited: Date.now(), saved: now.text }));
    } else {
      await adopter.adopt([{ ...project, isSaved: true }]);
    }
    tryToStore("sessionStorage", KEY, VERSION, now);
  }
  notifyAlso(
    `Your changes are kept in this browser, and do not go back to the file ${project.name}. Ctrl+S saves a copy.`,
  );
}
