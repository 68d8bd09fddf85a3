// Expected counts are those of each sample's SOURCE.md, or were counted in the file itself.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { agree, check, init, inspect, read } from '../../pkg/index.js';
import { filesUnder } from '../support/inputs.mjs';
import { argumentsOf, shared, tally, unitsOf, unpacked } from '../support/shared.mjs';

await init();

/** A file with those of the same stem, or a folder's files. */
function sample(path) {
  const [, folder, stem] = /^(.*)\/(.*)$/.exec(path);
  return filesUnder(folder.endsWith('z') ? unpacked(folder) : shared(folder), new RegExp(`^${stem}`));
}

// Documents, people, units, arguments and people's ratings.
for (const [path, expected, options] of [
  ['formats/conll-bio/label-studio', [3, 3, 10, 0, 0]],
  ['formats/conll-bio/casimedicos-en', [1, 1, 18, 0, 0]],
  ['formats/conll-bio/casimedicos-es', [1, 1, 18, 0, 0]],
  ['formats/doccano/collaborative/', [2, 1, 7, 4, 0]],
  ['formats/doccano/per-annotator-relations/', [2, 2, 7, 4, 0]],
  ['formats/doccano/per-annotator-relations.zip', [2, 2, 7, 4, 0]],
  ['formats/doccano/per-annotator-spans/', [2, 2, 7, 0, 0]],
  ['formats/doccano/import-example', [1, 1, 4, 3, 0]],
  ['formats/figure-eight/relex', [0, null, 0, 0, 18], { columns: { label: 'relations' } }],
  ['formats/figure-eight/event', [0, null, 0, 0, 18], { columns: { label: 'tagged_events' } }],
  ['formats/label-studio/arguments.json', [3, 3, 10, 7, 0]],
  ['formats/label-studio/arguments.snapshot', [3, 3, 10, 7, 0]],
  ['formats/label-studio/biography-1.json', [1, 1, 8, 5, 0]],
  ['formats/mturk/crowd-form', [0, 8, 0, 0, 100]],
  ['formats/mturk/platform', [0, 13, 0, 0, 15]],
  ['formats/prodigy/madrid', [8, 2, 15, 13, 0]],
  ['formats/prodigy/biomedical', [2, 1, 4, 2, 0]],
  ['formats/toloka/argument', [0, null, 0, 0, 11]],
  ['formats/toloka/no-status', [0, 10, 0, 0, 30]],
  ['formats/uima-cas/arguments.xmi', [1, 1, 3, 2, 0]],
  ['formats/uima-cas/arguments.cas', [1, 1, 3, 2, 0]],
  ['formats/uima-cas/emoji', [1, 1, 9, 0, 0]],
  ['formats/uima-cas/mulms', [1, 1, 164, 70, 0]],
  ['formats/uima-cas/mulms', [1, 1, 151, 0, 0], { layer: 'MatSci_Sentence' }],
  ['formats/uima-cas/testStacked', [1, 1, 2, 2, 0]],
  ['formats/w3c-web-annotation/recogito', [1, 1, 3, 1, 0]],
  ['formats/w3c-web-annotation/text-annotator-inner', [1, 1, 2, 0, 0]],
  ['formats/w3c-web-annotation/text-annotator-text', [1, 1, 2, 0, 0]],
  ['formats/webanno-tsv/relStackedTest/', [1, 2, 9, 6, 0]],
  ['formats/webanno-tsv/simpleRelGovDiffTest/', [1, 2, 5, 2, 0]],
  ['formats/webanno-tsv/testSentence', [1, 1, 1, 0, 0]],
  ['formats/webanno-tsv/testStacked', [1, 1, 2, 2, 0]],
  ['corpora/aif-xaif/amf-evaluation-metrics/', [2, 4, null, null, 0]],
  ['corpora/aif-xaif/arguebuf-typescript/', [2, 1, 2, 1, 0]],
  ['corpora/cdcp/cdcp.tar.xz/', [731, null, 4932, 1172 + 49, 0]],
  ['corpora/crowd-snow2008/rte', [0, 164, 0, 0, 8000]],
  ['corpora/crowd-snow2008/wsd', [0, 34, 0, 0, 1770]],
  ['corpora/crowd-snow2008/wordsim', [0, 10, 0, 0, 300]],
  ...['anger', 'disgust', 'fear', 'joy', 'sadness'].map((name) => [
    `corpora/crowd-snow2008/${name}`,
    [0, 38, 0, 0, 1000],
  ]),
  ['corpora/iaa-sciarg-cl/test-all', [30, 3, 3 * 151, 3 * (151 - 30), 0]],
  ['corpora/iaa-sciarg-cl/test-consensus', [30, 1, 151, 151 - 30, 0]],
  ['corpora/iaa-sciarg-cl/training', [195, 3, 1048, 1048 - 195, 0]],
  ['corpora/microtexts-ru/translated_part2_human/', [171, 1, 932, null, 0]],
  ['corpora/microtexts-schemes-ova2/graphs/', [110, 1, null, null, 0]],
  ['corpora/scidtb-argmin/scidtb_argmin_annotations.tgz/', [60, 1, null, null, 0]],
]) {
  test(`${path} ${options ? JSON.stringify(options) : ''}`, () => {
    const input = sample(path);
    const { documents, annotators } = inspect(input, options);
    const people = annotators.filter(({ role }) => role === 'human');
    const total = (group, field) => group.reduce((sum, counts) => sum + counts[field], 0);
    const counts = [
      documents,
      people.length,
      total(annotators, 'units'),
      total(annotators, 'arguments'),
      total(people, 'ratings'),
    ];
    assert.deepEqual(
      counts.map((count, index) => (expected[index] === null ? null : count)),
      expected,
    );
    assert.deepEqual(
      check(read(input, options)).diagnostics.filter(({ severity }) => severity === 'error'),
      [],
    );
  });
}

for (const [path, message] of [
  ['formats/label-studio/arguments.min', /JSON-MIN.*“JSON”/],
  ['formats/label-studio/biography-1.min', /JSON-MIN.*“JSON”/],
  ['formats/label-studio/arguments.csv', /drops all relations/],
  ['formats/figure-eight/relex', /sentence, relations\. Name them with --columns/],
  ['corpora/qt-schemes/2Sept', /text, scheme_gold\. Name them with --columns/],
]) {
  test(`${path} is refused with its cause`, () => assert.throws(() => read(sample(path)), { message }));
}

test('the same claim, after an emoji, has the same place in every tool', () => {
  const paths = [
    'label-studio/arguments.json',
    'doccano/per-annotator-spans/annotator1',
    'uima-cas/arguments.xmi',
    'w3c-web-annotation/text-annotator-inner',
  ];
  for (const path of paths) {
    const [{ start, end }] = unitsOf(read(sample(`formats/${path}`)));
    assert.deepEqual([start, end], [3, 38], path);
  }
});

test("OVA2's schemes, and its graphs beside AIFdb's of the same texts", () => {
  const ova = sample('corpora/microtexts-schemes-ova2/graphs/');
  const schemes = tally(argumentsOf(read(ova)).map(({ scheme }) => scheme));
  assert.deepEqual(
    ['Positive Consequences', 'Sign', 'Negative Consequences', 'Cause to Effect', 'Example'].map(
      (name) => schemes[name],
    ),
    [61, 57, 55, 24, 17],
  );
  assert.equal(
    agree(read([...ova, ...sample('corpora/aifdb-corpora/microtexts-aif.tar.xz/.*nodeset636')])).documents.length,
    9,
  );
});
