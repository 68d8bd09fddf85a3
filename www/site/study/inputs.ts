// The study that the page's address names: an example, files on this site, or one that this browser has kept.
import { displayName, loadBytes } from '../../api/assets.js';
import type { Profile } from '../../api/types.js';
import type { Named } from '../dropped.js';
import { tell } from '../words.js';
import { type Input, titleOf } from './opening.js';
import { keptStudies } from '../storage/store.js';

export const EXAMPLES = ['experts', 'crowd', 'ratings'] as const;

async function published(reference: string): Promise<Named> {
  const url = new URL(reference, location.href);
  if (url.origin !== location.origin) throw new Error(tell('foreign', displayName(url)));
  return [
    decodeURIComponent(url.pathname.split('/').slice(-reference.split('/').length).join('/')),
    new Blob([await loadBytes(url)]),
  ];
}

export async function inputAt(query: URLSearchParams): Promise<Input | undefined> {
  const [example, checksum, profile] = [
    EXAMPLES.find((name) => name === query.get('example')),
    query.get('study'),
    query.get('profile'),
  ];
  if (checksum) {
    const kept = (await keptStudies().catch(() => [])).find((study) => study.checksum.startsWith(checksum));
    if (kept) return { title: kept.title, files: kept.files, earlier: kept.earlier, settings: kept.settings };
  }
  if (example) {
    const { corpus, profile } = (await import(/* webpackChunkName: "made-up" */ '../made-up/studies.js')).STUDIES[
      example
    ];
    const file = new Blob([JSON.stringify({ format: 'argree/1', ...corpus() })]);
    return { title: tell('madeUp', tell(example)), files: [[`${example}.json`, file]], settings: { profile } };
  }
  if (query.has('data')) {
    const files = await Promise.all(query.getAll('data').map(published));
    const own = profile?.includes('.') ? (JSON.parse(await (await published(profile))[1].text()) as Profile) : profile;
    return { title: query.get('title') ?? titleOf(files), files, settings: own ? { profile: own } : undefined };
  }
  if (checksum) throw new Error(tell('notKept'));
  return undefined;
}
