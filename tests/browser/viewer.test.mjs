import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { agree, snapshot } from '../../pkg/index.js';
import { root } from '../../scripts/run.mjs';
import { firefoxVersion, inFirefox } from '../support/firefox.mjs';
import { annotation, argree, corpusOf, folder, random } from '../support/inputs.mjs';
import { assertAccessible, drop, figureOn, openPage } from '../support/page.mjs';
import { study } from '../support/simulation.mjs';
import { goTo, saved } from '../support/viewer.mjs';

const corpus = study(random(3), { documents: 12, size: 9, annotators: [...'pqr'], noise: 0.3 });
const result = agree(corpus);
const site = (query) => `/pkg/site/index.html${query}`;

test('the first screen is at most 250 KB gzipped, with no wasm', async (t) => {
  const page = await openPage(t);
  await page.getByText('Drop annotation files').waitFor();
  const urls = await page.evaluate(() => [
    location.href,
    ...performance.getEntriesByType('resource').map(({ name }) => name),
  ]);
  const sizes = urls.map((url) => gzipSync(readFileSync(join(root, new URL(url).pathname))).length);
  assert.ok(sizes.reduce((a, b) => a + b) <= 250_000, String(urls));
  await assertAccessible(page);
});

for (const [example, colorScheme, locale, width] of [
  ['experts', 'light', 'en', 1280],
  ['experts', 'dark', 'ja', 360],
  ['crowd', 'dark', 'ru', 1280],
  ['ratings', 'light', 'ru', 360],
]) {
  test(`each view of ${example} is accessible and fits: ${colorScheme}, ${locale}, ${width} wide`, async (t) => {
    const page = await openPage(t, site(`?example=${example}`), {
      colorScheme,
      locale,
      viewport: { width, height: 800 },
    });
    await page.locator('.figure').first().waitFor();
    assert.equal(await page.locator('html').getAttribute('lang'), locale);
    const tabs = await page.locator('.tabs a').evaluateAll((links) => links.map((link) => link.hash));
    assert.equal(tabs.length, 6);
    for (const hash of [
      ...tabs,
      ...(example === 'experts' ? ['#view=examples', '#view=document&display=beside'] : []),
    ]) {
      await page.evaluate((hash) => (location.hash = hash), hash);
      await page.waitForTimeout(100);
      await page.locator('.busy', { hasText: /./ }).waitFor({ state: 'detached' });
      await page.locator('.page .card').first().waitFor();
      assert.equal(await page.getByRole('alert').count(), 0, hash);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width, hash);
      await assertAccessible(page);
    }
  });
}

test('figures are the library’s, and each leads to its examples, then to their place, by keyboard', async (t) => {
  const page = await openPage(t);
  await drop(page, folder({ 'study.json': corpus }));
  for (const name of ['units.jaccard', 'links.alpha'])
    assert.equal(await figureOn(page, name), result.measures[name].value.toFixed(2));

  await page.getByRole('link', { name: /^p, q: / }).press('Enter');
  const ofPair = result.disagreements.filter(({ annotators }) => annotators.join() === 'p,q');
  await page.getByText(`1–25 of ${ofPair.length}`).first().waitFor();
  await page.locator('.examples a').first().press('Enter');
  await page.getByText(/^Disagreement \d+ of/).waitFor();
  assert.equal(await page.getByRole('combobox', { name: 'Document' }).inputValue(), ofPair[0].document);
  const step = async () => Number(/\d+/.exec(await page.getByText(/^Disagreement \d+ of/).textContent()));
  const first = await step();
  for (const key of 'jjk') await page.keyboard.press(key);
  assert.equal(await step(), first + 1);
  await page.getByRole('button', { name: 'Side by side' }).press('Enter');
  await page.reload();
  assert.deepEqual([await step(), await page.locator('.names span').allTextContents()], [first + 1, [...'pqr']]);
  await page.locator('.sheet').press('ArrowDown');
  await page.getByRole('heading', { name: /^Unit \d+/ }).waitFor();

  await goTo(page, 'Overview');
  const { labels, counts } = result.confusions.labels;
  await page.getByRole('link', { name: `${labels[0]}, ${labels[1]}: ${counts[0][1]}` }).click();
  await page.locator('.examples li').first().waitFor();
  for (const example of await page.locator('.examples li').all())
    for (const label of labels.slice(0, 2))
      assert.ok((await example.locator('.tag').allTextContents()).includes(label));
});

test('a broken file is named and the rest open; a failure or a cancellation leaves the open study', async (t) => {
  const page = await openPage(t);
  await drop(page, folder({ 'cut.json': '{"documents": [', 'study.json': corpus }));
  assert.match(await page.getByRole('alert').textContent(), /cut\.json:1: .*cut off/);
  const before = await figureOn(page, 'units.jaccard');
  await drop(page, folder({ 'only.json': '{"documents": [' }));
  await page.getByText(/only\.json:1/).waitFor();
  await page.route('**/argree.wasm', () => undefined);
  await page.context().route('**/study.js', () => undefined);
  await drop(page, folder({ 'table.csv': 'item,annotator,label\n1,a,x\n1,b,y\n' }));
  await page.getByRole('button', { name: 'Cancel' }).click();
  assert.deepEqual([await page.getByRole('progressbar').count(), await figureOn(page, 'units.jaccard')], [0, before]);
});

test('columns, annotators, labels and an earlier round can be chosen, and are remembered', async (t) => {
  const rows = ['s1,ann,yes', 's1,bo,Y', 's1,cy,no', 's2,ann,no', 's2,bo,no', 's2,cy,yes'];
  const [page, files] = [await openPage(t), folder({ 'table.csv': ['what,who,said', ...rows].join('\n') })];
  await drop(page, files);
  await page.getByText('its columns cannot be told').waitFor();
  for (const [column, part] of Object.entries({ what: 'item', who: 'annotator', said: 'label' }))
    await page.getByLabel(column).selectOption(part);
  await page.getByRole('button', { name: 'Apply' }).click();
  assert.equal(await figureOn(page, 'labels.percent'), (1 / 6).toFixed(2));

  await goTo(page, 'Data');
  await page.getByRole('checkbox', { name: 'cy' }).uncheck();
  await page.getByLabel('Y →', { exact: true }).fill('yes');
  await page.getByRole('button', { name: 'Apply' }).click();
  assert.equal(await figureOn(page, 'labels.percent'), '1.00');
  await page.reload();
  assert.equal(await figureOn(page, 'labels.percent'), '1.00');

  await goTo(page, 'Data');
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    page.getByRole('button', { name: /earlier round/ }).click(),
  ]);
  await chooser.setFiles({
    name: 'first.csv',
    mimeType: 'text/csv',
    buffer: Buffer.from('what,who,said\ns1,ann,yes\ns1,bo,no\ns2,ann,no\ns2,bo,no\n'),
  });
  assert.match(await page.getByRole('row', { name: 'Same label' }).innerText(), /0\.50\s+1\.00\s+0\.50/);
});

const MARKUP = '<img src=x onerror=alert(1)></script><!--';

async function assertStaysText(page) {
  for (const hash of ['', 'view=examples', 'view=crowd', 'view=document', 'view=document&display=overlaid']) {
    await page.evaluate((hash) => (location.hash = hash), hash);
    await page.waitForTimeout(100);
    await page.locator('.page').getByText(MARKUP).filter({ visible: true }).first().waitFor();
    assert.equal(await page.locator('img').count(), 0);
  }
}

test('markup in texts, labels and names stays text: on the page, in the one-file report and in charts', async (t) => {
  const text = `Secret ${MARKUP} plan. It helps.`;
  const works = [MARKUP, 'q', 'r'].map((name, at) => {
    const own = annotation(text, { u: `Secret ${MARKUP} plan.`, v: 'It helps.' }, [], name);
    own.units[0].label = at ? 'claim' : MARKUP;
    return {
      ...own,
      arguments: [{ id: 'r', premises: ['v'], conclusion: 'u', kind: 'support', scheme: at ? 'Sign' : MARKUP }],
    };
  });
  const files = folder({
    '<img src=x>.json': { documents: [{ ...corpusOf(text, ...works).documents[0], id: MARKUP }] },
  });
  const page = await openPage(t);
  await drop(page, join(files, '<img src=x>.json'));
  await assertStaysText(page);
  const drawing = readFileSync(await saved(page, /as SVG/), 'utf8');
  const parsed = await page.evaluate((svg) => {
    const own = new DOMParser().parseFromString(svg, 'image/svg+xml');
    return [own.querySelectorAll('img, script, parsererror').length, own.documentElement.textContent];
  }, drawing);
  assert.ok(parsed[0] === 0 && parsed[1].includes(MARKUP));

  await goTo(page, 'Share');
  const fromCommand = (...more) => {
    const path = join(folder({}), 'report.html');
    assert.equal(argree('agree', files, '--html', path, ...more).status, 0);
    return path;
  };
  for (const [path, hasTexts] of [
    [await saved(page, 'With the texts'), true],
    [await saved(page, 'Without the texts'), false],
    [fromCommand(), true],
    [fromCommand('--no-texts'), false],
  ]) {
    assert.equal(readFileSync(path, 'utf8').includes('Secret'), hasTexts);
    const report = await openPage(t, pathToFileURL(path).href, { offline: true });
    assert.equal(await figureOn(report, 'schemes.match'), (1 / 3).toFixed(2));
    await assertStaysText(report);
    await assertAccessible(report);
  }
  assert.match(readFileSync(await saved(page, 'Agreement, as LaTeX'), 'utf8'), /\\textless\{\}img/);
  assert.ok(readFileSync(await saved(page, 'Agreement, as CSV')).includes('measures.csv'));
});

test('the parser gives its opinion on request', async (t) => {
  const page = await openPage(t, site('?example=experts#view=document'));
  await page.getByRole('button', { name: 'Ask the parser' }).click();
  await page.locator('[data-rule^=model-]').first().waitFor();
});

test('a site opens its own data by a relative URL, and nobody else’s', async (t) => {
  const page = await openPage(t, site('?data=../../tests/fixtures/homework.json#view=document'));
  await page.locator('.lane').first().waitFor();
  await (await openPage(t, site('?data=//example.invalid/a.json'))).getByText('Only data on this site').waitFor();
});

test('argree view opens the given files, for loopback alone', async (t) => {
  const server = spawn(process.execPath, [
    join(root, 'pkg/cli.js'),
    'view',
    folder({ 'study.json': corpus }),
    '--port',
    '0',
  ]);
  t.after(() => server.kill());
  const [url] = /http\S+/.exec(await once(server.stdout, 'data'));
  assert.equal(
    await figureOn(await openPage(t, url), 'links.jaccard'),
    result.measures['links.jaccard'].value.toFixed(2),
  );
  const [renamed] = await once(get(`${url}corpus.json`, { headers: { host: 'example.invalid' } }), 'response');
  assert.deepEqual([renamed.resume().statusCode, (await fetch(`${url}study.json`)).status], [403, 404]);
});

test('the elements draw plain results in someone else’s page', async (t) => {
  const page = await openPage(t, '/');
  await page.evaluate(
    async ([agreement, whole]) => {
      await import('/pkg/viewer.js');
      const element = (name, properties) => Object.assign(document.createElement(name), properties);
      document.body.append(
        element('argree-overview', { agreement }),
        element('argree-document', { overlay: whole.overlays[0] }),
        element('argree-crowd', { crowd: whole.crowd }),
      );
    },
    [result, snapshot(corpus)],
  );
  assert.equal(await figureOn(page, 'units.jaccard'), result.measures['units.jaccard'].value.toFixed(2));
  await Promise.all([
    page.locator('.lane').first().waitFor(),
    page.getByRole('heading', { name: 'Workers' }).waitFor(),
  ]);
});

test(
  'in Firefox, an example opens and a decision survives a reload',
  { skip: !firefoxVersion && 'Firefox is not installed' },
  async () => {
    const { figures, lanes, decided } = await inFirefox('/tests/support/viewer-page.mjs', 'smoke');
    assert.ok(figures.length === 5 && figures.every((own) => own > 0.3 && own <= 1) && lanes > 10, String(figures));
    assert.match(decided, /1\/\d|✓/);
  },
);
