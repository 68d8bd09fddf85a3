// A model's weights, piece by piece: from a file, the network, or the browser's cache.
import { missing, node } from './assets.js';

const CACHE = 'argree-models';

/** Frames without storage, and pages without HTTPS, have no cache. */
export async function openCache(): Promise<Cache | undefined> {
  try {
    return await caches.open(CACHE);
  } catch {
    return undefined;
  }
}

/** Drops the cached copies of a file, and tells whether there were any. */
export async function evict(url: URL): Promise<boolean> {
  return (await (await openCache())?.delete(url, { ignoreSearch: true })) ?? false;
}

async function respond(url: URL, checksum: string, signal: AbortSignal | undefined): Promise<Response> {
  const [cache, key] = [await openCache(), new URL(`?sha256=${checksum}`, url)];
  const cached = await cache?.match(key);
  if (cached) return cached;
  // The file may have changed with its manifest, so an HTTP cache must ask the server.
  const response = await fetch(url, { signal, cache: 'no-cache' });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  if (cache) {
    const copy = response.clone();
    // Full storage costs only the next visit.
    evict(url)
      .then(() => cache.put(key, copy))
      .catch(() => undefined);
  }
  return response;
}

export async function* pieces(url: URL, checksum: string, signal?: AbortSignal): AsyncGenerator<Uint8Array> {
  try {
    if (node && url.protocol === 'file:') {
      yield* node.getBuiltinModule('node:fs').createReadStream(url, { highWaterMark: 1 << 20 });
    } else {
      const reader = (await respond(url, checksum, signal)).body!.getReader();
      for (let read = await reader.read(); !read.done; read = await reader.read()) yield read.value;
    }
  } catch (error) {
    signal?.throwIfAborted();
    throw missing(url, error);
  }
}
