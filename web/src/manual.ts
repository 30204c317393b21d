// The script of the manual's pages. It gives each whole program a button that opens it in the
// playground. That is a link to edit, which becomes the user's own puzzle only at its first change.
import type { Project } from "./engine/protocol.js";
import { fragmentOf } from "./keep/links.js";
import { element } from "./page/dom.js";

/** The browser packs it as the engine would, so that a page of the manual need not load that. */
async function packed(project: Project): Promise<string> {
  const json = new Blob([JSON.stringify(project)]).stream();
  const zlib = new Response(json.pipeThrough(new CompressionStream("deflate")));
  const bytes = new Uint8Array(await zlib.arrayBuffer());
  const base64 = btoa(String.fromCharCode(...bytes));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function addButton(block: HTMLElement): Promise<void> {
  const name = block.dataset.file ?? "";
  const content = await packed({ name, text: `${block.textContent}\n`, files: {} });
  const href = `../${fragmentOf({ kind: "edit", content })}`;
  const title = "Opens this program in the playground, in a new tab";
  block.before(
    element("a", { className: "button open", href, target: "_blank", title }, "Open this"),
  );
}

for (const block of document.querySelectorAll<HTMLElement>("pre[data-file]")) void addButton(block);

// On a phone the pages are one row that scrolls, which must show the one that is open.
const current = document.querySelector<HTMLElement>("nav [aria-current]");
current?.parentElement?.scrollTo({ left: current.offsetLeft - innerWidth / 3 });

// Only the gallery needs the engine. If that cannot be loaded, its words and links still serve.
if (document.querySelector("[data-example]")) {
  import("./gallery/illustrating.js").then(({ illustrate }) => illustrate()).catch(() => {});
}
