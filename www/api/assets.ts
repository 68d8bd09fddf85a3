// Loading the package's own files, in Node or a browser. Node's modules are looked up, not imported, so that a bundler
// never meets them.
import { argreeError, messageOf } from './errors.js';

export const node = typeof process === 'object' && 'getBuiltinModule' in process ? process : undefined;

/** A URL as its user would write it. */
export function displayName(url: URL): string {
  return node && url.protocol === 'file:' ? node.getBuiltinModule('node:url').fileURLToPath(url) : url.href;
}

/** A folder's URL, from a URL, a path in Node, or a reference relative to the page. */
export function folderUrl(location: string | URL): URL {
  const isPath = typeof location === 'string' && !/^[a-z]{2,}:/i.test(location);
  const base = typeof document === 'object' ? document.baseURI : (globalThis as { location?: Location }).location?.href;
  const reference = node && isPath ? node.getBuiltinModule('node:url').pathToFileURL(location) : location;
  if (!URL.canParse(reference, base)) throw argreeError('invalid-argument', `${String(location)} is not a URL`);
  const url = new URL(reference, base);
  url.pathname = url.pathname.replace(/\/(manifest\.json)?$/, '') + '/';
  return url;
}

export function missing(url: URL, cause: unknown): Error {
  return argreeError('missing-file', `it could not be loaded (${messageOf(cause)})`, displayName(url));
}

export async function loadBytes(url: URL): Promise<Uint8Array<ArrayBuffer>> {
  try {
    if (node && url.protocol === 'file:') return await node.getBuiltinModule('node:fs/promises').readFile(url);
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (error) {
    throw missing(url, error);
  }
}

/** Shares one run of `start` among all callers, but tries again after a failure. */
export function once<A extends unknown[], T>(start: (...args: A) => Promise<T>): (...args: A) => Promise<T> {
  let started: Promise<T> | undefined;
  return (...args) =>
    (started ??= start(...args).catch((error: unknown) => {
      started = undefined;
      throw error;
    }));
}
