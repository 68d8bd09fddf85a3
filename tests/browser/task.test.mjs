// `<argree-task>`, as a worker uses it.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { root } from '../../scripts/run.mjs';
import { assertAccessible, browser, openPage, origin } from '../support/page.mjs';

const TEXT = 'Cars should go. They pollute the air. They are loud. Buses are slow.';

/** A page with a form that holds `content`. */
async function taskPage(t, content, page) {
  page ??= await openPage(t, '/');
  const head =
    '<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Task</title>';
  const body = `${head}<script src="/pkg/argree-task.js"></script><main><h1>Task</h1><form onsubmit="window.sent = true; return false">${content}<button>Submit</button></form></main>`;
  await page.route(`${origin}/task.html`, (route) => route.fulfill({ contentType: 'text/html', body }));
  await page.goto(`${origin}/task.html`);
  await page.evaluate(() => Promise.all([...document.querySelectorAll('argree-task')].map(({ ready }) => ready)));
  return page;
}

const one = (attributes) =>
  `<argree-task name="a" text="${TEXT}" ${attributes}><p>Find the argument.</p></argree-task>`;
const holding = (task, attributes = '') =>
  `<argree-task name="a" ${attributes}><script type="application/json">${JSON.stringify(task)}</script></argree-task>`;
const piece = (page, text) => page.getByRole('option').filter({ hasText: text }).locator('.piece').first();
const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const type = async (page, keys) => {
  for (const key of keys.split(' ')) await page.keyboard.press(key);
};

/** What the form would send, as quotes with labels and as links. */
async function sent(page, name = 'a') {
  const { documents } = JSON.parse(await page.evaluate((name) => new FormData(document.forms[0]).get(name), name));
  return documents.flatMap(({ text, annotations: [{ units, arguments: links }] }) => {
    const quote = (id) => units.filter((unit) => unit.id === id).map(({ start, end }) => text.slice(start, end));
    return [
      ...units.map(({ id, label }) => [quote(id), label].filter(Boolean).join(' = ')),
      ...links.map(({ premises, kind, conclusion, scheme }) =>
        [premises.map(quote).join(' + '), kind, quote(conclusion), scheme].filter(Boolean).join(' > '),
      ),
    ];
  });
}

/** The reason why Submit was refused, if it was. */
async function submit(page) {
  await press(page, 'Submit');
  return (await page.evaluate(() => window.sent))
    ? undefined
    : (await page.getByRole('alert').first().textContent()).trim();
}

test('the script is at most 250 KB gzipped', () =>
  assert.ok(gzipSync(readFileSync(join(root, 'pkg/argree-task.js'))).length <= 250_000));

test('sentences are labelled by keyboard alone, with undo, and an empty answer is refused with its reason', async (t) => {
  const page = await taskPage(t, one('profile="debate"'));
  assert.match(await submit(page), /Mark something/);
  await page.getByRole('radio').first().focus();
  await type(page, 'Tab Enter ArrowRight 2 ArrowDown Enter End 3 Delete ArrowLeft Enter Control+z');
  assert.deepEqual(await sent(page), [
    'Cars should go. = claim',
    'They pollute the air. = premise',
    'They are loud. = premise',
  ]);
  await type(page, 'Control+Shift+z');
  assert.equal((await sent(page))[2], 'They are loud. = topic-definition');
  assert.equal(await page.getByRole('option', { selected: true, name: /pollute the air\.\s*premise/ }).count(), 1);
  await assertAccessible(page);
  assert.equal(await submit(page), undefined);
});

test('“nothing to mark” is an answer', async (t) => {
  const page = await taskPage(t, one('mode="select" profile="essay"'));
  await page.getByLabel('There is nothing to mark').check();
  assert.equal(await submit(page), undefined);
  assert.deepEqual(
    JSON.parse(await page.evaluate(() => document.querySelector('argree-task').value)).documents[0].annotations[0]
      .units,
    [],
  );
});

test('the split task selects, then labels', async (t) => {
  const page = await taskPage(t, one('mode="split" labels="for, against"'));
  for (const text of ['pollute', 'Buses']) await piece(page, text).click();
  assert.match(await submit(page), /next step/);
  await press(page, 'Next step');
  await piece(page, 'pollute').click();
  assert.match(await submit(page), /each part a label/);
  await assertAccessible(page);
  await page.getByRole('radio', { name: 'against' }).check();
  await piece(page, 'Buses').click();
  assert.deepEqual(await sent(page), ['They pollute the air. = for', 'Buses are slow. = against']);
  assert.equal(await submit(page), undefined);
});

test('spans are marked by dragging, by two clicks and by keys', async (t) => {
  const page = await taskPage(t, one('mode="spans" profile="debate"'));
  await piece(page, 'Cars').dragTo(piece(page, 'go'), { steps: 4 });
  for (const word of ['air', 'pollute']) await piece(page, word).click();
  await type(page, 'ArrowDown Shift+Enter ArrowDown Shift+ArrowRight Shift+ArrowRight 2');
  await page.getByLabel('Label: pollute the air').selectOption('premise');
  await page.getByLabel('Remove: They are loud').click();
  assert.deepEqual(await sent(page), [
    'Cars should go = claim',
    'pollute the air = premise',
    'Buses are slow = premise',
  ]);
  await assertAccessible(page);
});

test('given sentences are narrowed by touch, on a narrow screen', async (t) => {
  const context = await browser.newContext({ hasTouch: true, isMobile: true, viewport: { width: 340, height: 700 } });
  t.after(() => context.close());
  const units = [
    { id: 'u1', start: 0, end: 15, label: 'claim' },
    { id: 'u2', start: 16, end: 37, label: 'premise' },
  ];
  const page = await taskPage(
    t,
    holding({ mode: 'narrow', documents: [{ id: 'd', text: TEXT, annotations: [{ units }] }] }),
    await context.newPage(),
  );
  assert.match(await submit(page), /Narrow a part/);
  for (const word of ['pollute', 'air']) await piece(page, word).tap();
  assert.deepEqual(await sent(page), ['Cars should go. = claim', 'pollute the air = premise']);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 340);
});

test('a graph is built outward from the main thesis, and its errors block the submit', async (t) => {
  const page = await taskPage(t, one('mode="graph" profile="scientific"'));
  await page.getByRole('listbox').focus();
  await type(page, 'Shift+Enter ArrowDown Shift+Enter ArrowDown Shift+Enter ArrowDown Shift+Enter');
  await press(page, 'Next step');
  await press(page, 'Next step');
  await page.getByRole('alert').getByText('Choose the main thesis').waitFor();
  for (const text of ['loud', 'Cars']) await piece(page, text).click();
  await press(page, 'Next step');
  for (const text of ['pollute', 'loud']) await piece(page, text).click();
  await page.getByLabel('only together').check();
  await page.getByLabel('Scheme: 2.').selectOption('Negative Consequences');
  assert.match(await submit(page), /Buses are slow/);
  await assertAccessible(page);

  await press(page, 'Next statement');
  await piece(page, 'Cars').click();
  assert.match(await page.getByRole('alert').textContent(), /circle/);
  await page.getByRole('radio', { name: 'attacks' }).check();
  await piece(page, 'Buses').click();
  assert.deepEqual(await sent(page), [
    ...['Cars should go = main', 'They pollute the air', 'They are loud', 'Buses are slow'],
    'They pollute the air + They are loud > support > Cars should go > Negative Consequences',
    'Buses are slow > attack > They pollute the air',
  ]);
  assert.equal(await submit(page), undefined);
});

test('a practice question gives feedback, must be passed, and is not handed in', async (t) => {
  const answer = { role: 'gold', units: [{ id: 'c', start: 0, end: 15, label: 'claim' }] };
  const task = {
    profile: 'debate',
    practice: [{ id: 'p', text: TEXT, annotations: [answer] }],
    documents: [{ id: 'd', text: 'Trams are best. Bye.' }],
  };
  const page = await taskPage(t, holding(task));
  await piece(page, 'loud').click();
  await press(page, 'Check my answer');
  assert.match(
    await page.locator('.grade').innerText(),
    /0%\. Not yet.*Missed: “Cars should go\.” claim.*Should not be marked: “They are loud\.”/s,
  );
  assert.match(await submit(page), /Practice 1 of 1: Check your answer/);
  for (const text of ['loud', 'Cars']) await piece(page, text).click();
  await press(page, 'Check my answer');
  await press(page, 'Next text');
  await piece(page, 'Trams').click();
  assert.deepEqual(await sent(page), ['Trams are best. = claim']);
});

test('two tasks on a page keep their own answers, drafts and times', async (t) => {
  const page = await openPage(t, '/');
  await page.clock.install();
  await taskPage(t, one('mode="select"') + one('mode="select"').replace('name="a"', 'name="b"'), page);
  const [first, second] = await page.locator('argree-task').all();
  await piece(first, 'Cars').click();
  await page.clock.runFor(20_000);
  await piece(second, 'loud').click();
  await page.clock.runFor(40_000);
  await page.reload();
  await second.getByRole('option', { selected: true }).waitFor();
  assert.deepEqual([await sent(page), await sent(page, 'b')], [['Cars should go.'], ['They are loud.']]);
  const seconds = await page
    .locator('argree-task')
    .evaluateAll((all) => all.map(({ value }) => JSON.parse(value).documents[0].annotations[0].seconds));
  assert.deepEqual(
    seconds.map((own) => Math.floor(own / 20)),
    [1, 2],
  );
  await submit(page);
  assert.deepEqual(await page.evaluate(() => [localStorage.length, sessionStorage.length]), [0, 2]);
});

test('a task that is set up wrongly says so and cannot be submitted, and a text stays text', async (t) => {
  const page = await taskPage(t, one('mode="lable"'));
  assert.match(await submit(page), /set up wrongly.*no mode “lable”/);
  await page.evaluate(() => {
    const element = document.querySelector('argree-task');
    Object.assign(element, {
      lang: 'ja',
      task: { documents: [{ id: 'd', text: '<img src=x>は文です。次の文です。' }] },
    }).removeAttribute('mode');
  });
  await piece(page, '<img').click();
  await page.getByText('提出できます').waitFor();
  assert.deepEqual(await sent(page), ['<img src=x>は文です。']);
});
