// A worker: it is sent the compiled engine, and then answers calls in order.
import * as engine from "../../generated/engine.js";
import type { Name, Request, Response } from "./protocol.js";

/** Half of a surrogate pair has no UTF-8, and would be refused as JSON. */
function wellFormed(value: unknown): unknown {
  const hasText = typeof value === "object" && value !== null && "text" in value;
  return hasText ? { ...value, text: String(value.text).toWellFormed() } : value;
}

function start(module: WebAssembly.Module): void {
  try {
    engine.initSync({ module });
  } catch (thrown) {
    postMessage({ kind: "unstarted", text: String(thrown) } satisfies Response);
  }
}

function answer(name: Name, args: unknown[]): Response {
  const work = engine[name] as (...args: unknown[]) => unknown;
  try {
    return { kind: "result", value: work(...args.map(wellFormed)) };
  } catch (thrown) {
    if (typeof thrown === "string") return { kind: "refusal", text: thrown };
    // Browsers differ in what they throw when the stack is full, so only its words tell.
    if (thrown instanceof Error && /stack|recursion/i.test(thrown.message)) {
      return { kind: "overflow" };
    }
    // A lack of memory is a trap in the engine, and a `RangeError` in its bindings.
    if (thrown instanceof WebAssembly.RuntimeError || thrown instanceof RangeError) {
      return { kind: "trap" };
    }
    return { kind: "panic", text: String(thrown) };
  }
}

self.onmessage = ({ data }: MessageEvent<Request>) => {
  if ("module" in data) start(data.module);
  else postMessage(answer(data.name, data.args));
};
