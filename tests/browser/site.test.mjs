import assert from 'node:assert/strict';
import { test } from 'node:test';
import { annotation, corpusOf, folder } from '../support/inputs.mjs';
import { assertAccessible, drop, figureOn, openPage } from '../support/page.mjs';

test('the example shows its figures, its planted faults and its graphs; a text parses in a worker', async (t) => {
  const page = await openPage(t);
  await page.getByRole('button', { name: 'Open the example' }).click();
  // The annotators share 5 of 6 units in one text, and 4 of 5 in the other.
  assert.equal(await figureOn(page, 'units.jaccard'), ((5 / 6 + 4 / 5) / 2).toFixed(2));
  const rules = () =>
    page
      .locator('[data-rule]:has(.error), [data-rule=span-boundary]')
      .evaluateAll((items) => items.map((item) => item.dataset.rule).sort());
  assert.deepEqual(await rules(), ['cycle', 'dangling-reference', 'span-boundary', 'unreachable']);
  assert.equal(await page.locator('.graph .unit').count(), 9);

  await page.getByLabel('Profile').selectOption('basic');
  await page.getByText('1 error, 1 warning.').waitFor();
  assert.deepEqual(await rules(), ['dangling-reference', 'span-boundary']);

  await page.getByRole('button', { name: 'Parse', exact: true }).click();
  await page.getByText(/^Found \d+ units/).waitFor();
  assert.ok((await page.locator('mark').count()) >= 6);
  assert.equal(page.workers().length, 2);

  await page.getByRole('textbox').fill('Машины нужно запретить, потому что они загрязняют воздух.');
  await page.getByRole('button', { name: 'Parse', exact: true }).click();
  await page.getByText(/Use the model multilingual/).waitFor();
  await page.getByRole('combobox', { name: 'Model' }).selectOption('multilingual');
  await page.getByRole('button', { name: 'Parse', exact: true }).click();
  await page.getByText(/^Found 2 units/).waitFor();

  await assertAccessible(page);
});

test("a bad drop names its file, the next one works, and users' text stays text", async (t) => {
  const page = await openPage(t);
  await drop(page, folder({ 'cut.json': '{"documents": [' }));
  assert.match(await page.getByRole('alert').textContent(), /cut\.json:1: .*cut off/);

  const text = '<img src=x> is a claim.';
  const works = ['<b>p</b>', 'q'].map((name) => annotation(text, { u: text }, [], name));
  await drop(page, folder({ 'good.json': corpusOf(text, ...works) }));
  assert.equal(await figureOn(page, 'units.jaccard'), '1.00');
  assert.deepEqual([await page.getByRole('alert').count(), await page.locator('img').count()], [0, 0]);
  assert.equal(await page.locator('.unit span').first().textContent(), text);
});

test('the benchmark page times the CPU, and says why it cannot time a GPU that is not there', async (t) => {
  const page = await openPage(t, '/pkg/site/benchmark.html');
  await page.evaluate(() => (navigator.gpu.requestAdapter = async () => null));
  await page.getByRole('button', { name: 'Run' }).click();
  await page.getByText('Done.').waitFor({ timeout: 120_000 });
  assert.match(await page.getByRole('row', { name: 'An essay' }).innerText(), /An essay\s+[\d.,]+\s+–/);
  await page.getByText('WebGPU cannot be used').waitFor();
  await assertAccessible(page);
});
