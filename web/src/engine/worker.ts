// A worker: it is sent the compiled engine, and then answers calls in order.
import * as engine from "../../generated/engine.js";
import type { Request, Response } from "./protocol.js";

/** Half of a surrogate pair has no UTF-8, and would be refused as JSON. */
const wellFormed = (value: unknown): unknown =>
  typeof value === "object" && value !== null && "text" in value ? { ...value, text: String(value.text).toWellFormed() } : value;

function answer(work: () => unknown): Response {
  try {
    return { kind: "result", value: work() };
  } catch (thrown) {
    if (typeof thrown === "string") return { kind: "refusal", text: thrown };
    return { kind: thrown instanceof Error && /stack|recursion/i.test(thrown.message) ? "overflow" : "trap" };
  }
}

self.onmessage = ({ data }: MessageEvent<Request>) => {
  if ("module" in data) engine.initSync({ module: data.module });
  else postMessage(answer(() => (engine[data.name] as (...args: unknown[]) => unknown)(...data.args.map(wellFormed))));
};
