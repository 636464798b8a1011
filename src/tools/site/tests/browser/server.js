// Serves the built site under a sub-path.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../../../../..", import.meta.url));
export const site = join(root, "target/site");

/** Long enough for a whole render on a busy computer. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 300_000);

const SUB_PATH = "/some/where/";
/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export async function serve() {
  /**
   * The network's troubles: a request whose path ends in a key waits for its value, and is served if that is true.
   * @type {Map<string, Promise<boolean> | boolean>}
   */
  const hitches = new Map();
  /** @type {string[]} */
  const requested = [];
  const server = createServer(async (request, response) => {
    const path = new URL(request.url ?? "", "http://localhost").pathname;
    requested.push(path);
    const hitch = [...hitches].find(([ending]) => path.endsWith(ending));
    response.setHeader("content-type", TYPES[extname(path)] ?? "application/octet-stream");
    if (hitch && !(await hitch[1])) return response.writeHead(503).end();
    const isOurs = path.startsWith(SUB_PATH) && request.method === "GET";
    const body = isOurs && (await readFile(join(site, path.slice(SUB_PATH.length))).catch(() => null));
    response.writeHead(body ? 200 : 404, { "cache-control": "no-store" });
    response.end(body || "");
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(null)));
  const base = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}${SUB_PATH}`;
  return { server, base, hitches, requested };
}
