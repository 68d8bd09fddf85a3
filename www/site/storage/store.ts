// Studies and work, in the browser's database.
import { type DBSchema, openDB } from 'idb';
import { once } from '../../api/assets.js';
import type { SavedStudy } from '../study/saved.js';

export interface Stored {
  /** A study's checksum, or `review`. */
  scope: string;
  key: string;
  value: unknown;
  /** How often it has been written. */
  revision: number;
}

interface Schema extends DBSchema {
  studies: { key: string; value: SavedStudy };
  work: { key: [string, string]; value: Stored };
}

/** Of the studies without adjudication, only the latest are kept. */
const MOST_IDLE = 3;

const database = once(() =>
  openDB<Schema>('argree', 1, {
    upgrade(created) {
      created.createObjectStore('studies', { keyPath: 'checksum' });
      created.createObjectStore('work', { keyPath: ['scope', 'key'] });
    },
  }),
);

const workOf = (scope: string) => IDBKeyRange.bound([scope], [scope, []]);

/** The latest first, each with the number of its documents and items that have been worked on. */
export async function keptStudies(): Promise<(SavedStudy & { work: number })[]> {
  const opened = await database();
  const studies = (await opened.getAll('studies')).sort((a, b) => b.opened - a.opened);
  return Promise.all(
    studies.map(async (study) => ({ ...study, work: await opened.count('work', workOf(study.checksum)) })),
  );
}

export async function keepStudy(study: SavedStudy): Promise<void> {
  const opened = await database();
  await opened.put('studies', study);
  for (const { checksum } of (await keptStudies()).filter(({ work }) => work === 0).slice(MOST_IDLE))
    await opened.delete('studies', checksum);
}

export async function forgetStudy(checksum: string): Promise<void> {
  const opened = await database();
  await opened.delete('work', workOf(checksum));
  await opened.delete('studies', checksum);
}

export async function keptWork(scope: string): Promise<Stored[]> {
  return (await database()).getAll('work', workOf(scope));
}

/** Writes nothing, and gives what is there, if another tab has written since the revision before this one. */
export async function keepWork(stored: Stored, study?: SavedStudy): Promise<Stored | undefined> {
  const transaction = (await database()).transaction(['studies', 'work'], 'readwrite', { durability: 'strict' });
  const [studies, work] = [transaction.objectStore('studies'), transaction.objectStore('work')];
  async function attempt(): Promise<Stored | undefined> {
    const there = await work.get([stored.scope, stored.key]);
    if (there && there.revision >= stored.revision) return there;
    if (study && (await studies.count(study.checksum)) === 0) await studies.put(study);
    return void (await work.put(stored));
  }
  return (await Promise.all([attempt(), transaction.done]))[0];
}
