// Chromium pages on the built package.
import assert from 'node:assert/strict';
import { after } from 'node:test';
import axe from 'axe-core';
import { launchChromium } from '../../scripts/browser.mjs';
import { root } from '../../scripts/run.mjs';
import { serve } from './server.mjs';

export const [browser, origin] = await Promise.all([launchChromium(), serve(root)]);
after(() => browser.close());

/** A page that fails the test `t` if a script throws, breaks the page's policy, or asks anything of another origin. */
export async function openPage(t, path = '/pkg/site/index.html', { context, ...options } = {}) {
  const page = await (context ?? browser).newPage(options);
  const [url, faults] = [new URL(path, origin), []];
  const own = url.protocol === 'file:' ? url.href : url.origin;
  page.setDefaultTimeout(Number(process.env.ARGREE_PATIENCE_MS ?? 60_000));
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
  page.on(
    'request',
    (request) =>
      request
        .url()
        .replace(/^blob:/, '')
        .startsWith(own) || faults.push(request.url()),
  );
  t.after(() => page.close().then(() => assert.deepEqual(faults, [])));
  await page.goto(url.href);
  return page;
}

export { drop } from './dropping.mjs';

export const figureOn = (page, measure) => page.locator(`[data-measure="${measure}"]`).textContent();

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run({ preload: false }));
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id} ${nodes[0].html} ${nodes[0].failureSummary}`),
    [],
  );
}

/** Selects words in an element's text by dragging the mouse over them. */
export async function selectWords(page, selector, words) {
  const [from, to] = await page
    .locator(selector)
    .first()
    .evaluate((element, words) => {
      const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
      while (walker.nextNode() && !walker.currentNode.data.includes(words));
      const [node, range] = [walker.currentNode, new Range()];
      return [0, words.length].map((offset) => {
        range.setStart(node, node.data.indexOf(words) + offset);
        range.collapse(true);
        const { x, y, height } = range.getBoundingClientRect();
        return [x + (offset ? -1 : 1), y + height / 2];
      });
    }, words);
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 5 });
  await page.mouse.up();
}
