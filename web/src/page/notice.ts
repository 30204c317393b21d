// The line at the top of the page for what the user must be told. A sentence about something that
// may pass has a topic, by which it is taken back when that has passed.
import { wasStopped } from "../engine/engine.js";
import { element, messageOf, part, withCode } from "./dom.js";

type Topic = "failure" | "format" | "name" | "room";

const sentenceOn = (topic: Topic): Element | null =>
  document.querySelector(`#notice [data-topic="${topic}"]`);

export const isSaid = (topic: Topic): boolean => sentenceOn(topic) !== null;

function add(text: string, topic?: Topic): void {
  const notice = part("#notice");
  const line = part("p", notice);
  if (text) {
    const sentence = element("span", {}, line.hasChildNodes() ? " " : "", ...withCode(text));
    if (topic) sentence.dataset.topic = topic;
    line.append(sentence);
  }
  notice.hidden = !line.hasChildNodes();
  part("button", notice).onclick = () => notify("");
}

/** Says it in place of all that the line says. */
export function notify(text: string): void {
  part("#notice p").replaceChildren();
  add(text);
}

/** Says it after whatever the line says already. */
export function notifyAlso(text: string): void {
  add(text);
}

/** Says it in place of what was said on that topic. An empty text only takes that back. */
export function notifyOf(topic: Topic, text: string): void {
  sentenceOn(topic)?.remove();
  add(text, topic);
}

/** Nobody need be told of what they stopped. The words go when the user types on. */
export function complain(error: unknown): void {
  if (!wasStopped(error)) notifyOf("failure", messageOf(error));
}
