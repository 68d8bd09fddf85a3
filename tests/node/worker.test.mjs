import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as local from '../../pkg/index.js';
import * as worker from '../../pkg/worker.js';
import { files, fixture } from '../support/inputs.mjs';

await local.init();
const corpus = fixture('tests/fixtures/homework.json');

test('a worker gives the same results and the same errors', async () => {
  assert.deepEqual(await worker.read(files({ 'c.json': corpus })), corpus);
  assert.deepEqual(
    await worker.check(corpus, { profile: 'scientific' }),
    local.check(corpus, { profile: 'scientific' }),
  );
  await assert.rejects(worker.read(files({ 'c.json': '{\n"a"' })), {
    name: 'ArgreeError',
    code: 'malformed-file',
    file: 'c.json',
    line: 2,
  });
  assert.deepEqual(await worker.agree(corpus), local.agree(corpus));
});

test('a parse can be cancelled midway, and the next one works', async () => {
  let loads = 0;
  const parser = await worker.loadParser({ onProgress: ({ loaded, total }) => (loads += loaded === total) });
  const { text } = corpus.documents[0];
  const before = await parser.parse(text);
  const stale = parser.parse(Array.from({ length: 500 }, (_, number) => `${number}. ${text}`).join('\n'), {
    signal: AbortSignal.timeout(50),
  });
  const next = parser.parse(text);
  await assert.rejects(stale, { name: 'TimeoutError' });
  assert.deepEqual([await next, loads], [before, 1]);
  parser.dispose();
});

test('a worker that dies rejects its call, and the next call starts another', async () => {
  const started = new Promise((resolve) => process.once('worker', resolve));
  const parser = await worker.loadParser({ model: 'tests/stored/model' });
  const before = await parser.parse('Cars should go.');
  const [doomed, next] = [parser.parse('Cars should go. '.repeat(20_000)), parser.parse('Cars should go.')];
  await (await started).terminate();
  await assert.rejects(doomed, { name: 'ArgreeError', code: 'backend-unavailable' });
  assert.deepEqual(await next, before);
  parser.dispose();
});

test('a worker has every call', () => {
  const lacking = Object.keys(local).filter((name) => !(name in worker));
  assert.deepEqual(lacking, ['Validator', 'init']);
});
