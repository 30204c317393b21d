// A sprite while it is drawn: a square of pixels, each a CSS colour or clear.
import type { Portrait } from "../../engine/protocol.js";

export const CLEAR = "";
/** A pixel is written as one digit. */
export const MOST_COLOURS = 10;
/** Enough for a figure, and few enough to be drawn in a minute with a finger. */
const SIZE_OF_NEW = 8;

export class Pixmap {
  /** `pixels` are in reading order. */
  constructor(
    readonly size: number,
    readonly pixels: string[],
  ) {}

  /** Whatever a sprite with errors has in place of a pixel counts as clear. */
  static of({ colours, rows }: Portrait): Pixmap {
    const size = rows.length || SIZE_OF_NEW;
    return Pixmap.#drawn(size, (row, column) => colours[parseInt(rows[row]?.[column])] ?? CLEAR);
  }

  static #drawn(size: number, colourAt: (row: number, column: number) => string): Pixmap {
    const pixels = [];
    for (let row = 0; row < size; row++) {
      for (let column = 0; column < size; column++) pixels.push(colourAt(row, column));
    }
    return new Pixmap(size, pixels);
  }

  get colours(): Set<string> {
    return new Set(this.pixels.filter((colour) => colour !== CLEAR));
  }

  /** The same picture, with more or fewer pixels. */
  scaled(size: number): Pixmap {
    const old = (line: number): number => Math.floor(((line + 0.5) * this.size) / size);
    return Pixmap.#drawn(size, (row, column) => this.pixels[old(row) * this.size + old(column)]);
  }

  /** Paints a pixel, and all of its colour that are joined to it. */
  fill(start: number, colour: string): void {
    const { size, pixels } = this;
    const old = pixels[start];
    const reached = new Set([start]);
    for (const pixel of reached) {
      pixels[pixel] = colour;
      const neighbours = [pixel - size, pixel + size];
      if (pixel % size > 0) neighbours.push(pixel - 1);
      if (pixel % size < size - 1) neighbours.push(pixel + 1);
      for (const next of neighbours) {
        if (pixels[next] === old) reached.add(next);
      }
    }
  }

  /** Its rows, in which each pixel is the place of its colour among these, or a dot. */
  rowsIn(colours: string[]): string[] {
    const digits = this.pixels.map((colour) => (colour === CLEAR ? "." : colours.indexOf(colour)));
    const rows = [];
    for (let start = 0; start < digits.length; start += this.size) {
      rows.push(digits.slice(start, start + this.size).join(""));
    }
    return rows;
  }

  drawOn(canvas: HTMLCanvasElement): void {
    canvas.width = this.size;
    canvas.height = this.size;
    const context = canvas.getContext("2d");
    for (const [pixel, colour] of this.pixels.entries()) {
      if (!context || colour === CLEAR) continue;
      context.fillStyle = colour;
      context.fillRect(pixel % this.size, Math.floor(pixel / this.size), 1, 1);
    }
  }
}
