import assert from 'node:assert/strict';
import { test } from 'node:test';
import { annotation, corpusOf, folder } from '../support/inputs.mjs';
import { browser, drop, openPage } from '../support/page.mjs';
import { corpusAt, essence, exported, goTo, saved, sideWith, whenSaved } from '../support/viewer.mjs';

const TEXT = 'Cars should go.\r\nThey pollute. They are loud. Lanes would help.';
const [go, pollute, loud, lanes] = TEXT.split(/(?<=\.)\s+/);
const link = (premise, conclusion) => ({ id: `r-${premise}`, premises: [premise], conclusion, kind: 'support' });
const work = (name, units, ...links) => ({ ...annotation(TEXT, units, [], name), arguments: links });
const [a, b, c] = [
  work('a', { go, pollute, loud }, link('pollute', 'go'), link('loud', 'go')),
  work('b', { go, pollute, loud }, link('pollute', 'go'), link('loud', 'go')),
  work('c', { go, pollute, loud, lanes }, link('pollute', 'go'), link('loud', 'pollute'), link('lanes', 'go')),
];
const FILES = folder({ 'study.json': corpusOf(TEXT, a, b, c) });

async function desk(t, options, files = FILES) {
  const page = await openPage(t, undefined, options);
  await drop(page, files);
  await goTo(page, 'Adjudicate');
  await page.locator('.topics').waitFor();
  return page;
}

const agreed = async (page) => essence(TEXT, corpusAt(await exported(page)).documents[0].annotations[0]);

test('it begins from the consensus, takes a side, undoes, and is the same after a reload or from its file', async (t) => {
  const page = await desk(t);
  assert.deepEqual(await agreed(page), essence(TEXT, a));
  await page.getByText('wholly or partly the automatic consensus: 1 of 1').waitFor();
  await sideWith(page, 'c');
  await page.getByText('Settled: 1 of 1').waitFor();
  await page.keyboard.press('Control+z');
  await page.getByRole('heading', { name: 'Leaves' }).waitFor();
  assert.ok(!(await agreed(page)).join().includes('Lanes'));
  await page.getByRole('button', { name: 'Redo' }).click();
  await page.getByText('Every question here is settled').waitFor();
  await whenSaved(page);
  await page.reload();
  assert.deepEqual(await agreed(page), essence(TEXT, c));

  const elsewhere = await desk(t, {}, await saved(page, 'Download the work'));
  await elsewhere.getByText('Settled: 1 of 1').waitFor();
  assert.deepEqual(await agreed(elsewhere), essence(TEXT, c));

  await page.getByRole('link', { name: 'Close' }).click();
  await page.getByText('Adjudicated: 1').waitFor();
  page.once('dialog', (dialog) => dialog.accept());
  await page.getByRole('button', { name: /^Remove/ }).click();
  await page.getByText('Kept in this browser').waitFor({ state: 'detached' });
});

test('edits are validated as they are made', async (t) => {
  const page = await desk(t);
  await page.getByRole('cell', { name: pollute }).click();
  await page.getByRole('combobox', { name: 'Label' }).fill('reason');
  await page.keyboard.press('Tab');
  await page.locator('.lane .label', { hasText: 'reason' }).waitFor();
  await page.getByRole('combobox', { name: 'Link to…' }).selectOption({ index: 1 });
  await page.locator('[data-rule=duplicate-link]').getByRole('button', { name: 'Delete the link' }).click();
  await page.getByText('No findings.').waitFor();
  await page.getByRole('combobox', { name: 'Kind' }).selectOption('attack');

  await page.getByText('Add a unit').click();
  const box = page.getByRole('textbox', { name: 'Select its words' }).last();
  await box.press('Control+End');
  for (let letter = 0; letter < 'would help.'.length; letter++) await box.press('Shift+ArrowLeft');
  await page.getByRole('button', { name: 'Use the selection' }).last().click();
  await page.getByRole('cell', { name: 'would help.', exact: true }).waitFor();
  const result = await agreed(page);
  for (const line of [
    'They pollute [reason]',
    'They pollute → Cars should go [attack undefined]',
    'would help [undefined]',
  ])
    assert.ok(result.includes(line), `${line} in ${result}`);
});

const REFUSALS = {
  full: () => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('The quota has been exceeded.', 'QuotaExceededError');
    };
  },
  forbidden: () => {
    const refuse = () => {
      throw new DOMException('Access is denied.', 'SecurityError');
    };
    for (const name of ['indexedDB', 'localStorage']) Object.defineProperty(globalThis, name, { get: refuse });
  },
};

for (const [name, refuse] of Object.entries(REFUSALS)) {
  test(`${name} storage is reported, leaving asks first, and the work can be downloaded`, async (t) => {
    const context = await browser.newContext();
    await context.addInitScript(refuse);
    const page = await desk(t, { context });
    await page.locator('.choice').nth(1).click();
    await page.getByRole('button', { name: 'Undo', disabled: false }).waitFor();
    assert.match(await page.getByRole('alert').textContent(), /cannot save your work.*Download it/);
    const [dialog] = await Promise.all([
      page.waitForEvent('dialog').then((own) => own.dismiss().then(() => own)),
      page.close({ runBeforeUnload: true }),
    ]);
    assert.equal(dialog.type(), 'beforeunload');
    const { annotations } = corpusAt(await saved(page, 'Download the work')).documents[0];
    assert.ok(
      essence(
        TEXT,
        annotations.find(({ annotator }) => annotator === 'agreed'),
      ).includes('They are loud → They pollute [support undefined]'),
    );
  });
}

for (const [button, winner] of [
  ['Keep this tab’s', a],
  ['Take the other’s', c],
]) {
  test(`a second tab never overwrites the first unasked: ${button}`, async (t) => {
    const context = await browser.newContext();
    const [first, second] = [await desk(t, { context }), await desk(t, { context })];
    await sideWith(first, 'c');
    await second
      .locator('.choice')
      .first()
      .evaluate((choice) => choice.click());
    await second.getByText('Another tab has changed “d” too').waitFor();
    await second.getByRole('button', { name: button }).click();
    await whenSaved(second);
    for (const page of [first, second]) assert.deepEqual(await agreed(page), essence(TEXT, winner));
  });
}
