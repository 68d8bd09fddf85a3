// The task in other people's pages: frames with sandboxes and policies, and each recipe.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text as bodyOf } from 'node:stream/consumers';
import { test } from 'node:test';
import { root } from '../../scripts/run.mjs';
import { folder } from '../support/inputs.mjs';
import { assertAccessible, browser, origin as cdn } from '../support/page.mjs';
import { serve } from '../support/server.mjs';
import { MARKS, assertMerged, prepare, work } from '../support/study.mjs';

const EXAMPLES = join(root, 'pkg/site/examples/task');
const example = (name) => readFileSync(join(EXAMPLES, name), 'utf8');

/** A server of the examples, with further `pages` as `{ path: [content, headers] }`, that keeps what is posted to it. */
async function host(pages = {}) {
  const posts = [];
  const origin = await serve(EXAMPLES, (request, response) => {
    const [content, headers] = pages[request.url] ?? [];
    const reply = (text) =>
      response.writeHead(200, { 'content-type': 'text/html; charset=utf-8', ...headers }).end(text);
    if (request.method === 'POST')
      bodyOf(request).then(
        (body) => (
          posts.push({ path: request.url, ...Object.fromEntries(new URLSearchParams(body)) }),
          reply('Thank you')
        ),
      );
    else if (content) reply(content);
    return request.method === 'POST' || content;
  });
  return { origin, posts };
}

async function visit(t, url) {
  const [page, requests, errors] = [await browser.newPage(), [], []];
  page.on('request', (request) => requests.push(request.url())).on('pageerror', (error) => errors.push(error.message));
  t.after(() => page.close().then(() => assert.deepEqual(errors, [])));
  await page.goto(url);
  return { page, requests };
}

const A = `default-src 'none'; script-src 'unsafe-inline' ${cdn}`;
const B = `${A} 'wasm-unsafe-eval'`;
const FRAMES = {
  'no sandbox': {},
  'only scripts allowed': { sandbox: 'sandbox="allow-scripts"' },
  'forms and its origin allowed too': { sandbox: 'sandbox="allow-scripts allow-forms allow-same-origin"' },
  'a policy that allows only scripts and wasm': { policy: B },
  'a policy that allows workers too': { policy: `${B}; connect-src ${cdn}; worker-src blob: ${cdn}` },
  'a policy that forbids wasm': { policy: A },
};

for (const [name, { sandbox = '', policy }] of Object.entries(FRAMES)) {
  test(`in a frame with ${name}, the task ${policy === A ? 'says so first' : 'works'}, and asks for nothing`, async (t) => {
    const content = `<script src="${cdn}/pkg/argree-task.js"></script><form><argree-task name="a" profile="debate" text="Cars should go. They pollute."><p>Instructions</p></argree-task></form>`;
    const inner = await host({
      '/frame': [
        content,
        { 'content-type': 'text/html; charset=windows-1252', ...(policy && { 'content-security-policy': policy }) },
      ],
    });
    const outer = await host({
      '/': [
        `<link rel="icon" href="data:,"><iframe ${sandbox} width="800" height="600" src="${inner.origin}/frame"></iframe>`,
      ],
    });
    const { page, requests } = await visit(t, outer.origin);
    const [frame, state] = [
      page.frameLocator('iframe'),
      (element) => [element.form.checkValidity(), new FormData(element.form).get('a')],
    ];
    if (policy === A) {
      await frame.getByRole('alert').getByText('Do not start work').waitFor();
      assert.equal(await frame.getByText('Instructions').isVisible(), false);
    } else {
      assert.match(
        await frame.locator('argree-task').evaluate((element) => element.ready.then(() => element.validationMessage)),
        /“There is nothing to mark”/,
      );
      await frame.getByText('They pollute.').click();
      assert.notEqual(
        await frame.locator('.piece.marked').evaluate((piece) => getComputedStyle(piece).boxShadow),
        'none',
      );
    }
    const [isValid, value] = await frame.locator('argree-task').evaluate(state);
    assert.deepEqual([isValid, /"start":16,"end":29,"label":"claim"/.test(value)], [policy !== A, policy !== A]);
    assert.deepEqual(requests, [`${outer.origin}/`, `${inner.origin}/frame`, `${cdn}/pkg/argree-task.js`]);
  });
}

async function handIn(page) {
  await page.getByRole('button', { name: 'Submit' }).click();
  await page.getByText('Thank you', { exact: true }).waitFor();
}

const csv = (rows, separator) =>
  rows.map((row) => row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(separator)).join('\r\n');
const taskOf = (path) => readFileSync(join(path, 'task-1.json'), 'utf8');

test("the whole way by MTurk's form protocol: a task file, three workers, a results file and the consensus", async (t) => {
  const path = prepare('--to', 'json');
  const [platform, own] = [await host(), await host({ '/task-1.json': [taskOf(path)] })];
  const open = (query) =>
    visit(
      t,
      `${own.origin}/external.html?${new URLSearchParams({ task: 1, turkSubmitTo: platform.origin, ...query })}`,
    );
  const preview = await open({ assignmentId: 'ASSIGNMENT_ID_NOT_AVAILABLE' });
  assert.ok(await preview.page.getByRole('button', { name: 'Submit' }).isDisabled());
  for (const [workerId, marks] of Object.entries(MARKS)) {
    const { page } = await open({ assignmentId: `of-${workerId}`, workerId });
    await work(page, marks);
    await handIn(page);
  }
  assert.deepEqual([...new Set(platform.posts.map((post) => post.path))], ['/mturk/externalSubmit']);
  const rows = platform.posts.map(({ assignmentId, annotation }) => ['1', assignmentId.slice(3), annotation]);
  writeFileSync(join(path, 'results.csv'), csv([['HITId', 'WorkerId', 'Answer.annotation'], ...rows], ','));
  assertMerged(join(path, 'results.csv'), path);
});

test("a link's page posts each answer to the requester, as a file that reads as it is", async (t) => {
  const path = prepare('--to', 'json');
  const { origin, posts } = await host({ '/task-1.json': [taskOf(path)] });
  for (const [worker, marks] of Object.entries(MARKS)) {
    const { page } = await visit(t, `${origin}/link.html?task=1&PROLIFIC_PID=${worker}&STUDY_ID=s&SESSION_ID=x`);
    await work(page, marks);
    await handIn(page);
  }
  assertMerged(folder(Object.fromEntries(posts.map(({ annotation }, at) => [`${at}.json`, annotation]))), path);
});

test("Toloka's validate gives the reason, then the answer", async (t) => {
  const path = prepare('--to', 'toloka');
  const [header, cell] = readFileSync(join(path, 'tasks.tsv'), 'utf8').split('\n');
  assert.equal(header, 'INPUT:task');
  // A stand-in for the class that Toloka's documentation describes.
  const platform = `exports = {}; class TolokaHandlebarsTask {
    solution = { output_values: {} };
    getDOMElement() { return document.body; }
    getTask() { return { id: 't1', input_values: { task: ${JSON.stringify(cell.slice(1, -1).replaceAll('""', '"'))} } }; }
    setSolutionOutputValue(name, value) { this.solution.output_values[name] = value; }
  }`;
  const scripts = `<script src="argree-task.js"></script><script>${platform}</script><script src="toloka.js"></script>`;
  const { origin } = await host({
    '/': [`${scripts}${example('toloka.html')}<script>(task = new exports.Task()).onRender()</script>`],
  });
  const rows = [];
  for (const [worker, marks] of Object.entries(MARKS)) {
    const { page } = await visit(t, origin);
    const validate = () => page.evaluate('[task.validate(task.solution), task.solution.output_values.annotation]');
    await page.getByText('Text 1 of 2').waitFor();
    assert.match((await validate())[0].errors.annotation.message, /Text 1 of 2: Mark something/);
    await work(page, marks);
    const [errors, annotation] = await validate();
    assert.equal(errors, null);
    rows.push([annotation, 't1', worker]);
  }
  writeFileSync(
    join(path, 'results.tsv'),
    csv([['OUTPUT:annotation', 'ASSIGNMENT:task_id', 'ASSIGNMENT:worker_id'], ...rows], '\t'),
  );
  assertMerged(join(path, 'results.tsv'), path);
});

test('the example pages open, and are accessible', async (t) => {
  const { origin } = await host();
  for (const name of ['form.html', 'link.html']) {
    const { page } = await visit(t, `${origin}/${name}`);
    await page.getByRole('listbox').last().waitFor();
    await assertAccessible(page);
  }
});
