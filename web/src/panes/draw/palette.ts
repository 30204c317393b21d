// The brushes, one for each thing; and the choices of the one in hand, such as its rotations.
import type { Brush, BrushChoice, Canvas, Picture } from "../../engine/protocol.js";
import { element, part, svg, symbolAsCode } from "../../page/dom.js";
import { pictureOf } from "./icons.js";

/** A swatch is one cell, with a little room round it. */
const SWATCH_BOUNDS: Picture["bounds"] = [
  [-32, -32],
  [64, 64],
];

/**
 * The tool that the user has taken up, by its key. A tap may turn it, and then the taps that were
 * made meanwhile go on from there.
 */
export interface Hand {
  key: string;
}

/** A tool, with all that the board needs to show a stroke of it. */
export interface Grip {
  hand: Hand;
  brush: Brush;
  picture: string;
}

const hasKey = ({ choices }: Brush, key: string | undefined): boolean =>
  choices.some((choice) => choice.key === key);

/** A brush for a symbol that the user has typed. */
function brushFor(symbol: string): Brush {
  return {
    name: "new",
    hint: "",
    gesture: "cells",
    kind: "symbol",
    choices: [{ key: symbol, label: "", swatch: null, thing: symbol }],
    usual: 0,
    colour: null,
    marks: [],
  };
}

/** Puts new radio buttons in a list, and keeps the focus if it was there. */
function refill(list: HTMLElement, labels: HTMLElement[]): void {
  const hadFocus = list.contains(document.activeElement);
  const { scrollLeft } = list;
  list.replaceChildren(...labels);
  list.scrollLeft = scrollLeft;
  if (hadFocus) list.querySelector<HTMLElement>(":checked")?.focus();
}

export class Palette {
  #list: HTMLElement;
  #choices: HTMLElement;
  #brushes: Brush[] = [];
  /** Symbols that the user has typed. */
  #extras: string[] = [];
  #hand: Hand | undefined;
  /** The keys that have been in hand, the latest last. Each brush comes back as it was left. */
  #used = new Set<string>();

  constructor(
    root: HTMLElement,
    private onGrip: (grip: Grip | undefined) => void,
  ) {
    this.#list = part(".brushes", root);
    this.#choices = part(".choices", root);
  }

  /** The symbol or the piece that is in hand, if it is one. */
  get thing(): string {
    const choices = this.#brushes.flatMap((brush) => brush.choices);
    return choices.find(({ key }) => key === this.#hand?.key)?.thing ?? "";
  }

  clear(): void {
    this.#extras = [];
    this.#hand = undefined;
    this.#used.clear();
  }

  /** Adds brushes for symbols that the level may not have yet, and takes up the last. */
  add(symbols: string[]): void {
    this.#extras.push(...symbols);
    const key = symbols.at(-1);
    if (key) this.#hand = { key };
  }

  show({ brushes }: Canvas): void {
    const isFresh = (symbol: string): boolean => !brushes.some((brush) => hasKey(brush, symbol));
    this.#brushes = [...brushes, ...[...new Set(this.#extras)].filter(isFresh).map(brushFor)];
    this.#render();
  }

  #take(key: string): void {
    this.#hand = { key };
    this.#render();
  }

  #choiceOf(brush: Brush): BrushChoice {
    const latest = [...this.#used].reverse().find((key) => hasKey(brush, key));
    return brush.choices.find(({ key }) => key === latest) ?? brush.choices[brush.usual];
  }

  #render(): void {
    const brushes = this.#brushes;
    let brush = brushes.find((each) => hasKey(each, this.#hand?.key));
    if (!brush) {
      brush = brushes.find(({ name }) => name === "wall") ?? brushes.at(0);
      this.#hand = brush && { key: this.#choiceOf(brush).key };
    }
    const hand = this.#hand;
    if (hand) {
      this.#used.delete(hand.key);
      this.#used.add(hand.key);
    }
    refill(
      this.#list,
      brushes.map((each) => this.#brushButton(each)),
    );
    refill(this.#choices, brush ? this.#choiceButtons(brush) : []);
    this.onGrip(brush && hand && { hand, brush, picture: pictureOf(brush, this.#choiceOf(brush)) });
  }

  #brushButton(brush: Brush): HTMLElement {
    const choice = this.#choiceOf(brush);
    const picture = svg({ markup: pictureOf(brush, choice), bounds: SWATCH_BOUNDS }, 0);
    const name = element("span", {}, brush.name);
    // No symbol has a line end, and every other key has one.
    const symbol = brush.kind === "gate" ? choice.label : choice.key;
    const code = symbol.includes("\n") ? [] : [symbolAsCode(symbol), " "];
    const label = this.#radioButton("brush", choice, [picture, ...code, name]);
    label.title = brush.name;
    return label;
  }

  #choiceButtons(brush: Brush): HTMLElement[] {
    if (brush.choices.length === 1) return [];
    return brush.choices.map((choice) => {
      if (choice.label) return this.#radioButton("choice", choice, [choice.label]);
      const picture = svg({ markup: pictureOf(brush, choice), bounds: SWATCH_BOUNDS }, 0);
      return this.#radioButton("choice", choice, [picture, symbolAsCode(choice.key)]);
    });
  }

  #radioButton(name: string, { key }: BrushChoice, content: (Node | string)[]): HTMLElement {
    const input = element("input", {
      type: "radio",
      name,
      checked: key === this.#hand?.key,
      onchange: () => this.#take(key),
    });
    return element("label", {}, input, ...content);
  }
}
