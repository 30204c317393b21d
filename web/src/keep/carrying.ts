// Carries over the games that were saved in the Play tab of release 0.2.0. They are under a
// fingerprint of the puzzle's text, with the examples as they were then.
import { carryGame, formerIds } from "../../../src/present/render/html/player/carry.js";
import type { Example, Outline, Project } from "../engine/protocol.js";
import { type Version, versionOf } from "../engine/version.js";
import formerExamples from "../puzzles/examples-0.2.0.json";
import { exampleNamed } from "./tidying.js";

const FORMER_TEXTS = new Map(Object.entries(formerExamples));

/** The text that a file had in that release, if it is an example that the user has not changed. */
function formerText(examples: Example[], name: string, text: string): string {
  const isExample = exampleNamed(examples, name)?.text === text;
  return (isExample && FORMER_TEXTS.get(name)) || text;
}

/** The same puzzle as that release saw it, unless that makes no difference. */
async function formerVersion(
  { project, outline }: Version,
  examples: Example[],
  check: (project: Project) => Promise<Outline>,
): Promise<Version | undefined> {
  const text = formerText(examples, project.name, project.text);
  const files = { ...outline.used };
  for (const name of Object.keys(files)) files[name] = formerText(examples, name, files[name]);

  const former = { name: project.name, text, files };
  if (text !== project.text) return versionOf(former, await check(former));
  const usesExample = Object.keys(files).some((name) => files[name] !== outline.used[name]);
  return usesExample ? versionOf(former, { ...outline, used: files }) : undefined;
}

/** Gives each level that has no saved game the one that it had then. */
export async function carryGamesOver(
  version: Version,
  examples: Example[],
  check: (project: Project) => Promise<Outline>,
): Promise<void> {
  if (formerIds().length === 0) return;
  const former = await formerVersion(version, examples, check);
  const idsThen = new Map(former?.levels.map(({ name, id }) => [name, id]));
  for (const { name, id, draftId, head } of version.levels) {
    if (head) carryGame(idsThen.get(name) ?? id, draftId);
  }
}
