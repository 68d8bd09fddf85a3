// Expected counts are those of each corpus's SOURCE.md.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { check, init, read } from '../../pkg/index.js';
import { filesUnder } from '../support/inputs.mjs';
import { annotationsOf, argumentsOf, shared, tally, unitsOf, unpacked } from '../support/shared.mjs';

await init();

const open = (path, pattern) => read(filesUnder(shared(path), pattern));
const rules = (corpus, profile) =>
  tally(
    check(corpus, { profile })
      .diagnostics.filter(({ severity }) => severity === 'error')
      .map(({ rule }) => rule),
  );

for (const [path, documents, units, edges, added] of [
  ['microtexts/en', 112, 576, { sup: 263, exa: 9, reb: 108, und: 63 }, 21],
  ['microtexts/de', 112, 576, { sup: 263, exa: 9, reb: 108, und: 63 }, 21],
  ['microtexts-part2/corpus', 171, 932, { sup: 467, exa: 23, reb: 137, und: 77 }, 57],
]) {
  test(path, () => {
    const corpus = open(`corpora/${path}`);
    const links = argumentsOf(corpus);
    assert.deepEqual([corpus.documents.length, unitsOf(corpus).length], [documents, units]);
    assert.deepEqual(tally(links.map(({ label }) => label)), edges);
    assert.equal(links.flatMap(({ premises }) => premises.slice(1)).length, added);
    assert.deepEqual(rules(corpus, 'scientific'), documents === 171 ? { 'implicit-unit': 34 } : {});
  });
}

test('the Russian microtexts, but for the one that is not well-formed', () => {
  const path = 'corpora/microtexts-ru/translated_part1_human';
  assert.throws(() => open(path), { code: 'invalid-encoding', file: 'micro_b002.xml', line: 4 });
  const { documents } = open(path, /^(?!micro_b002)/);
  assert.equal(documents.filter(({ language, text }) => language === 'ru' && /[а-я]/.test(text)).length, 111);
});

test("AIFdb's schemes corpus, with its real faults", () => {
  const corpus = open('corpora/aifdb-schemes/nodesets');
  const found = check(corpus, { profile: 'scientific' }).diagnostics;
  const documentsWith = (rule) =>
    new Set(found.filter((finding) => finding.rule === rule).map(({ document }) => document)).size;
  // The self-link makes the fourth cyclic graph.
  assert.deepEqual([corpus.documents.length, documentsWith('self-link'), documentsWith('cycle')], [63, 1, 3]);
  assert.equal(found.filter(({ message }) => message.includes('which does not exist')).length, 8);
  assert.equal(annotationsOf(corpus).filter(({ dialogue }) => dialogue?.nodes).length, 34);
  assert.equal(annotationsOf(corpus).filter((work) => work.arguments.some(({ scheme }) => scheme)).length, 38);
});

for (const [name, count] of [
  ['araucaria', 662],
  ['microtexts-aif', 110],
  ['qt30', 1484],
]) {
  test(`AIFdb: ${name}`, () => {
    const corpus = read(filesUnder(unpacked(`corpora/aifdb-corpora/${name}.tar.xz`), /nodeset/));
    assert.equal(annotationsOf(corpus).length, count);
    assert.equal(rules(corpus)['span-text-mismatch'], undefined);
  });
}

for (const path of ['tutorial-news', 'discontinuous', 'per-annotator', 'crlf-derived']) {
  test(`brat: ${path}`, () => {
    const corpus = open(`formats/brat/${path}`);
    assert.ok(unitsOf(corpus).length >= 7);
    assert.deepEqual(
      check(corpus).diagnostics.filter(({ severity }) => severity === 'error'),
      [],
    );
  });
}
