// `argree`: reading, checking and comparing annotations.
import instantiate, * as wasm from '../generated/argree.js';
import { loadBytes, once } from './assets.js';
import { argreeError } from './errors.js';

export type * from './types.js';
export { isArgreeError } from './errors.js';

let ready = false;

/** Loads the wasm binary: the one beside this module, unless another is given. Later calls are synchronous. */
export const init = once(async (binary?: URL | BufferSource | WebAssembly.Module): Promise<void> => {
  const source = binary ?? new URL('./argree.wasm', import.meta.url);
  await instantiate({ module_or_path: source instanceof URL ? await loadBytes(source) : source });
  ready = true;
});

function requireInit(): void {
  if (!ready) throw argreeError('invalid-argument', 'await init() before any other call');
}

/** Reads files, and the files in zips, into one corpus. */
export function read(files: wasm.InputFile[], options?: wasm.ReadOptions): wasm.Corpus {
  requireInit();
  return wasm.read(files, options ?? {});
}

/** What `read` would make of some files: their formats, who did how much, and what is left out. */
export function inspect(files: wasm.InputFile[], options?: wasm.ReadOptions): wasm.Inspection {
  requireInit();
  return wasm.inspect(files, options ?? {});
}

/** Writes a corpus in a format, and says what that could not hold. */
export function write(corpus: wasm.Corpus, options: wasm.WriteOptions): wasm.Written {
  requireInit();
  return wasm.write(corpus, options);
}

/** Runs a profile's rules on every annotation. */
export function check(corpus: wasm.Corpus, options?: wasm.CheckOptions): wasm.CheckReport {
  requireInit();
  return wasm.check(corpus, options ?? {});
}

/** Measures how far the human annotators of each document agree. */
export function agree(corpus: wasm.Corpus, options?: wasm.AgreeOptions): wasm.Agreement {
  requireInit();
  return wasm.agree(corpus, options ?? {});
}
