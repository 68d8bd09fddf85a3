// A study's adjudication, saved as it changes. What cannot be saved stays here, and is said to be unsaved.
import { messageOf } from '../../api/errors.js';
import type { Decisions, Entries, Key, SavedStudy } from './saved.js';
import { type Stored, keepWork, keptWork } from './store.js';

export class Work extends EventTarget {
  /** Why the last attempt to save failed. */
  failure: string | undefined;
  /** What another tab has saved in the place of something changed here. */
  readonly conflicts = new Map<Key, Stored>();
  readonly unsaved = new Set<Key>();
  readonly #revisions = new Map<Key, number>();
  #last = Promise.resolve();

  constructor(
    public study: SavedStudy,
    readonly decisions: Decisions,
  ) {
    super();
  }

  set<Kind extends keyof Entries>(kind: Kind, id: string, value: Entries[Kind]): void {
    this.decisions.set(`${kind} ${id}`, value);
    this.unsaved.add(`${kind} ${id}`);
    this.#save();
  }

  /** Takes in what is saved, by other tabs too. */
  refresh(): Promise<void> {
    return this.#inTurn(async () => {
      for (const stored of await keptWork(this.study.checksum))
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
    this.decisions.set(key, value);
    this.#revisions.set(key, revision);
    this.unsaved.delete(key);
  }

  #save(): void {
    this.dispatchEvent(new Event('change'));
    void this.#inTurn(async () => {
      for (const key of [...this.unsaved].filter((key) => !this.conflicts.has(key))) {
        const [value, revision] = [this.decisions.get(key)!, (this.#revisions.get(key) ?? 0) + 1];
        const there = await keepWork(this.study, { checksum: this.study.checksum, key, value, revision });
        if (there) this.conflicts.set(key, there);
        else this.#revisions.set(key, revision);
        if (!there && value === this.decisions.get(key)) this.unsaved.delete(key);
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
