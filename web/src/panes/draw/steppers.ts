// Fields with buttons for less and more: the board's size, and the numbers of a level.
import type { Canvas, NumberField } from "../../engine/protocol.js";
import { element } from "../../page/dom.js";

/** The engine takes numbers of 32 bits. */
const LARGEST = 2 ** 31 - 1;
const AXES = ["Floors", "Rows", "Columns"];

/** A field that is empty counts as 0. */
function wholeNumberIn(field: HTMLInputElement): number {
  const number = Math.trunc(field.valueAsNumber) || 0;
  return Math.min(Math.max(number, -LARGEST), LARGEST);
}

function button(text: string, ariaLabel: string, onclick: () => void): HTMLElement {
  return element("button", { type: "button", ariaLabel, title: ariaLabel, onclick }, text);
}

/** A field between its two buttons. `less` is the word for a step down. */
function stepper(field: HTMLInputElement, less: string, onChange: () => void): HTMLElement {
  const name = field.ariaLabel?.toLowerCase();
  const step = (by: number) => (): void => {
    field.stepUp(by);
    onChange();
  };
  field.onchange = onChange;
  const down = button("−", `${less} ${name}`, step(-1));
  return element(
    "span",
    { className: "stepper" },
    down,
    field,
    button("+", `More ${name}`, step(1)),
  );
}

export class Steppers {
  /** Says which fields there are. They are kept while it is the same, and so is the focus. */
  #shape = "";
  #sizes: HTMLInputElement[] = [];
  #numbers: HTMLInputElement[] = [];

  constructor(
    private root: HTMLElement,
    private onResize: (size: number[]) => void,
    private onNumber: (name: string, values: number[]) => void,
  ) {}

  /** Unless the canvas `isLatest`, the fields keep what the user has put in them since. */
  show({ size, hasFloors, cells, numbers }: Canvas, isLatest: boolean): void {
    const hasBoard = cells.length > 0;
    const lengths = numbers.map(({ name, values }) => [name, values.length]);
    const shape = JSON.stringify([hasFloors, hasBoard, lengths]);
    if (shape !== this.#shape) {
      this.#shape = shape;
      this.#numbers = [];
      const axes = this.#sizeRows().slice(hasFloors ? 0 : 1);
      const rows = numbers.map((number) => this.#numberRow(number));
      this.root.replaceChildren(...(hasBoard ? axes : []), ...rows);
    } else if (!isLatest) {
      return;
    }
    const values = [...size, ...numbers.flatMap((number) => number.values)];
    for (const [index, field] of [...this.#sizes, ...this.#numbers].entries()) {
      field.valueAsNumber = values[index];
    }
  }

  #sizeRows(): HTMLElement[] {
    const resize = (): void =>
      this.onResize(this.#sizes.map((field) => Math.max(wholeNumberIn(field), 0)));
    this.#sizes = AXES.map((ariaLabel) =>
      element("input", { type: "number", min: "1", ariaLabel }),
    );
    return this.#sizes.map((field, axis) =>
      element("span", { className: "size" }, AXES[axis], stepper(field, "Fewer", resize)),
    );
  }

  #numberRow({ name, values, isList }: NumberField): HTMLElement {
    const fields = values.map((_, index) =>
      element("input", { type: "number", ariaLabel: isList ? `${name} ${index + 1}` : name }),
    );
    this.#numbers.push(...fields);
    const read = (): number[] => fields.map(wholeNumberIn);
    const steppers = fields.map((field) =>
      stepper(field, "Less", () => this.onNumber(name, read())),
    );
    const row = element("span", { className: "size" }, name, ...steppers);
    if (isList) {
      row.append(
        button("Add", `Add to ${name}`, () =>
          this.onNumber(name, [...read(), ...read().slice(-1)]),
        ),
        button("Drop", `Drop the last of ${name}`, () => this.onNumber(name, read().slice(0, -1))),
      );
    }
    return row;
  }
}
