// The manual's examples for pages, and the published site.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { build } from 'vite';
import { root, run } from '../../scripts/run.mjs';
import { fixture } from '../support/inputs.mjs';
import { blocks } from '../support/manual.mjs';
import { openPage, origin, selectWords } from '../support/page.mjs';

const [recogito, labelStudio] = blocks('docs/validation.md', 'ts');

test("the task's example", async (t) => {
  const page = await openPage(t, '/');
  await page.setContent(`<base href="/pkg/">${blocks('docs/tasks.md', 'html')[0]}`);
  await page.getByRole('option', { name: /They pollute/ }).waitFor();
});

test("the viewer's example", async (t) => {
  const page = await openPage(t, '/');
  await page.route('**/corpus.json', (route) => route.fulfill({ json: fixture('tests/stored/adjudication.json') }));
  await page.setContent(blocks('docs/viewer.md', 'html')[0]);
  assert.match(await page.locator('[data-measure="units.jaccard"]').first().textContent(), /0\.67|0\.667/);
});

test("Recogito's example", async (t) => {
  const [setUp, controls] = recogito.split('// From your own controls:');
  const code = `${setUp} globalThis.use = (save) => { const [premiseId, conclusionId] = connection.annotation.units.map(({ id }) => id); ${controls}; return [allowed, reason]; };`;
  const input = join(root, 'example.js');
  const plugins = [
    { name: 'example', resolveId: (id) => (id === input ? id : null), load: (id) => (id === input ? code : null) },
  ];
  const { output } = await build({
    root,
    plugins,
    logLevel: 'silent',
    build: { write: false, assetsInlineLimit: 0, rollupOptions: { input } },
  });
  const page = await openPage(t, '/');
  for (const { fileName, code, source } of output)
    await page.route(`**/${fileName}`, (route) =>
      route.fulfill({ body: Buffer.from(code ?? source), contentType: 'text/javascript' }),
    );
  await page.setContent(
    `<p id="text">Cars should go. They pollute.</p><argree-findings></argree-findings><script type="module" src="${output[0].fileName}"></script>`,
  );
  await page.waitForFunction(() => globalThis.use);
  for (const [count, words] of ['They pollute.', 'Cars should go.'].entries()) {
    await selectWords(page, '#text', words);
    await page.locator('[data-rule="missing-label"]').nth(count).waitFor();
  }
  // The link is allowed, but without labels nothing is saved.
  assert.deepEqual(
    await page.evaluate(() => [globalThis.use((own) => (globalThis.saved = own))[0], globalThis.saved]),
    [true, undefined],
  );
});

test("Label Studio's example", async (t) => {
  const page = await openPage(t, '/');
  await page.evaluate(labelStudio.replace('https://your.server', `${origin}/pkg`));
  await page.locator('argree-findings').waitFor({ state: 'attached' });
});

test('the published pages lead to the site, with its models, and hold the reference', async (t) => {
  run(process.execPath, ['scripts/pages.mjs']);
  const page = await openPage(t, '/target/pages/index.html');
  await page.getByRole('link', { name: 'Playground' }).first().click();
  await page.getByRole('button', { name: 'Ask the parser' }).click();
  await page.getByText(/^Units found: \d+/).waitFor();
  await page.goto(`${origin}/target/pages/api/index.html`);
  await page.getByRole('link', { name: 'argree/review' }).first().click();
  await page.getByRole('link', { name: 'readPapers' }).first().waitFor();
});
