// `argree/check`: only the rules, in a small binary.
import instantiate, * as wasm from '../generated/check.js';
import { rulesOf } from './rules.js';

export type * from './types.js';

export const { init, check, Validator } = rulesOf(wasm, instantiate, () => new URL('./check.wasm', import.meta.url));
export type Validator = InstanceType<typeof Validator>;
