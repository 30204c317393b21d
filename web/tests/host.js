// A file host on loopback, which serves `dist` from a folder with the cache headers of a real one.
import { once } from "node:events";
import { createServer } from "node:http";
import sirv from "sirv";

const FOLDER = "/dist/";
/** GitHub Pages lets a browser keep any page for ten minutes. */
const FOR_PAGES = "max-age=600";
/** The manual says that every other file can be kept for ever. */
const FOR_THE_REST = "public, max-age=31536000, immutable";

const isPage = (path) => /(\/|\.html)$/.test(path);

export class Host {
  /** The path of each request that has come this far, and was not answered from a cache. */
  requests = [];
  /** Whether it plays a host that now has a later release, with files of other names. */
  hasMovedOn = false;
  #files = sirv("dist", {
    etag: true,
    setHeaders: (response, path) =>
      response.setHeader("Cache-Control", isPage(path) ? FOR_PAGES : FOR_THE_REST),
  });
  #server = createServer((request, response) => this.#answer(request, response));

  static async start() {
    const host = new Host();
    await once(host.#server.listen(0, "127.0.0.1"), "listening");
    return host;
  }

  get url() {
    return `http://127.0.0.1:${this.#server.address().port}${FOLDER}`;
  }

  #answer(request, response) {
    const { pathname } = new URL(request.url, this.url);
    this.requests.push(pathname);
    const isGone = this.hasMovedOn && !isPage(pathname);
    if (isGone || !pathname.startsWith(FOLDER)) return response.writeHead(404).end();
    request.url = pathname.replace(FOLDER, "/");
    return this.#files(request, response);
  }

  close() {
    this.#server.close();
    this.#server.closeAllConnections();
  }
}
