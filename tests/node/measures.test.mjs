// The measures on spans and graphs, and what all chance-corrected measures have in common.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { agree, init } from '../../pkg/index.js';
import { annotation, assertNear, corpusOf, marked, random } from '../support/inputs.mjs';
import { linksAlpha, uAlpha, unitizingAlpha } from '../support/naive-measures.mjs';
import { noisyCopy, study, treeDocument } from '../support/simulation.mjs';

await init();
const measure = (corpus, name, options) =>
  agree(corpus, { measures: [name], details: false, ...options }).measures[name];

function randomSpans(rng, length) {
  const spans = [];
  for (let at = rng.below(9); at < length - 13; at += rng.pick([0, 0, 3, 8]))
    spans.push([at, (at += 1 + rng.below(12)), rng.pick(['a', 'b'])]);
  return spans;
}

test('the span alphas and links.alpha equal their definitions', () => {
  for (let seed = 0; seed < 40; seed++) {
    const rng = random(seed);
    const documents = rng.list(3, (id) => ({
      ...marked(
        60,
        rng.list(2 + rng.below(3), () => randomSpans(rng, 60)),
      ).documents[0],
      id: `d${id}`,
    }));
    const found = agree({ documents });
    assertNear(found.measures['spans.u-alpha'].value, uAlpha(documents));
    assertNear(found.measures['spans.u-alpha-binary'].value, uAlpha(documents, true));
    documents.forEach((own, at) =>
      assertNear(found.documents[at].measures['spans.alpha'].value, unitizingAlpha(own, ['a', 'b'])),
    );

    const trees = rng.list(1 + rng.below(4), (id) => treeDocument(rng, `d${id}`, 4 + rng.below(5)));
    for (const tree of trees)
      tree.annotations = rng.list(2 + rng.below(2), (who) => noisyCopy(rng, tree.annotations[0], `a${who}`, 0.5, 0));
    assertNear(measure({ documents: trees }, 'links.alpha').value, linksAlpha(trees));
  }
});

const CORRECTED = [
  ...['links.alpha', 'kinds.alpha', 'schemes.alpha', 'schemes.group-alpha'],
  ...['spans.alpha', 'spans.u-alpha', 'spans.cu-alpha', 'spans.gamma'],
  ...['alpha', 'cohen', 'scott', 'fleiss', 'bennett', 'ac1'].map((name) => `labels.${name}`),
];

test('chance-corrected measures are 1 on copies, and fall as edits are added', () => {
  const options = { measures: [...CORRECTED, 'graph.cass', 'graph.kirschner'], details: false, resamples: 0 };
  const rounds = [0, 0.1, 0.3, 0.6].map(
    (noise) => agree(study(random(1), { documents: 60, size: 12, noise }), options).measures,
  );
  for (const name of options.measures) {
    const values = rounds.map((measures) => measures[name].value);
    assert.ok(values[0] === 1 && values.every((value, at) => at === 0 || value < values[at - 1]), `${name}: ${values}`);
  }
});

test('they are about 0 for independent annotators, even if those share a habit of linking', () => {
  const rng = random(2);
  const trees = rng.list(400, (id) => treeDocument(rng, `d${id}`, 8));
  for (const tree of trees) tree.annotations = [...'pq'].map((name) => noisyCopy(rng, tree.annotations[0], name, 1, 0));
  const { measures } = agree({ documents: trees });
  for (const name of CORRECTED.filter((name) => !name.startsWith('spans')))
    assertNear(measures[name].value, 0, 0.05, name);
  assert.ok(measures['links.jaccard'].value > 0.45);

  const documents = rng.list(20, (id) => ({
    ...marked(
      900,
      rng.list(2, () => randomSpans(rng, 900)),
    ).documents[0],
    id: `d${id}`,
  }));
  for (const name of ['alpha', 'u-alpha', 'u-alpha-binary', 'cu-alpha'])
    assertNear(measure({ documents }, `spans.${name}`).value, 0, 0.05, name);
  // The shift sampler sometimes pairs an annotator with themself, but at another place.
  assertNear(measure({ documents }, 'spans.gamma').value, 0, 0.05);
});

test("one annotator's overlapping spans do not distort the alphas", () => {
  const other = [
    [12, 30, 'a'],
    [50, 60, 'b'],
  ];
  const plain = agree(
    marked(100, [
      [
        [10, 30, 'a'],
        [50, 62, 'b'],
      ],
      other,
    ]),
  );
  const piled = agree(
    marked(100, [
      [
        [10, 25, 'a'],
        [15, 30, 'a'],
        [16, 18, 'a'],
        [50, 62, 'b'],
        [50, 62, 'b'],
      ],
      other,
    ]),
  );
  for (const name of ['spans.alpha', 'spans.u-alpha', 'spans.cu-alpha'])
    assertNear(piled.measures[name].value, plain.measures[name].value);
  assert.match(piled.warnings.join(), /overlapping spans were merged/);
  const [nested, flat] = [
    [
      [10, 40, 'a'],
      [20, 25, 'b'],
    ],
    [
      [10, 20, 'a'],
      [20, 25, 'b'],
      [25, 40, 'a'],
    ],
  ];
  assertNear(...[nested, flat].map((own) => measure(marked(100, [own, other]), 'spans.u-alpha').value));
});

test('a near match never outscores an exact one', () => {
  const rng = random(4);
  const measures = ['units', 'spans', 'sentences', 'spans.gamma'];
  for (let round = 0; round < 40; round++) {
    const spans = rng
      .list(1 + rng.below(5), () => rng.below(80))
      .map((start) => [start, start + 2 + rng.below(18), rng.pick(['a', 'b'])]);
    const near = spans.map(([start, end, label], at) =>
      at === 0 ? [start, end + rng.pick([-1, 1]), label] : [start, end, label],
    );
    const [exact, moved] = [spans, near].map((own) => agree(marked(100, [spans, own]), { measures }).measures);
    for (const [name, { value }] of Object.entries(exact))
      assert.ok(value === null || (value === 1 && moved[name].value <= 1), name);
    assert.ok(moved['spans.f1'].value < 1 && moved['spans.gamma'].value < 1);
  }
  // Two pieces of one span are one match, not two.
  assertNear(
    measure(
      marked(50, [
        [[0, 20, 'a']],
        [
          [0, 10, 'a'],
          [10, 20, 'a'],
        ],
      ]),
      'spans.overlap-f1',
    ).value,
    2 / 3,
  );
});

const TEXT = 'Cars should go. They pollute. They are loud. Buses are better.';
const UNITS = { a: 'Cars should go.', b: 'They pollute.', c: 'They are loud.', d: 'Buses are better.' };

test('only one annotator marking anything is not agreement, and marking nothing is not either', () => {
  const [busy, idle] = [
    annotation(TEXT, { a: { start: 0, end: 15, label: 'x' }, b: { start: 16, end: 29, label: 'y' } }, ['b > a']),
    annotation(TEXT, {}, [], 'b'),
  ];
  const options = {
    measures: ['units', 'links', 'kinds', 'main', 'graph', 'labels', 'sentences', 'spans.f1', ...CORRECTED],
  };
  for (const [name, { value, reason }] of Object.entries(agree(corpusOf(TEXT, busy, idle), options).measures))
    assert.ok(value === null ? reason : value <= 0.05, `${name} is ${value}`);
  for (const corpus of [corpusOf(TEXT, { ...idle, annotator: 'a' }, idle), corpusOf(TEXT, busy)])
    for (const [name, { value, reason }] of Object.entries(agree(corpus, options).measures))
      assert.ok(value === null && reason, name);
});

test('a skipped document is left out, and “found nothing” is counted', () => {
  const { documents } = study(random(5), { documents: 4, size: 6, noise: 0.2 });
  const [first, ...rest] = documents;
  const withSecond = (...second) =>
    agree({ documents: [{ ...first, annotations: [first.annotations[0], ...second] }, ...rest] }).measures;
  assert.deepEqual(withSecond(), agree({ documents: rest }).measures);
  for (const name of ['units.jaccard', 'spans.f1', 'spans.u-alpha', 'sentences.f1'])
    assert.ok(withSecond({ annotator: 'q', units: [] })[name].value < withSecond()[name].value, name);
});

test("Kirschner's measure, CASS and the labels of words, by hand", () => {
  const corpus = corpusOf(
    TEXT,
    annotation(TEXT, UNITS, ['b > a', 'c > b', 'd ! a']),
    annotation(TEXT, { ...UNITS, d: 'are better.' }, ['b > a', 'c > a', 'd > a'], 'b'),
  );
  assertNear(measure(corpus, 'graph.kirschner').value, (2 / 3 + 2.5 / 3) / 2);
  // Of 12 ordered pairs, 9 have the same relation; one of 10 places between words has a boundary of one side only.
  const [chance, segmentation] = [(9 * 9 + 2 * 3) / 144, 0.9];
  const kappa = (9 / 12 - chance) / (1 - chance);
  assertNear(measure(corpus, 'graph.cass').value, (2 * kappa * segmentation) / (kappa + segmentation));
  assertNear(measure(corpus, 'labels.percent', { items: 'words' }).value, 10 / 11);
  assert.equal(measure(corpus, 'labels.percent', { items: 'sentences' }).value, 1);
});
