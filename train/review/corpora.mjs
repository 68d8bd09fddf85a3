// The review assistant's corpora, for training and for scoring.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { examples, readPapers } from '../../pkg/review.js';

/** Too few references are linked in a paper whose conversion failed. */
const FEWEST_MENTIONS = 8;

const readPaper = (path) => readPapers([{ name: path, bytes: readFileSync(path) }]);
const textOf = (path) => readFileSync(path, isUtf8(readFileSync(path)) ? 'utf8' : 'latin1');
const isUtf8 = process.getBuiltinModule('node:buffer').isUtf8;
const hashOf = (text) => createHash('sha256').update(text).digest().readUInt32BE();

/** `test` is a fifth of the papers, `development` a tenth, and `training` the rest. */
function splitOf(name) {
  return ['test', 'test', 'development'][hashOf(name.split('.')[0]) % 10] ?? 'training';
}

/** Papers in Markdown, one at a time. `left` counts those that are of no use, by the reason. */
export function* markdownPapers(folder, splits, left = {}) {
  for (const name of readdirSync(folder).filter((name) => name.endsWith('.md') && splits.includes(splitOf(name)))) {
    const {
      papers: [paper],
      problems,
    } = readPaper(join(folder, name));
    const own = paper && examples.ofPaper(paper);
    const reason =
      problems[0]?.cause ??
      (own.mentions[0].length < FEWEST_MENTIONS && 'few citations under the headings of a review');
    if (reason) left[reason] = (left[reason] ?? 0) + 1;
    else yield { split: splitOf(name), paper, ...own };
  }
}

export const titleKey = ({ title = '' }) => title.toLowerCase().replace(/\W/g, '');

/** Some references as a collection, with nothing that tells their place in the bibliography. */
export function collectionOf(paper, references, counts) {
  return references.map((at) => {
    const { title, authors, year, venue } = paper.references[at];
    const id = hashOf(`${paper.id} ${at}`).toString(36);
    return { id, title, authors, year, venue, citedBy: counts?.(titleKey({ title })) };
  });
}

/** The rows of a CSV text, as objects. */
function rowsOf(text) {
  const rows = [[]];
  for (const [, cell, end] of text.matchAll(/("(?:[^"]|"")*"|[^,\r\n]*)(,|\r?\n|$)/g)) {
    rows.at(-1).push(cell.replace(/^"(.*)"$/s, '$1').replaceAll('""', '"'));
    if (end !== ',') rows.push([]);
  }
  return rows
    .slice(1)
    .filter((row) => row.length > 1)
    .map((row) => Object.fromEntries(rows[0].map((name, at) => [name, row[at] ?? ''])));
}

const plain = (text) =>
  text
    .replace(/<[^>]*>/g, ' ')
    .replace(/\s+/g, ' ')
    .trim();

/** CL-SciSumm's topics. An annotation is a citing sentence, and the indexes of the sentences that it speaks of. */
export function* topics(folder, split, left = {}) {
  const root = join(folder, `${split}-Set-2018`);
  const within = (...path) =>
    existsSync(join(...path)) ? readdirSync(join(...path)).map((name) => join(...path, name)) : [];
  const count = (reason) => (left[reason] = (left[reason] ?? 0) + 1);
  for (const id of readdirSync(root)) {
    const path = join(root, id, 'Reference_XML', `${id}.xml`);
    const {
      papers: [paper],
      problems,
    } = readPaper(path);
    problems.forEach(({ cause, skipped }) => count(`${skipped ? 'left out' : 'kept'}: ${cause.split(/[:;]/)[0]}`));
    if (!paper) continue;
    const source = textOf(path);
    const ids = [
      ...source.slice(source.search(/<ABSTRACT|<SECTION/)).matchAll(/<S\s+sid\s*=\s*"([^"]*)"[^>]*>.*?<\/S>/gs),
    ].map(([, own]) => own);
    const annotation = (citance, offsets) => {
      const cited = (offsets.match(/\d+/g) ?? []).map((own) => ids.indexOf(own)).filter((at) => at >= 0);
      return cited.length > 0 && plain(citance)
        ? [{ citance: plain(citance), cited }]
        : (count('left out: an annotation without a sentence'), []);
    };
    const gold = (task, ending) =>
      within(folder, 'Test-Set-2018-Gold', task).filter((own) => own.includes(id) && own.endsWith(ending));
    const field = (entry, name) =>
      new RegExp(`${name}:(.*?)\\|\\s*(?:Reference|Discourse)`, 's').exec(entry)?.[1] ?? '';
    const annotations =
      split === 'Test'
        ? gold('Task1', '.csv')
            .flatMap((own) => rowsOf(textOf(own)))
            .flatMap((row) => annotation(row['Citation Text Clean'] ?? '', row['Reference Offset'] ?? ''))
        : within(root, id, 'annotation')
            .flatMap((own) => textOf(own).split('Citance Number:').slice(1))
            .flatMap((entry) => annotation(field(entry, 'Citation Text'), field(entry, 'Reference Offset')));
    const summaries =
      split === 'Test' ? gold('Task2', 'human.txt') : within(root, id, 'summary').filter((own) => /human/.test(own));
    yield {
      id,
      paper,
      annotations,
      summaries: summaries.map((own) => plain(textOf(own))),
      citing: within(root, id, 'Citance_XML'),
    };
  }
}
