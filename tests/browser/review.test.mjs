// The review page.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { strFromU8, unzipSync } from 'fflate';
import { folder } from '../support/inputs.mjs';
import { assertAccessible, browser, drop, openPage } from '../support/page.mjs';
import { BIBTEX, TITLE, prose } from '../support/papers.mjs';
import { saved, whenSaved } from '../support/viewer.mjs';

const PAGE = '/pkg/site/review.html';
const order = (page) => page.locator('.paper').allInnerTexts();

async function exported(page, format) {
  const files = unzipSync(readFileSync(await saved(page, `Export ${format}`)));
  return Object.fromEntries(Object.entries(files).map(([name, bytes]) => [name.split('.').at(-1), strFromU8(bytes)]));
}

test('a review of five papers is planned, written, reloaded and exported', async (t) => {
  const page = await openPage(t, PAGE);
  await page.getByRole('button', { name: 'Try five made-up papers' }).click();
  await page.getByText('Not cited yet: 5 of 5').waitFor();
  await page.locator('.paper').nth(4).waitFor();
  const planned = await order(page);
  while ((await order(page))[0] === planned[0]) await page.getByRole('button', { name: 'Move down' }).press('Enter');
  assert.deepEqual((await order(page)).slice(0, 2), [planned[1], planned[0]]);

  const [draft, quoted] = [page.getByRole('textbox', { name: 'Draft' }), []];
  await draft.fill('# Bees & hedges\n\n');
  for (let at = 0; at < 5; at++) {
    await page.locator('.paper').nth(at).click();
    const group = /Group \w/.exec((await order(page))[at])[0];
    const first = page.locator('.suggestions li').first().filter({ hasText: group });
    quoted.push((await first.locator('q').textContent()).replace(/\.$/, ''));
    await first.getByRole('button', { name: 'Insert' }).click();
    await page.getByText(`Not cited yet: ${4 - at} of 5`).waitFor();
    assert.equal(await page.locator('.suggestions').getByText(quoted[at]).count(), 0);
  }
  assert.deepEqual(await page.locator('mark').allTextContents(), quoted);
  await draft.fill((await draft.inputValue()).replace(quoted[0], 'In other words'));
  await page.getByText('Still verbatim: 4').waitFor();
  await assertAccessible(page);

  await whenSaved(page);
  const before = [await draft.inputValue(), await order(page)];
  await page.reload();
  await page.getByText('Still verbatim: 4').waitFor();
  assert.deepEqual([await draft.inputValue(), await order(page)], before);
  const [{ md, bib }, { tex }] = [await exported(page, 'Markdown'), await exported(page, 'LaTeX')];
  assert.match(md, /\n\nIn other words \[@\w+\]\. “/);
  assert.deepEqual(
    [md.match(/” \[@/g).length, tex.match(/\\cite\{/g).length, bib.match(/^@article/gm).length],
    [4, 5, 5],
  );
  assert.ok(tex.includes('\\section{Bees \\& hedges}'));

  const elsewhere = await openPage(t, PAGE);
  await drop(elsewhere, await saved(page, 'Download the work'));
  await elsewhere.getByText('Still verbatim: 4').waitFor();
  assert.deepEqual([await elsewhere.getByRole('textbox').inputValue(), await order(elsewhere)], before);
});

async function pdfOf(html) {
  const page = await browser.newPage();
  await page.setContent(html);
  return page.pdf({ margin: { top: 60, left: 80, right: 80 } }).finally(() => page.close());
}

test('a PDF is read; a scan and a broken entry are named, and markup stays text', async (t) => {
  const html = prose().replace(/^(#+ )?(.+)$/gm, (_, hashes, text) =>
    hashes ? `<h${hashes.length - 1}>${text}</h${hashes.length - 1}>` : `<p>${text}</p>`,
  );
  const files = folder({
    'hedges.pdf': await pdfOf(html),
    'scan.pdf': await pdfOf('<div style="border: 99px solid"></div>'),
    'c.bib': `${BIBTEX}@misc{markup, title = {<img src=x onerror=alert(1)>}}\n@misc{cut, title = {Cut`,
  });
  const page = await openPage(t, PAGE);
  await drop(page, files);
  await page.getByText('Not cited yet: 5 of 5').waitFor();
  assert.match(await page.getByRole('alert').innerText(), /c\.bib:20: the entry “cut” is broken.*scan\.pdf: .*a scan/s);
  await page.getByRole('button', { name: '<img src=x onerror=alert(1)>' }).waitFor();
  await page.getByRole('button', { name: 'Fences and their few nests' }).click();
  await page.getByRole('button', { name: 'What others say' }).click();
  const said = page.locator('.suggestions li', { hasText: 'Fences are known to hold hardly any nests' });
  assert.match(await said.innerText(), /Introduction · page 1/);
  await page.getByRole('button', { name: TITLE }).waitFor();
});

test('the other pages download none of it, nor does the review page pdf.js', async (t) => {
  const [context, asked] = [await browser.newContext(), []];
  context.on('request', (request) => asked.push(request.url()));
  await (
    await openPage(t, '/pkg/site/index.html?example=experts', { context })
  )
    .locator('[data-measure]')
    .first()
    .waitFor();
  assert.deepEqual(
    asked.filter((url) => /review|library|pdf/.test(url)),
    [],
  );
  const page = await openPage(t, PAGE, { context });
  await page.getByRole('button', { name: 'Try five made-up papers' }).click();
  await page.locator('.suggestions').waitFor();
  assert.deepEqual(
    [/review\.wasm/, /pdf/].map((name) => asked.some((url) => name.test(url))),
    [true, false],
  );
});
