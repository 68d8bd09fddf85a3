// Chromium pages on the built package.
import assert from 'node:assert/strict';
import { after } from 'node:test';
import axe from 'axe-core';
import { launchChromium } from '../../scripts/browser.mjs';
import { root } from '../../scripts/run.mjs';
import { serve } from './server.mjs';

export const [browser, origin] = await Promise.all([launchChromium(), serve(root)]);
after(() => browser.close());

/** A page that fails the test `t` if a script throws, or if anything is asked of another origin. */
export async function openPage(t, path = '/pkg/site/index.html') {
  const page = await browser.newPage();
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('request', (request) => request.url().startsWith(origin) || faults.push(request.url()));
  t.after(() => page.close().then(() => assert.deepEqual(faults, [])));
  await page.goto(origin + path);
  return page;
}

/** Drags files or folders from the disk onto the page, through the browser's own input pipeline. */
export async function drop(page, ...files) {
  await page.getByText('Drop annotation files').waitFor();
  const session = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await session.send('Input.dispatchDragEvent', {
      type,
      x: 200,
      y: 150,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
}

export const figureOn = (page, measure) => page.locator(`[data-measure="${measure}"]`).textContent();

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run());
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id} ${nodes[0].html}`),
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
