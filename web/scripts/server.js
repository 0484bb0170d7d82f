// A plain file host on this machine alone, as the site would have anywhere.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";

const TYPES = new Map([
  [".css", "text/css"],
  [".html", "text/html; charset=utf-8"],
  [".js", "text/javascript"],
  [".json", "application/json"],
  [".svg", "image/svg+xml"],
]);

/**
 * Serves `folder` under the path `base`, on `port` or else on any that is free.
 * @param {string} folder
 * @param {{port?: number, base?: string, asked?: (name: string) => void}} options
 * @returns {Promise<{url: string, close: () => void}>}
 */
export function serve(folder, { port = 0, base = "/", asked } = {}) {
  const server = createServer((request, response) => {
    // Parsing resolves every `..`, and no name on the site needs decoding.
    const { pathname } = new URL(`http://localhost${request.url ?? "/"}`);
    const name = pathname.slice(base.length) || "index.html";
    asked?.(name);
    const type = TYPES.get(path.extname(name)) ?? "application/octet-stream";
    (pathname.startsWith(base) ? readFile(path.join(folder, name)) : Promise.reject(new Error())).then(
      (body) => response.writeHead(200, { "content-type": type, "cache-control": "no-cache" }).end(body),
      () => response.writeHead(404).end("Not found"),
    );
  });
  const close = () => {
    server.close().closeAllConnections();
  };
  return new Promise((resolve, reject) => {
    server.on("error", reject).listen(port, "127.0.0.1", () => {
      const address = /** @type {import("node:net").AddressInfo} */ (server.address());
      resolve({ url: `http://127.0.0.1:${address.port}${base}`, close });
    });
  });
}
