// Work that is saved as it changes. What cannot be saved stays here, and is said to be unsaved.
import { messageOf } from '../../api/errors.js';
import type { SavedStudy } from '../study/saved.js';
import { type Stored, keepWork, keptWork } from './store.js';

export class Work<Value> extends EventTarget {
  /** Why the last attempt to save failed. */
  failure: string | undefined;
  /** What another tab has saved in the place of something changed here. */
  readonly conflicts = new Map<string, Stored>();
  readonly unsaved = new Set<string>();
  readonly #revisions = new Map<string, number>();
  #last = Promise.resolve();

  /** The files that it is about, which are kept with it. */
  study: SavedStudy | undefined;

  readonly scope: string;
  readonly entries: Map<string, Value>;

  constructor(scope: string, entries = new Map<string, Value>()) {
    super();
    this.scope = scope;
    this.entries = entries;
  }

  set(key: string, value: Value): void {
    this.entries.set(key, value);
    this.unsaved.add(key);
    this.#save();
  }

  /** Takes in what is saved, by other tabs too. */
  refresh(): Promise<void> {
    return this.#inTurn(async () => {
      for (const stored of await keptWork(this.scope))
        if (!this.unsaved.has(stored.key) && stored.revision !== this.#revisions.get(stored.key)) this.#take(stored);
    });
  }

  resolve(keepOwn: boolean): void {
    for (const stored of this.conflicts.values()) {
      if (keepOwn) this.#revisions.set(stored.key, stored.revision);
      else this.#take(stored);
    }
    this.conflicts.clear();
    this.#save();
  }

  #take({ key, value, revision }: Stored): void {
    this.entries.set(key, value as Value);
    this.#revisions.set(key, revision);
    this.unsaved.delete(key);
  }

  #save(): void {
    this.dispatchEvent(new Event('change'));
    void this.#inTurn(async () => {
      for (const key of [...this.unsaved].filter((key) => !this.conflicts.has(key))) {
        const [value, revision] = [this.entries.get(key)!, (this.#revisions.get(key) ?? 0) + 1];
        const there = await keepWork({ scope: this.scope, key, value, revision }, this.study);
        if (there) this.conflicts.set(key, there);
        else this.#revisions.set(key, revision);
        if (!there && value === this.entries.get(key)) this.unsaved.delete(key);
      }
      this.failure = undefined;
    });
  }

  #inTurn(step: () => Promise<void>): Promise<void> {
    return (this.#last = this.#last
      .then(step)
      .catch((error: unknown) => void (this.failure = messageOf(error) || (error as Error).name))
      .then(() => void this.dispatchEvent(new Event('change'))));
  }
}
