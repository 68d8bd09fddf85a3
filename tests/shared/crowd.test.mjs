import assert from 'node:assert/strict';
import { test } from 'node:test';
import { check, crowd, init, read } from '../../pkg/index.js';
import { assertNear, filesUnder, random } from '../support/inputs.mjs';
import { shared, unpacked } from '../support/shared.mjs';
import { crowdOn, judgeCrowd } from '../support/simulation.mjs';

await init();

/** One of Snow's files without its gold column, and that column by item. */
function withheld(name) {
  const [{ bytes }] = filesUnder(shared('corpora/crowd-snow2008'), new RegExp(`^${name}`));
  const rows = String(bytes)
    .trim()
    .split('\n')
    .map((line) => line.trim().split('\t'));
  const corpus = read([
    { name: 'answers.tsv', bytes: Buffer.from(rows.map((row) => row.slice(0, 4).join('\t')).join('\n')) },
  ]);
  return { corpus, rows, gold: new Map(rows.map((row) => [row[2], Number(row[4])])) };
}

test("on Snow's rte and wsd, the default does as well as the peers' best", (t) => {
  const accuracies = (name) => {
    const { corpus, gold } = withheld(name);
    const accuracy = (method) =>
      crowd(corpus, { method }).labels.filter(({ item, label }) => label === gold.get(item)).length / (gold.size - 1);
    return Object.fromEntries(
      [undefined, 'majority', 'dawid-skene', 'mace'].map((method) => [method ?? 'default', accuracy(method)]),
    );
  };
  const [rte, wsd] = ['rte', 'wsd'].map(accuracies);
  t.diagnostic(JSON.stringify({ rte, wsd }));
  assert.ok(rte.default >= 0.92 && wsd.default >= wsd.majority);
  // crowd-kit's figures.
  assertNear(rte['dawid-skene'], 0.9275, 0.005);
  assertNear(rte.mace, 0.925, 0.005);
});

test("Snow's scores of emotion and similarity are averaged", () => {
  for (const name of ['anger', 'disgust', 'fear', 'joy', 'sadness', 'wordsim']) {
    const { corpus, rows } = withheld(name);
    const { method, labels } = crowd(corpus);
    assert.equal(method, 'mean', name);
    for (const { item, label } of labels) {
      const own = rows.filter((row) => row[2] === item).map((row) => Number(row[3]));
      assertNear(label, own.reduce((a, b) => a + b) / own.length);
    }
  }
});

const CORPORA = [
  ['microtexts', shared('corpora/microtexts/en'), 'microtext'],
  ['microtexts, part 2', shared('corpora/microtexts-part2/corpus'), 'microtext'],
  ['CDCP', unpacked('corpora/cdcp/cdcp.tar.xz'), 'basic'],
  ...(process.env.ARGREE_ESSAYS ? [['essays', process.env.ARGREE_ESSAYS, 'essay']] : []),
];

for (const [name, path, profile] of CORPORA) {
  test(`in simulated crowds on the ${name}, the consensus is valid and best, and the careless are flagged`, (t) => {
    const graphs = read(filesUnder(path, /\.(xml|txt|json|ann)$/)).documents.filter(
      ({ annotations }) => annotations?.[0]?.arguments.length > 1,
    );
    const studies = Array.from({ length: 30 }, (_, seed) => {
      const rng = random(seed);
      const truths = rng.shuffled(graphs).slice(0, 20);
      const documents = truths.map((truth) => crowdOn(rng, truth));
      const result = crowd({ documents }, { profile });
      assert.deepEqual(
        check(result.consensus, { profile }).diagnostics.filter(({ severity }) => severity === 'error'),
        [],
      );
      return judgeCrowd(result, documents, truths);
    });
    const mean = (of) => studies.flatMap(of).reduce((a, b) => a + b) / studies.flatMap(of).length;
    const [consensus, vote, best] = ['consensus', 'vote', 'best'].map((part) => mean((own) => own[part]));
    const [careless, careful] = [mean((own) => own.flagged.slice(0, 3)), mean((own) => own.flagged.slice(3))];
    t.diagnostic(
      Object.entries({ consensus, vote, best, careless, careful })
        .map(([what, value]) => `${what} ${value.toFixed(3)}`)
        .join(', '),
    );
    assert.ok(consensus > vote && consensus > best && careless >= 0.9 && careful < 0.05);
  });
}
