// What passes between the page and a worker. The functions and types come from `src/front/web`.
import type * as exported from "../../generated/engine.js";
import type { Found, Interim, Panic, Progress, Survey } from "../../generated/engine.js";

export type * from "../../generated/engine.js";

export type Functions = Omit<typeof exported, "default" | "initSync">;
export type Name = keyof Functions;

/** A worker is first sent the engine, and then calls. */
export type Request = { module: WebAssembly.Module } | { name: Name; args: unknown[] };

/** What a call sends while it is still at work. */
export type News = Progress | Found | Interim | Survey;

/** After `unstarted`, a `panic`, a `trap` or an `overflow`, the worker is of no more use. */
export type Response =
  | News
  | Panic
  | { kind: "result"; value: unknown }
  | { kind: "refusal" | "unstarted"; text: string }
  | { kind: "trap" | "overflow" };
