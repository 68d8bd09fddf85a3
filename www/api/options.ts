// Checks the options that JavaScript itself acts on. Rust checks all others.
import { argreeError } from './errors.js';

const BOOLEAN = ['true or false', (value: unknown) => typeof value === 'boolean'] as const;
const KINDS: Record<string, readonly [string, (value: unknown) => boolean]> = {
  cache: BOOLEAN,
  givenUnits: BOOLEAN,
  relaxedSimd: BOOLEAN,
  texts: BOOLEAN,
  model: ['a name, a path or a URL', (value) => typeof value === 'string' || value instanceof URL],
  onProgress: ['a function', (value) => typeof value === 'function'],
  signal: ['an AbortSignal', (value) => value === null || 'throwIfAborted' in Object(value)],
  title: ['a string', (value) => typeof value === 'string'],
};

export function optionsOf<T extends object>(given: T | undefined): T {
  const options = given ?? ({} as T);
  if (typeof options !== 'object') throw argreeError('invalid-argument', 'the options must be an object');
  for (const [name, [kind, fits]] of Object.entries(KINDS)) {
    const value = options[name as keyof T];
    if (value !== undefined && !fits(value)) throw argreeError('invalid-argument', `${name} must be ${kind}`);
  }
  return options;
}
