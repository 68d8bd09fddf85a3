// What users have stored opens whole, and a newer version's file is refused by its format's name.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { check, init, read, readProfile } from '../../pkg/index.js';
import { loadParser } from '../../pkg/parser.js';
import * as review from '../../pkg/review.js';
import { files, fixture, folder } from '../support/inputs.mjs';
import { asJson } from '../support/reading.mjs';

await Promise.all([init(), review.init()]);
const stored = (name) => fixture(`tests/stored/${name}.json`);
const asFile = (content) => files({ 'stored.json': content })[0];

test('a corpus, and saved adjudication', () => {
  for (const own of [stored('corpus'), stored('adjudication')]) assert.deepEqual(asJson(read([asFile(own)])), own);
});

test('a profile', () => {
  const { diagnostics } = check(stored('corpus'), { profile: readProfile(asFile(stored('profile'))) });
  const own = diagnostics.filter(({ annotator }) => annotator === 'a');
  assert.deepEqual(own.map(({ rule, severity }) => `${rule} ${severity}`).sort(), [
    'implicit-unit error',
    'unknown-scheme warning',
  ]);
  assert.match(own.find(({ rule }) => rule === 'implicit-unit').message, /Noise is bad.* is unsaid\.$/);
});

test('a model', async () => {
  const parser = await loadParser({ model: 'tests/stored/model' });
  assert.deepEqual(parser.info, stored('model/manifest'));
  const { units } = await parser.parse(stored('adjudication').documents[0], { givenUnits: true });
  assert.ok(units.length > 0 && units.every(({ label }) => ['MajorClaim', 'Claim', 'Premise'].includes(label)));
});

test('a review', () => {
  assert.deepEqual(review.openReview(asFile(stored('review'))), stored('review'));
});

test('a newer file is refused by name, whatever else has changed in it', async () => {
  for (const [name, open] of Object.entries({
    corpus: (own) => read([asFile(own)]),
    profile: (own) => check({}, { profile: readProfile(asFile(own)) }),
    'model/manifest': (own) => loadParser({ model: folder({ 'manifest.json': own }) }),
    review: (own) => review.openReview(asFile(own)),
  })) {
    const { format, ...rest } = stored(name);
    const newer = { format: format.replace('/1', '/2'), ...rest, labels: 7, documents: 7, novelty: true };
    await assert.rejects(
      async () => open(newer),
      { name: 'ArgreeError', message: new RegExp(`${newer.format}.*${format}`) },
      name,
    );
  }
});
