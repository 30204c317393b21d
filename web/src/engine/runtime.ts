// What workers are made from. It is loaded once, so the page then needs nothing more from its host.
import { XzReadableStream } from "xz-decompress";
import { messageOf } from "../page/dom.js";
import { restoredModule } from "./operands.js";

export interface Runtime {
  /** The address of a worker's script, in the page's own memory. */
  script: string;
  module: WebAssembly.Module;
  /** The module as it was served, for an exported page to take along. */
  packed: Blob;
}

/** A module that only declares a function type with a vector for its result. */
const SIMD_PROBE = Uint8Array.of(0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 1, 5, 1, 0x60, 0, 1, 0x7b);

/**
 * The WebAssembly at `address` is sorted by operand and packed with xz: a file host may not
 * compress it, and gzip leaves half as much again. An error names its cause in whole sentences.
 */
export async function loadRuntime(address: string): Promise<Runtime> {
  await checkBrowser();
  const packed = await download(address);
  const module = await compile(await unpack(packed));
  const script = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
  return { script, module, packed };
}

async function checkBrowser(): Promise<void> {
  if (typeof WebAssembly !== "object") {
    throw new Error(
      "This browser has no WebAssembly. Lockdown Mode and some security settings switch it off.",
    );
  }
  if (!WebAssembly.validate(SIMD_PROBE)) {
    throw new Error("This browser, or its processor, lacks the SIMD instructions of WebAssembly.");
  }
  // Of all that the page uses, this came last to each browser.
  if (!("toWellFormed" in String.prototype)) {
    throw new Error("This browser is too old.");
  }
  // A host's security policy may forbid any module, and the unpacking needs one too.
  await compile(SIMD_PROBE);
}

async function download(address: string): Promise<Blob> {
  const lost = (): never => {
    throw new Error("The engine could not be loaded. Check the connection, and reload the page.");
  };
  const response = await fetch(address).catch(lost);
  if (!response.ok) {
    throw new Error(
      `The host does not serve the engine, ${address}: its answer is ${response.status}. If there is a new version, a reload gets it.`,
    );
  }
  return response.blob().catch(lost);
}

async function unpack(packed: Blob): Promise<BufferSource> {
  try {
    return restoredModule(await new Response(new XzReadableStream(packed.stream())).arrayBuffer());
  } catch {
    throw new Error("The engine's file is damaged, or the host has sent another in its place.");
  }
}

async function compile(bytes: BufferSource): Promise<WebAssembly.Module> {
  try {
    return await WebAssembly.compile(bytes);
  } catch (error) {
    throw new Error(`The browser refuses to compile WebAssembly: ${messageOf(error)}`);
  }
}
