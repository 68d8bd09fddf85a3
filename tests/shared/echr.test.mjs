import assert from 'node:assert/strict';
import { test } from 'node:test';
import { argree } from '../support/inputs.mjs';
import { drop, figureOn, openPage } from '../support/page.mjs';
import { shared, tally } from '../support/shared.mjs';

const ECHR = shared('corpora/iaa-echr/annotation');

test('the dropped folder and the command line agree with an independent calculation', async (t) => {
  const { measures, documents } = JSON.parse(argree('agree', ECHR, '--json').stdout);
  assert.ok(Math.abs(measures['units.jaccard'].value - 0.64) <= 0.01);
  assert.ok(Math.abs(measures['links.jaccard'].value - 0.31) <= 0.01);
  assert.deepEqual(
    documents.map(({ annotators }) => annotators.join('')),
    ['CLMS', 'LS', 'CM'],
  );

  const page = await openPage(t);
  await drop(page, ECHR);
  const names = ['units.jaccard', 'links.jaccard'];
  for (const name of names) assert.equal(await figureOn(page, name), measures[name].value.toFixed(2));
  const rows = await page
    .locator('tbody tr')
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));
  assert.deepEqual(
    rows,
    documents.map((d) => [
      d.id,
      d.annotators.join(', '),
      ...names.map((name) => d.measures[name].value.toFixed(2)),
      '–',
    ]),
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
