// A static server on loopback, for pages under test.
import { createReadStream, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join, normalize } from 'node:path';

const TYPES = {
  '.html': 'text/html',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.wasm': 'application/wasm',
};

/** An `answer` that isolates the page, which threads and a fine clock need. */
export function isolate(_, response) {
  response.setHeader('cross-origin-opener-policy', 'same-origin');
  response.setHeader('cross-origin-embedder-policy', 'require-corp');
}

/** Serves `folder`, with a blank page at its root. `answer` may take a request first, and then gives true. */
export async function serve(folder, answer = () => false) {
  const server = createServer((request, response) => {
    if (answer(request, response)) return;
    const path = normalize(decodeURIComponent(new URL(request.url, 'http://localhost').pathname));
    const file = join(folder, path);
    if (path.length === 1) return response.writeHead(200, { 'content-type': 'text/html' }).end('<!doctype html>');
    if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return response.writeHead(404).end();
    createReadStream(file).pipe(
      response.writeHead(200, { 'content-type': TYPES[extname(file)] ?? 'application/octet-stream' }),
    );
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  server.unref();
  return `http://127.0.0.1:${server.address().port}`;
}
