// The task's wasm, which is inside the script.
import { once } from '../../api/assets.js';
import { rulesOf } from '../../api/rules.js';
import instantiate, * as wasm from '../../generated/task.js';
import packed from '../../generated/task.wasm.gz';

const rules = rulesOf(wasm, instantiate, () => packed);

export const { Validator } = rules;
export const { grade, layout } = wasm;

export const start = once(async () => {
  const unpacking = new Blob([packed]).stream().pipeThrough(new DecompressionStream('gzip'));
  await rules.init(await new Response(unpacking).arrayBuffer());
});
