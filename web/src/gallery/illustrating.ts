// The pictures of the manual's gallery. The engine draws them, so the site need not carry any.
import { Engine } from "../engine/engine.js";
import { loadRuntime } from "../engine/runtime.js";
import { fragmentToPlayExample } from "../keep/links.js";
import { element } from "../page/dom.js";
import { Thumbnails } from "../page/thumbnails.js";
import { coverOf } from "./example.js";

/** Puts a picture that plays its game in place of each blank that names an example. */
export async function illustrate(): Promise<void> {
  const runtime = await loadRuntime(`../${ENGINE_ADDRESS}`);
  const thumbnails = new Thumbnails(runtime);
  for (const example of await new Engine(runtime).run("examples")) {
    const href = `../${fragmentToPlayExample(example.name)}`;
    const title = `Play ${example.title}`;
    const link = element("a", { href, title }, coverOf(example, thumbnails));
    document.querySelector(`[data-example="${example.name}"]`)?.replaceWith(link);
  }
}
