// One checked version of a puzzle, and a level of it.
import { fingerprint, saveIds } from "../../../src/present/render/html/player/saves.js";
import type { LevelOutline, Outline, Project } from "./protocol.js";

export interface Version {
  project: Project;
  outline: Outline;
  levels: Subject[];
}

/** A level, with all that the engine needs to work on it. */
export interface Subject extends LevelOutline {
  project: Project;
  index: number;
  /**
   * Changes with the text of the level and of what it shares, but not with other levels. Release
   * 0.2.0 saved games under it, so they are found only as long as it is made in the same way.
   */
  id: string;
  /** What a player's game is saved under. */
  saveId: string;
  /** The author's tries are saved apart, so that their own link opens unsolved. */
  draftId: string;
}

/** Its project keeps only the files that it uses, so it can go anywhere. */
export function versionOf({ name, text }: Project, outline: Outline): Version {
  const project = { name, text, files: outline.used };
  const shared = fingerprint(textOutsideLevels(text, outline) + JSON.stringify(outline.used));
  const saved = saveIds(outline.levels.map(({ meaning }) => meaning ?? ""));
  const levels = outline.levels.map((level, index) => {
    const own = fingerprint(text.slice(level.whole.from, level.whole.to));
    const saveId = saved[index];
    return { ...level, project, index, id: `${shared}-${own}`, saveId, draftId: `draft.${saveId}` };
  });
  return { project, outline, levels };
}

/** White space round the levels is left out, so that adding a level changes no other's id. */
function textOutsideLevels(text: string, { levels }: Outline): string {
  let outside = "";
  let start = 0;
  for (const { whole } of levels) {
    outside += text.slice(start, whole.from).trim();
    start = whole.to;
  }
  return outside + text.slice(start).trim();
}
