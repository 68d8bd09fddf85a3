// `node examples.mjs PAPERS SCISUMM FILE`: writes the examples that the Rust code makes of the corpora, as JSON Lines.
import { appendFileSync, writeFileSync } from 'node:fs';
import { examples, init } from '../../pkg/review.js';
import { collectionOf, markdownPapers, titleKey, topics } from './corpora.mjs';

const [papersFolder, topicsFolder, out] = process.argv.slice(2);
const add = (task, group, split, rows) => appendFileSync(out, `${JSON.stringify({ task, group, split, rows })}\n`);
const [left, lists, counts] = [{}, [], new Map()];

await init();
writeFileSync(out, '');
for (const { split, paper, part, mentions } of markdownPapers(papersFolder, ['training', 'development'], left)) {
  add('part', paper.id, split, part);
  lists.push({ split, mentions, paper: { id: paper.id, references: paper.references } });
  if (split === 'training')
    for (const key of new Set(paper.references.map(titleKey))) counts.set(key, (counts.get(key) ?? 0) + 1);
}
// The corpus has no citation counts. In a third of the lists, those within the corpus stand in for them.
for (const [at, { split, paper, mentions }] of lists.entries()) {
  const countOf = at % 3 === 0 ? (key) => (counts.get(key) ?? 0) - Number(split === 'training') : undefined;
  for (const list of mentions.filter(({ length }) => length >= 8))
    add('order', paper.id, split, examples.ofOrder(collectionOf(paper, list, countOf)));
}
for (const { id, paper, annotations, summaries } of topics(topicsFolder, 'Training', left)) {
  const { cited, salience } = examples.ofTopic(
    paper,
    annotations.map(({ citance }) => citance),
    summaries[0] ?? '',
  );
  for (const [at, rows] of cited.entries())
    add(
      'cited',
      id,
      'training',
      rows.map((row) => ({ ...row, target: Number(annotations[at].cited.includes(row.index)) })),
    );
  if (summaries.length > 0) for (const rows of salience) add('salience', id, 'training', rows);
}
console.error('Faults in the corpora:', left);
