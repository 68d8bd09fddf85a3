// Follows the example page's recipe in a real Label Studio, on loopback and with its reporting off.
import assert from 'node:assert/strict';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort, startHost } from '../support/host.mjs';
import { folder } from '../support/inputs.mjs';
import { browser, openPage, selectWords } from '../support/page.mjs';

const TEXT = '🚋 Build a tram line. It is cheap to run. Trams last long. Rails wear slowly.';
const [EMAIL, PASSWORD] = ['annotator@example.invalid', 'only-for-this-test'];

async function startLabelStudio(t) {
  const port = await freePort();
  const quiet = { SENTRY_DSN: '', FRONTEND_SENTRY_DSN: '', COLLECT_ANALYTICS: 'false', LATEST_VERSION_CHECK: 'false' };
  const args = [
    'start',
    '--no-browser',
    '--internal-host',
    '127.0.0.1',
    '--port',
    port,
    '--data-dir',
    folder({}),
    '--username',
    EMAIL,
    '--password',
    PASSWORD,
  ];
  return startHost(t, join(dirname(process.env.PYTHON), 'label-studio'), args, quiet, port);
}

test('a cycle shows up live, and blocks Submit until it is mended', { timeout: 400_000 }, async (t) => {
  const example = await openPage(t, '/pkg/site/examples/label-studio.html');
  const [configuration, recipe] = await Promise.all(
    ['#configuration', '#recipe'].map((id) => example.locator(id).textContent()),
  );
  const origin = await startLabelStudio(t);
  const page = await browser.newPage({ viewport: { width: 1500, height: 900 } });
  await page.route(
    (url) => url.hostname !== '127.0.0.1',
    (route) => route.abort(),
  );
  await page.goto(`${origin}/user/login/`);
  await page.locator('[name=email]').fill(EMAIL);
  await page.locator('[name=password]').fill(PASSWORD);
  await Promise.all([page.waitForURL((url) => !url.pathname.includes('login')), page.keyboard.press('Enter')]);
  const api = async (path, data) =>
    (await page.request.fetch(`${origin}/api/${path}`, { method: data ? 'POST' : 'GET', data })).json();
  const project = await api('projects', { title: 'Trams', label_config: configuration });
  const task = await api(`projects/${project.id}/tasks`, { data: { text: TEXT } });
  await page.goto(`${origin}/projects/${project.id}/data?task=${task.id}`);
  await page.locator('.lsf-htx-richtext').waitFor();
  await page.evaluate(recipe);
  await page.getByText('No findings.').waitFor();

  const marks = {
    'Build a tram line': 'MajorClaim',
    'It is cheap to run': 'Claim',
    'Trams last long': 'Premise',
    'Rails wear slowly': 'Premise',
  };
  for (const [words, label] of Object.entries(marks)) {
    await page.locator('.lsf-label__text').getByText(label, { exact: true }).click();
    await selectWords(page, '.lsf-htx-richtext', words);
  }
  const region = (words) => page.locator('.htx-highlight', { hasText: words });
  async function link(premise, conclusion) {
    await page.keyboard.press('Escape');
    await region(premise).click();
    await page.keyboard.press('Alt+r');
    await region(conclusion).click();
    await page.evaluate(() =>
      globalThis.Htx.annotationStore.selected.relationStore.relations.at(-1).setRelations(['supports']),
    );
  }
  const finding = (rule) => page.locator(`[data-rule="${rule}"]`);
  await finding('unreachable').first().waitFor();
  await link('cheap', 'Build');
  await link('Rails', 'Trams last');
  await link('Trams last', 'Rails');
  assert.match(await finding('cycle').textContent(), /“Trams last long”, “Rails wear slowly” run in a circle/);

  const saved = async () => (await api(`tasks/${task.id}`)).annotations;
  const submit = page.locator('button[name=submit]');
  await submit.click();
  await sleep(1500);
  assert.deepEqual(await saved(), []);

  await finding('cycle').getByRole('button', { name: 'Delete the link' }).click();
  await finding('cycle').waitFor({ state: 'detached' });
  await link('Trams last', 'cheap');
  await page.getByText('No findings.').waitFor();
  await Promise.all([
    page.waitForResponse((response) => /annotations/.test(response.url()) && response.request().method() === 'POST'),
    submit.click(),
  ]);
  const [{ result }] = await saved();
  assert.deepEqual(
    result.flatMap(({ value }) => value?.text ?? []),
    Object.keys(marks),
  );
  assert.equal(result.filter(({ type }) => type === 'relation').length, 3);
});
