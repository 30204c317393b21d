// Carries over what release 0.2.0 saved of a link to play, or of an exported page.
import { carryGame, carryWins } from "../../../src/present/render/html/player/carry.js";
import {
  choiceId,
  fingerprint,
  readSave,
  writeSave,
} from "../../../src/present/render/html/player/saves.js";
import type { Source } from "../../../src/present/render/html/player/types.js";
import type { Subject, Version } from "../engine/version.js";

export async function carryProgressOver(
  { levels }: Version,
  title: string,
  open: (level: Subject) => Promise<Source>,
): Promise<void> {
  const playable = levels.filter(({ head }) => head);
  for (const { id, saveId } of playable) carryGame(id, saveId);

  const lastOpen = readSave(fingerprint(playable.map(({ id }) => id).join())).level;
  const left = playable.find(({ id }) => id === lastOpen);
  if (left && !readSave(choiceId(title)).level) writeSave(choiceId(title), { level: left.saveId });

  // If the rules have been reworded since, only the end of the id is the same. It stands for the
  // level's own text.
  const seekers = playable.map((level) => ({
    name: level.name,
    id: level.saveId,
    ending: level.id.split("-").slice(2).join("-"),
    open: () => open(level),
  }));
  await carryWins(seekers, ({ ending }, formerId) => formerId.endsWith(ending));
}
