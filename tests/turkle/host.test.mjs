// The whole way through a real Turkle, on loopback: the task file, three workers, Turkle's results file, the consensus.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/run.mjs';
import { freePort, startHost } from '../support/host.mjs';
import { browser, origin as cdn } from '../support/page.mjs';
import { MARKS, assertMerged, prepare, work } from '../support/study.mjs';

test('three workers do a task in Turkle, and their results merge', { timeout: 200_000 }, async (t) => {
  const [path, port] = [prepare(), await freePort()];
  const template = readFileSync(join(root, 'pkg/site/examples/task/turkle.html'), 'utf8');
  writeFileSync(join(path, 'template.html'), template.replace('src="', `src="${cdn}/pkg/`));
  const origin = await startHost(t, process.env.PYTHON, [join(root, 'tests/turkle/server.py'), path, port], {}, port);
  async function logIn(name) {
    const page = await browser.newPage();
    await page.route(
      (url) => url.hostname !== '127.0.0.1',
      (route) => route.abort(),
    );
    await page.goto(`${origin}/login/`);
    for (const field of ['username', 'password']) await page.locator(`[name=${field}]`).fill(name);
    await Promise.all([page.waitForURL(`${origin}/`), page.keyboard.press('Enter')]);
    return page;
  }
  for (const [name, marks] of Object.entries(MARKS)) {
    const page = await logIn(name);
    await page.getByText('Accept next Task').click();
    const frame = page.frameLocator('iframe');
    await frame.getByText('Text 1 of 2').waitFor();
    await frame.locator('#submitButton').click();
    await frame.getByRole('alert').getByText('Mark something').waitFor();
    await work(frame, marks);
    await Promise.all([page.waitForURL(`${origin}/`), frame.locator('#submitButton').click()]);
  }
  const results = await (await logIn('requester')).request.get(`${origin}/admin/turkle/batch/1/download/`);
  writeFileSync(join(path, 'results.csv'), await results.body());
  assertMerged(join(path, 'results.csv'), path);
});
