// The viewer's whole job: open, read, drill down, adjudicate, reload, export, and read the export again.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { check } from '../../pkg/index.js';
import { argree } from '../support/inputs.mjs';
import { assertAccessible, drop, figureOn, openPage } from '../support/page.mjs';
import { shared } from '../support/shared.mjs';
import { corpusAt, essence, exported, goTo, sideWith, whenSaved } from '../support/viewer.mjs';

async function opened(t, path, names) {
  const [page, result] = [await openPage(t), JSON.parse(argree('agree', path, '--json').stdout)];
  await drop(page, path);
  for (const name of names) assert.equal(await figureOn(page, name), result.measures[name].value.toFixed(2));
  await assertAccessible(page);
  return { page, result };
}

for (const [name, path, format, annotator] of [
  ['ECHR', 'iaa-echr/annotation', 'brat', 'M'],
  ['SciARG', 'iaa-sciarg-cl/test-all-annotators.tsv', 'csv', 'pa'],
]) {
  test(name, async (t) => {
    const files = shared(`corpora/${path}`);
    const { page, result } = await opened(t, files, ['units.jaccard', 'links.jaccard', 'links.alpha', 'labels.alpha']);
    const { count } = result.analysis.causes.find(({ cause }) => cause === 'other-target');
    await page.getByRole('link', { name: `Another conclusion: ${count} ·` }).click();
    await page.locator('.examples a').first().click();
    await page.getByRole('heading', { name: 'Another conclusion', exact: true }).waitFor();
    await page.getByRole('button', { name: 'Graphs overlaid' }).click();
    assert.ok((await page.locator('.wire.disputed.lit').count()) > 0);
    await assertAccessible(page);

    await goTo(page, 'Adjudicate');
    const id = (await page.getByRole('combobox', { name: 'Document' }).inputValue()).trim();
    await sideWith(page, annotator);
    await page.reload();
    await page.getByText('Every question here is settled').waitFor();
    await assertAccessible(page);

    const file = await exported(page, format);
    const { text, annotations } = corpusAt(file).documents.find((own) => own.id === id);
    const original = JSON.parse(argree('convert', files, '--to', 'argree').stdout).documents.find(
      (own) => own.id === id,
    );
    const unitsOf = (work) => essence(text, { ...work, arguments: [] });
    const theirs = original.annotations.find((work) => work.annotator === annotator);
    assert.deepEqual(unitsOf(annotations[0]), unitsOf(theirs));
    const [ours, wanted] = [annotations[0], theirs].map((work) => new Set(essence(text, work)));
    t.diagnostic(`${[...wanted].filter((line) => ours.has(line)).length} of ${wanted.size} parts; ${ours.size} in all`);
    assert.deepEqual(ours, wanted);
    assert.deepEqual(
      check(corpusAt(file)).diagnostics.filter(({ severity }) => severity === 'error'),
      [],
    );

    const again = await openPage(t, `/pkg/site/index.html#view=document&id=${id}`);
    await drop(again, file);
    await again.locator('.lane').first().waitFor();
    assert.match((await again.locator('.lanes th').allInnerTexts()).join(), /^agreed[^,]*,Text$/);
  });
}

test("Snow's rte", async (t) => {
  const { page } = await opened(t, shared('corpora/crowd-snow2008/rte.standardized.tsv'), [
    'labels.alpha',
    'labels.percent',
  ]);
  await page.getByRole('link', { name: /^0, 1: / }).click();
  await page.getByRole('heading', { name: 'Items · 0 ↔ 1' }).waitFor();
  await goTo(page, 'Crowd');
  await page.getByRole('button', { name: 'Show more (144 left)' }).waitFor();
  await assertAccessible(page);

  await goTo(page, 'Adjudicate');
  const row = page.locator('tbody tr').first();
  const [item, consensus] = [await row.locator('th').textContent(), await row.locator('.tag').textContent()];
  await row.getByRole('button', { name: new RegExp(`^${1 - consensus} `) }).press('Enter');
  await whenSaved(page);
  await page.reload();
  await page.getByText('Settled: 1 of 800').waitFor();

  const file = await exported(page, 'csv');
  const { itemNames, items, values, labels } = corpusAt(file).ratings;
  assert.deepEqual([items.length, labels[values[items.indexOf(itemNames.indexOf(item))]]], [800, 1 - consensus]);
  await drop(page, file);
  await page.getByRole('heading', { name: 'agreed.csv' }).waitFor();
  await page.getByText('Items: 800').waitFor();
});
