import assert from 'node:assert/strict';
import { test } from 'node:test';
import { agree, alpha, init, read } from '../../pkg/index.js';
import { assertNear, files, random } from '../support/inputs.mjs';
import { ratedColumns, ratingsOf, study } from '../support/simulation.mjs';

await init();

/** Asserts that each measure's interval holds the truth in 92% to 98% of 600 studies. */
function assertCoverage(t, truths, measuresOf) {
  const hits = Object.fromEntries(Object.keys(truths).map((name) => [name, 0]));
  for (let seed = 0; seed < 600; seed++)
    for (const [name, { interval }] of Object.entries(measuresOf(random(seed), seed)))
      hits[name] += Number(interval[0] <= truths[name].value && truths[name].value <= interval[1]);
  const shares = Object.entries(hits).map(([name, count]) => `${name} ${(count / 6).toFixed(1)}`);
  t.diagnostic(shares.join(', '));
  assert.ok(
    Object.values(hits).every((count) => count >= 552 && count <= 588),
    shares.join(', '),
  );
}

for (const [items, level] of [
  [40, 'nominal'],
  [100, 'ordinal'],
  [100, 'interval'],
  [600, 'nominal'],
]) {
  test(`95% intervals over ${items} ${level} items cover the truth`, (t) => {
    const options = { level, details: false, resamples: 500 };
    const measuresOf = (rng, items, seed) =>
      agree(ratingsOf(ratedColumns(rng, { items, annotators: 3, labels: 4 })), { ...options, seed }).measures;
    // Each annotator is right 7 times in 10, and otherwise guesses among 4 labels.
    const truth = (name) => [name, { value: name === 'labels.percent' ? 0.49 + 0.51 / 4 : 0.49 }];
    const truths = Object.fromEntries(Object.keys(measuresOf(random(0), items)).map(truth));
    assertCoverage(t, truths, (rng, seed) => measuresOf(rng, items, seed));
  });
}

test('95% intervals over 30 documents cover the truth, and those of a difference cover 0', (t) => {
  const options = { details: false, resamples: 500 };
  const corpus = (rng, documents = 30) => study(rng, { documents, size: 10, noise: 0.25 });
  const { measures: truths } = agree(corpus(random(9999), 10_000), options);
  const measures = Object.keys(truths).filter((name) => name !== 'main.match');
  delete truths['main.match'];
  assertCoverage(t, truths, (rng, seed) => agree(corpus(rng), { ...options, measures, seed }).measures);
  const none = { 'links.alpha': { value: 0 }, 'labels.alpha': { value: 0 } };
  assertCoverage(
    t,
    none,
    (rng) =>
      agree(corpus(rng), { ...options, measures: Object.keys(none), against: corpus(rng) }).comparison[1].difference,
  );
});

test('an interval follows its seed, and too little data says so', () => {
  const columns = ratedColumns(random(1), { items: 200, annotators: 3, labels: 3 });
  const { value, interval } = alpha(columns);
  assert.deepEqual(alpha(columns, { seed: 0 }).interval, interval);
  assert.notDeepEqual(alpha(columns, { seed: 1 }).interval, interval);
  assert.ok(interval[0] < value && value < interval[1]);
  assert.equal(alpha(columns, { resamples: 0 }).interval, undefined);
  // For so many items, the interval is the normal one from Gwet's standard error.
  const fleiss = agree(ratingsOf(columns)).measures['labels.fleiss'];
  assertNear((fleiss.interval[1] - fleiss.interval[0]) / fleiss.standardError, 3.92, 0.4);

  const few = agree(study(random(1), { documents: 3, size: 40, noise: 0.2 })).measures['labels.alpha'];
  assert.deepEqual(
    [few.interval, few.intervalNote],
    [undefined, 'too little data: an interval needs 10 documents, and there are 3'],
  );
});

test('a better round shows as higher, whether it is another corpus, a field or a column', () => {
  const [before, after] = [0.4, 0.1].map((noise) => study(random(1), { documents: 25, size: 10, noise }));
  const [earlier, later] = agree(after, { against: before }).comparison;
  const valuesOf = ({ measures }) => Object.values(measures).map(({ value }) => value);
  assert.deepEqual(
    [earlier, later].map(valuesOf),
    [before, after].map((own) => valuesOf(agree(own))),
  );
  assertNear(
    later.difference['links.alpha'].value,
    later.measures['links.alpha'].value - earlier.measures['links.alpha'].value,
  );
  assert.ok(later.difference['links.alpha'].interval[0] > 0);
  // Shared documents are drawn together, so a corpus differs from itself by exactly nothing.
  assert.deepEqual(agree(after, { against: after }).comparison[1].difference['links.alpha'].interval, [0, 0]);

  const documents = [before, after].flatMap((own, round) =>
    own.documents.map((d) => ({ ...d, id: d.id + '-' + round, meta: { round: 9 + round } })),
  );
  const groups = agree({ documents }, { by: 'round' }).comparison;
  assert.deepEqual(
    groups.map(({ name }) => name),
    ['9', '10'],
  );
  assertNear(groups[1].difference['links.alpha'].value, later.difference['links.alpha'].value);
  assert.throws(() => agree({ documents }, { by: 'batch' }), /fields are round/);

  const rounds = [0.4, 0.9].map((skill) =>
    ratingsOf(ratedColumns(random(2), { items: 60, annotators: 2, labels: 3, skill })),
  );
  const rows = rounds.flatMap(({ ratings }, round) =>
    ratings.map((own) => `${round},${own.item},${own.annotator},${own.label}\n`),
  );
  const { comparison } = agree(
    read(files({ 't.csv': `Round,item,annotator,label\n${rows.join('')}` }), { by: 'round' }),
    { by: 'round' },
  );
  comparison.forEach(({ measures }, at) =>
    assertNear(measures['labels.alpha'].value, agree(rounds[at]).measures['labels.alpha'].value),
  );
  assert.ok(comparison[1].difference['labels.alpha'].interval[0] > 0);
});
