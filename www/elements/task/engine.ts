// The task's wasm, which is inside the script.
import { once } from '../../api/assets.js';
import { rulesOf } from '../../api/rules.js';
import instantiate, * as wasm from '../../generated/task.js';
import base64 from '../../generated/task.wasm.gz';

const letters = atob(base64);
const packed = new Uint8Array(letters.length);
for (let at = 0; at < letters.length; at++) packed[at] = letters.charCodeAt(at);

const rules = rulesOf(wasm, instantiate, () => packed);

export const { Validator } = rules;
export const { grade, layout } = wasm;

export const start = once(async () => {
  const unpacking = new Response(packed).body?.pipeThrough(new DecompressionStream('gzip'));
  await rules.init(await new Response(unpacking).arrayBuffer());
});
