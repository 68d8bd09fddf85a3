// What a worker makes for the user to save.
import { zipSync } from 'fflate';
import type { Written } from '../api/types.js';

export interface Download {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
  notes: string[];
}

/** Several files become one zip. */
export function oneFile({ files, notes }: Written, name: string): Download {
  const [only, second] = files;
  if (only && !second) return { name: name + (/\.[^./]+$/.exec(only.name)?.[0] ?? ''), bytes: only.bytes, notes };
  return {
    name: `${name}.zip`,
    bytes: zipSync(Object.fromEntries(files.map((file) => [file.name, file.bytes]))),
    notes,
  };
}
