// Unfinished work, kept where the page may store it. A sandboxed frame may not, and then nothing is kept.

const PREFIX = 'argree-task:';
const KEPT_MS = 7 * 24 * 3600 * 1000;

interface Stored {
  time: number;
  draft: unknown;
}

function attempt<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** Two 32-bit multiplicative hashes: a name for a draft that does not give its texts away. */
function digest(text: string): string {
  const hash = (factor: number) =>
    [...text].reduce((hash, c) => Math.imul(hash ^ (c.codePointAt(0) ?? 0), factor), 1) >>> 0;
  return [16777619, 2654435761].map((factor) => hash(factor).toString(36)).join('-');
}

export class Drafts<T> {
  readonly #key: string;

  /** A draft is found again only with the same `identity`. */
  constructor(identity: unknown) {
    this.#key = PREFIX + digest(JSON.stringify(identity));
  }

  load(): T | undefined {
    return attempt(() => {
      const read = (json: string | null) => JSON.parse(json ?? 'null') as Stored | null;
      const isStale = (key: string) =>
        key.startsWith(PREFIX) && Date.now() - (read(localStorage.getItem(key))?.time ?? 0) > KEPT_MS;
      for (const key of Object.keys(localStorage).filter(isStale)) localStorage.removeItem(key);
      return read(localStorage.getItem(this.#key) ?? sessionStorage.getItem(this.#key))?.draft as T | undefined;
    });
  }

  /** Work that was handed in stays only with its tab: there if the submit fails, and gone for the computer's next user. */
  save(draft: T, isHandedIn: boolean): void {
    attempt(() => {
      const [kept, other] = isHandedIn ? [sessionStorage, localStorage] : [localStorage, sessionStorage];
      kept.setItem(this.#key, JSON.stringify({ time: Date.now(), draft } satisfies Stored));
      other.removeItem(this.#key);
    });
  }
}
