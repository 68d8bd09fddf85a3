// The site's other pages.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAccessible, openPage } from '../support/page.mjs';

test('the playground parses in a worker, hands its units to the task, and compares the result', async (t) => {
  const page = await openPage(t, '/pkg/site/playground.html');
  await page.getByRole('button', { name: 'Start from the parser’s units' }).click();
  await page.locator('argree-task').getByText('Step 1 of 2').waitFor();
  await page
    .locator('argree-task')
    .getByRole('option', { name: /town centres should/ })
    .first()
    .click();
  await page.getByRole('button', { name: 'Ask the parser' }).click();
  await page.getByText(/^Units found: \d+/).waitFor();
  assert.ok((await page.locator('.node.agreed').count()) >= 6);
  // The parser has links, and nobody else has any yet.
  assert.ok((await page.locator('.wire.disputed').count()) >= 5);
  await assertAccessible(page);

  await page.getByRole('textbox').fill('Машины нужно запретить, потому что они загрязняют воздух.');
  await page.getByRole('button', { name: 'Ask the parser' }).click();
  await page.getByText(/Use the model multilingual/).waitFor();
  await page.getByRole('combobox', { name: 'Model' }).selectOption('multilingual');
  await page.getByRole('button', { name: 'Ask the parser' }).click();
  await page.getByText(/^Units found: 2,/).waitFor();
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
