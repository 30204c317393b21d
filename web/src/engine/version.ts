// One checked version of a puzzle, and a level of it.
import { fingerprint } from "../../../src/present/render/html/player/saves.js";
import type { LevelOutline, Outline, Project } from "./protocol.js";

export interface Version {
  project: Project;
  outline: Outline;
  levels: Subject[];
}

export interface Subject extends LevelOutline {
  project: Project;
  index: number;
  /** Changes with the level and with what it shares, but not with other levels. */
  id: string;
}

/** Its project keeps only the files that it uses, so it can go anywhere. */
export function versionOf({ name, text }: Project, outline: Outline): Version {
  const project = { name, text, files: outline.used };
  const ends = [0, ...outline.levels.map(({ whole }) => whole.to)];
  const between = ends.map((end, index) => text.slice(end, outline.levels[index]?.whole.from).trim());
  const shared = fingerprint(between.join("") + JSON.stringify(outline.used));
  const levels = outline.levels.map((level, index) => {
    return { ...level, project, index, id: `${shared}-${fingerprint(text.slice(level.whole.from, level.whole.to))}` };
  });
  return { project, outline, levels };
}
