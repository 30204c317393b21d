// The files that are made of a puzzle: a page that plays by itself, a booklet, and pictures.
import { type Engine, MEMORY } from "../engine/engine.js";
import type { Project, Subject } from "../engine/protocol.js";
import type { Runtime } from "../engine/runtime.js";
import { download, PLAIN_FILE } from "../page/download.js";
import type { Cargo } from "../standalone.js";

/** The line that tells of them has room for no more. */
const MOST_OMISSIONS = 3;

/** Saves it under the puzzle's name, with another ending. */
export function saveAs({ name }: Project, ending: string, text: string, type: string): void {
  download(name.replace(/\.maze$/, "") + ending, text, type);
}

function asDataUrl(content: Blob): Promise<string> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(String(reader.result));
    reader.readAsDataURL(new Blob([content], { type: PLAIN_FILE }));
  });
}

export async function savePage({ packed }: Runtime, project: Project): Promise<void> {
  const cargo: Cargo = { project, engine: await asDataUrl(packed) };
  // Inside a script element, only `<` could end the data early.
  const json = JSON.stringify(cargo).replaceAll("<", "\\u003c");
  // A replacement that is given as a string would have its `$` signs read as patterns.
  const page = PAGE_TEMPLATE.replace("%%cargo%%", () => json);
  saveAs(project, ".html", page, "text/html");
}

/** It returns what to tell the user, which includes the levels that are left out. */
export async function saveBooklet(engine: Engine, project: Project): Promise<string> {
  const { html, leftOut } = await engine.run("booklet", project, MEMORY.asked);
  if (html) saveAs(project, "-booklet.html", html, "text/html");
  const outcome = html ? "Open the booklet, and print it." : "There is no level for a booklet.";
  const untold = leftOut.length - MOST_OMISSIONS;
  const rest = untold > 0 ? [`${untold} more ${untold === 1 ? "is" : "are"} left out.`] : [];
  return [outcome, ...leftOut.slice(0, MOST_OMISSIONS), ...rest].join(" ");
}

export async function savePicture(
  engine: Engine,
  project: Project,
  level: number,
  subject: Subject,
): Promise<void> {
  const picture = await engine.run("picture", project, level, subject, MEMORY.asked);
  const ending = subject === "puzzle" ? ".svg" : `-${subject}.svg`;
  saveAs(project, ending, picture, "image/svg+xml");
}
