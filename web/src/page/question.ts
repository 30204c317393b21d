// A dialog that asks the user to choose.
import { closingOf, element, part } from "./dom.js";

export interface Answer<Value> {
  value: Value;
  label: string;
  /** What the choice will do. */
  effect: string;
}

export interface Question<Value> {
  title: string;
  /** A paragraph each. */
  facts: string[];
  answers: Answer<Value>[];
}

/** Gives nothing if the dialog is closed without an answer. */
export async function ask<Value>(question: Question<Value>): Promise<Value | undefined> {
  const { title, facts, answers } = question;
  const dialog = part<HTMLDialogElement>("#question");
  let chosen: Value | undefined;
  const asEntry = ({ value, label, effect }: Answer<Value>): HTMLElement => {
    const choose = (): void => {
      chosen = value;
      dialog.close();
    };
    const words = [element("b", {}, label), " ", element("span", {}, effect)];
    return element("li", {}, element("button", { ariaLabel: label, onclick: choose }, ...words));
  };
  part("h2", dialog).textContent = title;
  part(".facts", dialog).replaceChildren(...facts.map((fact) => element("p", {}, fact)));
  part("ul", dialog).replaceChildren(...answers.map(asEntry));
  dialog.showModal();
  await closingOf(dialog);
  return chosen;
}
