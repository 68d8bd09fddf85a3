import assert from 'node:assert/strict';
import { test } from 'node:test';
import { argree } from '../support/inputs.mjs';
import { shared, tally } from '../support/shared.mjs';

const ECHR = shared('corpora/iaa-echr/annotation');

test('the command line agrees with an independent calculation', () => {
  const { measures, documents } = JSON.parse(argree('agree', ECHR, '--json').stdout);
  assert.ok(Math.abs(measures['units.jaccard'].value - 0.64) <= 0.01);
  assert.ok(Math.abs(measures['links.jaccard'].value - 0.31) <= 0.01);
  assert.deepEqual(
    documents.map(({ annotators }) => annotators.join('')),
    ['CLMS', 'LS', 'CM'],
  );
});

test('check finds the faults that the corpus is known to have, and no wrong quote', () => {
  const { status, stdout } = argree('check', ECHR, '--json');
  assert.equal(status, 0);
  assert.deepEqual(tally(JSON.parse(stdout).diagnostics.map(({ rule }) => rule)), {
    'span-boundary': 14,
    'duplicate-link': 1,
  });
});
