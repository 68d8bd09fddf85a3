// Disagreements leave wasm as numbers, since the engine builds objects from those far faster than from JSON.
import type { Cause, Disagreement } from '../generated/argree.js';

/** Called by the Rust bindings, with the fields of `Disagreements`. */
export function disagreementRows(names: string[], codes: Uint32Array): Disagreement[] {
  const rows: Disagreement[] = [];
  let at = 0;
  const name = () => names[codes[at++] ?? 0] ?? '';
  function list(): string[] {
    const ids = new Array<string>(codes[at++] ?? 0);
    for (let index = 0; index < ids.length; index++) ids[index] = name();
    return ids;
  }
  while (at < codes.length) {
    rows.push({
      document: name(),
      annotators: [name(), name()],
      cause: name() as Cause,
      units: [list(), list()],
      arguments: [list(), list()],
    });
  }
  return rows;
}
