// Takes puzzles from outside onto the shelf. Where one has the name of another, the user chooses.
import { fingerprint } from "../../../src/present/render/html/player/saves.js";
import type { Project } from "../engine/protocol.js";
import { notifyAlso } from "../page/notice.js";
import { ask } from "../page/question.js";
import type { Desk } from "./desk.js";
import { askForPersistence } from "./persistence.js";
import * as shelf from "./shelf.js";
import type { Users } from "./users.js";
import { dateInWords, lengthInWords, listInWords, safetyInWords } from "./wording.js";

/** A puzzle that is on its way to the shelf. */
export interface Arrival extends Project {
  /** Whether it comes from a file, and so is saved already. */
  isSaved: boolean;
  /** When that file was last changed, if that is known. */
  modified?: number;
}

export class Adopter {
  constructor(
    private desk: Desk,
    private users: Users,
  ) {}

  /** Keeps them all, so that each can use the others, and opens the last that was kept. */
  async adopt(arrivals: Arrival[]): Promise<void> {
    const news: string[] = [];
    let last: shelf.Kept | undefined;
    for (const arrival of arrivals) {
      const isNewName = !shelf.named(arrival.name);
      try {
        const kept = await this.#take(arrival);
        if (kept) last = kept;
      } catch {
        // The shelf has no room.
        this.desk.openUnkept(arrivals[arrivals.length - 1]);
        return;
      }
      if (isNewName) news.push(await this.users.afterGainOf(arrival.name));
    }
    if (!last) return;
    askForPersistence();
    this.desk.open(last);
    for (const sentence of news) notifyAlso(sentence);
  }

  /** Gives nothing if the user would rather not have it. */
  async #take(arrival: Arrival): Promise<shelf.Kept | undefined> {
    const saved = arrival.isSaved ? fingerprint(arrival.text) : undefined;
    const namesake = shelf.named(arrival.name);
    if (!namesake) return shelf.add(arrival, saved);

    // A `.maze` file has no room for the copies that came with the puzzle, so it keeps those.
    const files = { ...namesake.files, ...arrival.files };
    if (namesake.text === arrival.text && shelf.areSameFiles(files, namesake.files)) {
      return shelf.update(namesake.id, { saved: saved ?? namesake.saved });
    }
    const choice = await this.#askAbout(arrival, namesake);
    if (!choice) return undefined;

    // Another tab may have gone on while the question stood.
    const mine = shelf.named(arrival.name);
    if (choice === "both" || !mine) return shelf.add({ ...arrival, files }, saved);
    shelf.addDeleted(mine);
    return shelf.write({ ...mine, text: arrival.text, files, edited: Date.now(), saved });
  }

  async #askAbout(arrival: Arrival, mine: shelf.Kept): Promise<"both" | "replace" | undefined> {
    const users = await this.users.of(mine.name);
    const changed = arrival.modified ? `, last edited ${dateInWords(arrival.modified)}` : "";
    const facts = [
      `Yours: ${lengthInWords(mine.text)}, last edited ${dateInWords(mine.edited)}, ${safetyInWords(mine)}.`,
      `The other: ${lengthInWords(arrival.text)}${changed}.`,
    ];
    if (users.length > 0) facts.push(`Whichever has the name is used by ${listInWords(users)}.`);
    return ask({
      title: `You have a different ${mine.name}`,
      facts,
      answers: [
        {
          value: "both",
          label: "Keep both",
          effect: `Yours stays as it is, and the other opens as ${shelf.freeName(mine.name)}.`,
        },
        {
          value: "replace",
          label: "Replace mine",
          effect: "Yours goes among the deleted puzzles, and can be brought back.",
        },
        { value: undefined, label: "Cancel", effect: "Nothing changes." },
      ],
    });
  }
}
