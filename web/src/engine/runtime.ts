// What workers are made from.
import { XzReadableStream } from "xz-decompress";

export interface Runtime {
  script: string;
  module: WebAssembly.Module;
}

/** `engine` is the address of the WebAssembly, packed with xz: a file host may not compress it, and gzip leaves two fifths more. */
export async function loadRuntime(script: string, engine: string): Promise<Runtime> {
  const { ok, body } = await fetch(engine);
  if (!ok || !body) throw new Error(`${engine} is missing`);
  return { script, module: await WebAssembly.compile(await new Response(new XzReadableStream(body)).arrayBuffer()) };
}
