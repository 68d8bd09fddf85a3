// From files to an opened study, in a new worker, so that a failure or a cancellation leaves the open one as it is.
import { argreeError, messageOf } from '../../api/errors.js';
import { language } from '../../viewer/language.js';
import type { Named } from '../dropped.js';
import { type Running, startWorker } from '../remote.js';
import { tell } from '../words.js';
import type { Pack, SavedStudy, Settings } from './saved.js';
import { keepStudy, keptStudies } from '../storage/store.js';
import type { Study } from './study.js';

/** The library's limit, applied before anything is read into memory. */
const MOST_BYTES = 256 * 2 ** 20;
/** Handing a worker more files at once would hold up the page. */
const BATCH = 200;

export interface Input {
  title: string;
  files: Named[] | Pack;
  earlier?: Named[] | Pack | undefined;
  /** By default, those that the same files were last opened with. */
  settings?: Settings;
}

export interface Opened extends Running<Study> {
  saved: SavedStudy;
  facts: ReturnType<Study['read']>;
}

/** Files that could not be opened as they are, but perhaps with other settings. */
export class Unread extends Error {
  readonly input: Input;
  readonly columns: string[];

  constructor(message: string, input: Input, columns: string[]) {
    super(message);
    this.input = input;
    this.columns = columns;
  }
}

export function titleOf(files: Named[]): string {
  const tops = [...new Set(files.map(([name]) => name.split('/')[0]))];
  return tops.slice(0, 3).join(', ') + (tops.length > 3 ? ', …' : '');
}

export async function openStudy(
  input: Input,
  signal: AbortSignal,
  report: (words: string, share?: number) => void,
): Promise<Opened> {
  signal.throwIfAborted();
  const { remote, stop } = startWorker<Study>('study.js');
  signal.addEventListener('abort', () => stop());
  async function add(round: 'files' | 'earlier', files: Named[] | Pack): Promise<Pack> {
    if (!Array.isArray(files)) return remote.add(round, files).then(() => files);
    let bytes = 0;
    for (let at = 0; at === 0 || at < files.length; at += BATCH) {
      const batch = files.slice(at, at + BATCH);
      report(tell('reading', at, files.length), at / files.length);
      bytes += batch.reduce((total, [, file]) => total + file.size, 0);
      if (bytes > MOST_BYTES) throw argreeError('limit-exceeded', 'past the limit of 256 MB of input in one call');
      await remote.add(round, batch);
    }
    return remote.pack(round);
  }
  async function read(packed: Input & Pick<SavedStudy, 'files' | 'earlier'>): Promise<Opened> {
    const { title, settings = {} } = packed;
    try {
      report(tell('understanding'));
      const facts = await remote.read(title, settings);
      const kept = packed.settings ? [] : await keptStudies().catch(() => []);
      const known = kept.find(({ checksum }) => checksum === facts.checksum);
      if (known && JSON.stringify(known.settings) !== '{}') return await read({ ...packed, settings: known.settings });
      report(tell('measuring'));
      await Promise.all([remote.setLocale(language()), remote.measure()]);
      return { remote, stop, facts, saved: { ...packed, settings, checksum: facts.checksum, opened: Date.now() } };
    } catch (error) {
      if (error instanceof Unread) throw error;
      throw new Unread(messageOf(error), packed, await remote.columns(settings).catch(() => []));
    }
  }
  try {
    const opened = await read({
      ...input,
      files: await add('files', input.files),
      earlier: input.earlier && (await add('earlier', input.earlier)),
    });
    // Storage that fails is reported when there is work to lose.
    keepStudy(opened.saved).catch(() => undefined);
    return opened;
  } catch (error) {
    stop();
    throw error;
  }
}
