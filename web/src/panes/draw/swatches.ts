// Remembers how things looked. While a level has errors, the engine may not be able to tell.
import type { Canvas } from "../../engine/protocol.js";

export class Swatches {
  /** By the key of a tool, which for a symbol is the symbol. */
  #known = new Map<string, string>();

  clear(): void {
    this.#known.clear();
  }

  /** Learns from the canvas of a sound level, and mends that of any other. */
  mend(canvas: Canvas): void {
    const choices = canvas.brushes.flatMap((brush) => brush.choices);
    for (const entry of [...choices, ...canvas.drawn]) {
      if (canvas.error) entry.swatch = this.#known.get(entry.key) ?? entry.swatch;
      else if (entry.swatch) this.#known.set(entry.key, entry.swatch);
    }
  }
}
