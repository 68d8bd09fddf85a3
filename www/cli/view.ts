// Serves the site, its models and any given annotations, on loopback.
import { createReadStream, readdirSync, statSync } from 'node:fs';
import type { RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { argreeError, messageOf } from '../api/errors.js';
import { check, write } from '../api/index.js';
import { type Command, READING, type Values } from './command.js';
import { profileOf, readPaths, titleOf } from './inputs.js';
import { printLines } from './print.js';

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

/** What the site opens, by its name there, and the query that makes it do so. */
async function given(paths: string[], values: Values): Promise<[Map<string, Uint8Array | string>, string]> {
  if (paths.length === 0) return [new Map(), ''];
  const { files } = write(await readPaths(paths, values), { format: 'argree' });
  const data = new Map<string, Uint8Array | string>([['/corpus.json', files[0]!.bytes]]);
  const query = new URLSearchParams({ data: 'corpus.json', title: titleOf(paths) });
  const profile = profileOf(values);
  check({}, { profile });
  if (typeof profile === 'object') data.set('/profile.json', JSON.stringify(profile));
  if (profile !== undefined) query.set('profile', typeof profile === 'object' ? 'profile.json' : profile);
  return [data, `?${query}`];
}

function listener(data: Map<string, Uint8Array | string>, query: string): RequestListener {
  const files = new Map([...routes('/', './site'), ...routes('/models/', '../models')]);
  return (request, response) => {
    // Another site could reach this server under a name of its own, and so read the annotations.
    if (data.size > 0 && !/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(request.headers.host ?? ''))
      return void response.writeHead(403).end('Forbidden');
    if (request.url === '/' && query) return void response.writeHead(302, { location: `/${query}` }).end();
    const path = request.url?.split('?')[0] ?? '';
    if (data.has(path))
      return void response
        .writeHead(200, { 'content-type': TYPES['.json'], 'cache-control': 'no-store' })
        .end(data.get(path));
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
  summary: 'Serve the viewer on this computer, with any given annotations open.',
  usage: '[PATH...]',
  options: ['port', ...READING.filter((option) => option !== 'json')],
  async run(paths, values) {
    const server = (await import('node:http')).createServer(listener(...(await given(paths, values))));
    const listen = (port: number) =>
      new Promise<void>((resolve, reject) => server.once('error', reject).listen(port, '127.0.0.1', resolve));
    const port = values.port ?? process.env.PORT;
    await (port === undefined ? listen(8080).catch(() => listen(0)) : listen(Number(port))).catch((error: unknown) => {
      throw argreeError('invalid-argument', `that port cannot be used: ${messageOf(error)}`);
    });
    printLines([`argree is at http://127.0.0.1:${(server.address() as AddressInfo).port}/`]);
  },
};
