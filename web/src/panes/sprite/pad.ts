// The square on which pixels are painted, with a pointer or with the arrows and Space.

const STEPS: Record<string, Spot | undefined> = {
  ArrowLeft: { row: 0, column: -1 },
  ArrowRight: { row: 0, column: 1 },
  ArrowUp: { row: -1, column: 0 },
  ArrowDown: { row: 1, column: 0 },
};

interface Spot {
  row: number;
  column: number;
}

/** What the pad tells of a stroke. Pixels are numbered in reading order. */
export interface Painter {
  touch(pixel: number): void;
  lift(): void;
}

export class Pad {
  #size = 1;
  #cursor: Spot = { row: 0, column: 0 };
  /** The pointer that is painting. */
  #pointer: number | undefined;

  constructor(
    private square: HTMLElement,
    private painter: Painter,
  ) {
    square.onpointerdown = (event) => {
      if (event.button !== 0 || this.#pointer !== undefined) return;
      this.#pointer = event.pointerId;
      square.setPointerCapture(event.pointerId);
      this.#goTo(this.#spotOf(event));
      this.#touch();
    };
    square.onpointermove = (event) => {
      if (event.pointerId === this.#pointer) this.#drawTo(this.#spotOf(event));
    };
    square.onlostpointercapture = ({ pointerId }) => {
      if (pointerId !== this.#pointer) return;
      this.#pointer = undefined;
      painter.lift();
    };
    square.onkeydown = (event) => this.#onKey(event);
  }

  resize(size: number): void {
    this.#size = size;
    this.square.style.setProperty("--size", String(size));
    this.#goTo(this.#cursor);
  }

  #spotOf({ clientX, clientY }: PointerEvent): Spot {
    const { left, top, width } = this.square.getBoundingClientRect();
    const line = (distance: number): number => Math.floor((distance / width) * this.#size);
    return this.#within({ row: line(clientY - top), column: line(clientX - left) });
  }

  #within({ row, column }: Spot): Spot {
    const nearest = (line: number): number => Math.min(Math.max(line, 0), this.#size - 1);
    return { row: nearest(row), column: nearest(column) };
  }

  #goTo(spot: Spot): void {
    this.#cursor = this.#within(spot);
    this.square.style.setProperty("--row", String(this.#cursor.row));
    this.square.style.setProperty("--column", String(this.#cursor.column));
  }

  #touch(): void {
    this.painter.touch(this.#cursor.row * this.#size + this.#cursor.column);
  }

  /** A quick pointer passes over pixels between two events. */
  #drawTo(end: Spot): void {
    const start = this.#cursor;
    const down = end.row - start.row;
    const across = end.column - start.column;
    const steps = Math.max(Math.abs(down), Math.abs(across));
    for (let step = 1; step <= steps; step++) {
      const row = start.row + Math.round((down * step) / steps);
      const column = start.column + Math.round((across * step) / steps);
      this.#goTo({ row, column });
      this.#touch();
    }
  }

  #onKey(event: KeyboardEvent): void {
    const step = STEPS[event.key];
    if (step) {
      this.#goTo({ row: this.#cursor.row + step.row, column: this.#cursor.column + step.column });
    } else if (event.key === " " || event.key === "Enter") {
      this.#touch();
      this.painter.lift();
    } else {
      return;
    }
    event.preventDefault();
  }
}
