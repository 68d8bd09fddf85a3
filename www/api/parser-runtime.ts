// Chooses between the parser's two binaries.
import * as relaxed from '../generated/parser-relaxed.js';
import * as plain from '../generated/parser.js';
import { loadBytes, once } from './assets.js';
import { argreeError } from './errors.js';

export type Runtime = typeof plain;

// (module (func (param v128) (result v128) (i32x4.relaxed_trunc_f32x4_s (local.get 0))))
// prettier-ignore
const RELAXED_PROBE = new Uint8Array([
  0, 97, 115, 109, 1, 0, 0, 0, 1, 6, 1, 96, 1, 123, 1, 123, 3, 2, 1, 0, 10, 9, 1, 7, 0, 32, 0, 253, 129, 2, 11,
]);

/** The runtime, if its kernels give right answers here. */
async function start(runtime: Runtime, binary: URL): Promise<Runtime | undefined> {
  await runtime.default({ module_or_path: await loadBytes(binary) });
  return (await runtime.cpuIsSound()) ? runtime : undefined;
}

const startPlain = once(() => start(plain, new URL('./parser.wasm', import.meta.url)));
const startRelaxed = once(() => start(relaxed, new URL('./parser-relaxed.wasm', import.meta.url)));

export async function loadRuntime(relaxedSimd = true): Promise<Runtime> {
  const tryRelaxed = relaxedSimd && WebAssembly.validate(RELAXED_PROBE);
  const runtime = (tryRelaxed ? await startRelaxed() : undefined) ?? (await startPlain());
  if (!runtime) throw argreeError('backend-unavailable', 'this engine runs WebAssembly SIMD wrongly');
  return runtime;
}
