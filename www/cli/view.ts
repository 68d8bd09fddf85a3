// Serves the site, and the models that it loads, on loopback.
import { createReadStream, readdirSync, statSync } from 'node:fs';
import type { RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { argreeError, messageOf } from '../api/errors.js';
import type { Command } from './command.js';

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.wasm': 'application/wasm',
};

/** The files under one of the package's folders, by the path of their URL. A request can name nothing else. */
function routes(prefix: string, relative: string): [string, string][] {
  const folder = fileURLToPath(new URL(relative, import.meta.url));
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  const files = names.filter((name) => statSync(join(folder, name)).isFile());
  return files.map((name) => [prefix + name.replaceAll('\\', '/'), join(folder, name)]);
}

function listener(): RequestListener {
  const files = new Map([...routes('/', './site'), ...routes('/models/', '../models')]);
  return (request, response) => {
    const path = request.url?.split('?')[0] ?? '';
    const file = files.get(path === '/' ? '/index.html' : path);
    if (file === undefined) return void response.writeHead(404).end('Not found');
    response.writeHead(200, { 'content-type': TYPES[extname(file)] ?? 'application/octet-stream' });
    createReadStream(file)
      .on('error', () => response.destroy())
      .pipe(response);
  };
}

export const viewCommand: Command = {
  name: 'view',
  summary: 'Serve the site on this computer.',
  options: ['port'],
  async run(paths, values) {
    if (paths.length > 0) throw argreeError('invalid-argument', 'view takes no paths; drop the files on the page');
    const server = (await import('node:http')).createServer(listener());
    const listen = (port: number) =>
      new Promise<void>((resolve, reject) => server.once('error', reject).listen(port, '127.0.0.1', resolve));
    const port = values.port ?? process.env.PORT;
    await (port === undefined ? listen(8080).catch(() => listen(0)) : listen(Number(port))).catch((error: unknown) => {
      throw argreeError('invalid-argument', `that port cannot be used: ${messageOf(error)}`);
    });
    console.log(`argree is at http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  },
};
