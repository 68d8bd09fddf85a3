// Live work changes little from one check to the next, so wasm keeps the last annotation and is sent only the edit.

type Fields = Record<string, unknown>;

const isPlain = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;

/** Stands for what cannot be compared, and so is always sent. */
const UNKNOWN = Symbol();
/** Deeper values may hold themselves. */
const DEPTH = 4;

/** A copy, as hosts change their objects in place. */
function snapshot(value: unknown, depth: number): unknown {
  if (value === null || (typeof value !== 'object' && typeof value !== 'function')) return value;
  if (depth === DEPTH) return UNKNOWN;
  if (Array.isArray(value)) return value.map((item) => snapshot(item, depth + 1));
  if (!isPlain(value)) return UNKNOWN;
  const copy = { ...value };
  for (const key in copy) copy[key] = snapshot(copy[key], depth + 1);
  return copy;
}

function matches(value: unknown, copy: unknown): boolean {
  if (typeof copy !== 'object' || copy === null) return value === copy;
  if (Array.isArray(copy)) {
    return Array.isArray(value) && value.length === copy.length && copy.every((item, at) => matches(value[at], item));
  }
  if (!isPlain(value)) return false;
  for (const key in value) if (!matches(value[key], (copy as Fields)[key])) return false;
  for (const key in copy) if (!(key in value)) return false;
  return true;
}

/** A list as wasm last saw it. */
export class Mirror {
  #copies: unknown[] = [];

  /** What lies between the list's unchanged head and tail, with their lengths. */
  edit<T>(list: T[]): [edited: T[], head: number, tail: number] {
    if (!Array.isArray(list)) {
      this.#copies = [];
      return [list, 0, 0];
    }
    const copies = this.#copies;
    const most = Math.min(list.length, copies.length);
    let [head, tail] = [0, 0];
    while (head < most && matches(list[head], copies[head])) head++;
    while (head + tail < most && matches(list[list.length - 1 - tail], copies[copies.length - 1 - tail])) tail++;
    const edited = list.slice(head, list.length - tail);
    this.#copies = copies.slice(0, head).concat(
      edited.map((item) => snapshot(item, 0)),
      copies.slice(copies.length - tail),
    );
    return [edited, head, tail];
  }
}
