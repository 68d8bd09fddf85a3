// `pkg/argree-label-studio.js`: the adapter as one classic script, whose global is `argreeLabelStudio`.
import { rulesOf } from '../api/rules.js';
import type { ValidatorOptions } from '../api/types.js';
import instantiate, * as wasm from '../generated/check.js';
import binary from '../generated/check.wasm';
import { watchLabelStudio } from './label-studio.js';

const { init, Validator } = rulesOf(wasm, instantiate, () => binary);

/** Resolves to a function that stops it. */
export async function start(options: ValidatorOptions = {}): Promise<() => void> {
  await init();
  return watchLabelStudio(Validator, options);
}
