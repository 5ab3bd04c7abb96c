// usage: node serve.js FOLDER [PORT]
// Serves plain files on loopback, with no headers but their type, as any static host would.
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { fileURLToPath } from "node:url";

/** @type {Partial<Record<string, string>>} */
const types = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".json": "application/json",
  ".wasm": "application/wasm",
};

/** @param {string} folder @param {number} port 0 for any @returns {Promise<{ server: http.Server, origin: string }>} */
export function serve(folder, port) {
  const server = http.createServer((request, response) => {
    // The URL has no ".." left, and is not decoded, so it cannot leave the folder.
    const { pathname } = new URL(`http://localhost${request.url ?? "/"}`);
    const file = path.join(folder, pathname.endsWith("/") ? `${pathname}index.html` : pathname);
    fs.readFile(file, (error, bytes) => {
      if (error?.code === "EISDIR") response.writeHead(301, { Location: `${path.basename(file)}/` }).end();
      else if (error) response.writeHead(404).end();
      else
        response.writeHead(200, { "Content-Type": types[path.extname(file)] ?? "application/octet-stream" }).end(bytes);
    });
  });
  return new Promise((resolve, reject) => {
    server.on("error", reject).listen(port, "127.0.0.1", () => {
      const { port: given } = /** @type {import("node:net").AddressInfo} */ (server.address());
      resolve({ server, origin: `http://127.0.0.1:${given}` });
    });
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [folder = ".", port = "8000"] = process.argv.slice(2);
  const { origin } = await serve(folder, Number(port)).catch((/** @type {NodeJS.ErrnoException} */ error) => {
    if (error.code !== "EADDRINUSE") throw error;
    return serve(folder, 0);
  });
  console.log(`The creator is at ${origin}/ and the three.js example at ${origin}/example/. Ctrl+C stops.`);
}
