// The list of tools to draw with: a brush for each symbol, and a tool for each kind of thin wall.
import type { Brush, Canvas, Picture } from "../engine/protocol.js";
import { element, part, svg, symbolAsCode } from "../page/dom.js";
import type { Tool } from "./easel.js";

/** A swatch is one cell, with a little room round it. */
const SWATCH_BOUNDS: Picture["bounds"] = [
  [-32, -32],
  [64, 64],
];
const THIN_WALL_SWATCH = '<path class="thin-wall" d="M-22 22V-22H22"/>';
const GATE_SWATCH = '<path class="thin-wall" stroke-dasharray="8 6" d="M-22 22V-22H22"/>';

/** An entry of the list. */
interface Entry {
  /** A brush's symbol, or what `wallKey` gives. */
  key: string;
  tool: Tool;
  swatch: string;
  label: (Node | string)[];
}

/** No symbol holds a line end, so a mark's key differs from that of any symbol's brush. */
const wallKey = (mark: string): string => `\n${mark}`;

export class Palette {
  /** By symbol. While a level has errors, its symbols look as they last did. */
  #swatches = new Map<string, string>();
  /** Symbols that the user has typed. */
  #extras: string[] = [];
  /** The key of the entry in hand. */
  #chosen: string | undefined;

  constructor(
    private list: HTMLElement,
    private onChoose: (tool: Tool) => void,
  ) {}

  clear(): void {
    this.#swatches.clear();
    this.#extras = [];
    this.#chosen = undefined;
  }

  /** Adds brushes for symbols that the level may not have yet, and chooses the last. */
  add(symbols: string[]): void {
    this.#extras.push(...symbols);
    this.#chosen = this.#extras.at(-1) ?? this.#chosen;
  }

  /** The level's own brushes, and then the user's. */
  brushesFor({ brushes }: Canvas): Brush[] {
    const known = new Set(brushes.map(({ symbol }) => symbol));
    const fresh = [...new Set(this.#extras)].filter((symbol) => !known.has(symbol));
    const extras = fresh.map((symbol) => ({ symbol, words: "new", swatch: null, plainSwatch: "" }));
    return [...brushes, ...extras];
  }

  /** The picture of each brush. */
  swatchesOf(brushes: Brush[]): string[] {
    for (const { symbol, swatch } of brushes) {
      if (swatch) this.#swatches.set(symbol, swatch);
    }
    return brushes.map(({ symbol, plainSwatch }) => this.#swatches.get(symbol) ?? plainSwatch);
  }

  /** `swatches` are by brush. */
  show({ brushes, takesWalls, marks }: Canvas, swatches: string[]): void {
    const entries: Entry[] = brushes.map(({ symbol, words }, number) => ({
      key: symbol,
      tool: number,
      swatch: swatches[number],
      label: [symbolAsCode(symbol), " ", words],
    }));
    if (takesWalls) {
      const label = ["thin wall"];
      entries.push({ key: wallKey(""), tool: { mark: null }, swatch: THIN_WALL_SWATCH, label });
    }
    for (const mark of marks) {
      const label = [symbolAsCode(mark), " edge"];
      entries.push({ key: wallKey(mark), tool: { mark }, swatch: GATE_SWATCH, label });
    }

    const wall = brushes.findIndex(({ words }) => words === "wall");
    const usual = entries[Math.max(wall, 0)];
    this.#choose(entries.find(({ key }) => key === this.#chosen) ?? usual);

    const hadFocus = this.list.contains(document.activeElement);
    this.list.replaceChildren(...entries.map((entry) => this.#radioButton(entry)));
    if (hadFocus) part(":checked", this.list).focus();
  }

  #choose({ key, tool }: Entry): void {
    this.#chosen = key;
    this.onChoose(tool);
  }

  #radioButton(entry: Entry): HTMLElement {
    const input = element("input", {
      type: "radio",
      name: "brush",
      checked: entry.key === this.#chosen,
      onchange: () => this.#choose(entry),
    });
    const picture = svg({ markup: entry.swatch, bounds: SWATCH_BOUNDS }, 0);
    return element("label", {}, input, picture, element("span", {}, ...entry.label));
  }
}
