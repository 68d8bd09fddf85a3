import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { wasmBytes } from '../support/memory.mjs';

setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc');
const { CALLS } = await import('../support/calls.mjs');
const { PAST_LIMITS } = await import('../support/limits.mjs');

test('100,000 calls, half of them refused, leak nothing', () => {
  const calls = Object.values(CALLS);
  function usedAfter(count) {
    for (let at = 0; at < count / 2; at++) {
      const [call, first, ...rest] = calls[at % calls.length];
      call(first, ...rest);
      assert.throws(() => call(7, ...rest), { name: 'ArgreeError' });
    }
    collect();
    return [wasmBytes(), process.memoryUsage().heapUsed];
  }
  const [before, after] = [usedAfter(10_000), usedAfter(100_000)];
  assert.ok(after[0] - before[0] <= 2 ** 17 && after[1] - before[1] < 2 ** 21, `from ${before} to ${after}`);
});

for (const [limit, prepare] of Object.entries(PAST_LIMITS)) {
  test(`past ${limit}, a call is refused within 512 MB`, async () => {
    const call = await prepare();
    await assert.rejects(async () => call(), { code: 'limit-exceeded', message: new RegExp(limit) });
    assert.ok(wasmBytes() < 2 ** 29, `${wasmBytes()}`);
  });
}
