// A plain static host on loopback, which knows nothing of the site.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";

const SUB_PATH = "/some/sub-path/";

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
};

export interface Host {
  /** The site's root, ending in a slash. */
  url: string;
  /** Counts the bodies of all responses so far. */
  sentBytes(): number;
  close(): Promise<void>;
}

/** Serves a folder under a sub-path, gzipped if asked, as public hosts do. */
export async function serve(dir: string, { gzip = false } = {}): Promise<Host> {
  let sent = 0;
  const server = createServer(async (request, response) => {
    try {
      const { pathname } = new URL(request.url ?? "/", "http://127.0.0.1");
      const name = decodeURIComponent(pathname.slice(SUB_PATH.length)).replace(/(^|\/)$/, "$1index.html");
      if (!pathname.startsWith(SUB_PATH) || name.includes("..")) throw new Error("outside the site");
      const body = await readFile(join(dir, name));
      response.setHeader("Content-Type", TYPES[extname(name)] ?? "application/octet-stream");
      if (gzip) response.setHeader("Content-Encoding", "gzip");
      const sending = gzip ? gzipSync(body) : body;
      sent += sending.length;
      response.end(sending);
    } catch {
      response.writeHead(404).end("not found");
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${SUB_PATH}`,
    sentBytes: () => sent,
    async close() {
      server.close();
      server.closeAllConnections();
      await once(server, "close");
    },
  };
}
