import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fixture } from '../support/inputs.mjs';
import { openPage } from '../support/page.mjs';
import { assertKernelsMatchTwins, assertMatchesPyTorch } from '../support/pytorch.mjs';

const [{ text, annotations }] = fixture('tests/fixtures/homework.json').documents;

async function load(t, options) {
  const page = await openPage(t, '/');
  const facts = await page.evaluate(async (options) => {
    globalThis.parser = await (await import('/pkg/parser.js')).loadParser(options);
    return [globalThis.parser.backend, globalThis.parser.device];
  }, options);
  return {
    facts,
    call: (method, ...args) => page.evaluate(([method, args]) => globalThis.parser[method](...args), [method, args]),
  };
}

for (const [options, device] of [
  [{ backend: 'cpu' }, /^relaxed SIMD$/],
  [{ backend: 'cpu', relaxedSimd: false }, /^SIMD$/],
  [{ backend: 'webgpu' }, /GPU|adapter/],
]) {
  test(`the parser with ${JSON.stringify(options)}`, async (t) => {
    const { facts, call } = await load(t, options);
    assert.equal(facts[0], options.backend);
    assert.match(facts[1], device);
    await t.test('its kernels match their twins', () => assertKernelsMatchTwins(call));
    await t.test("its network matches PyTorch's stored outputs", () => assertMatchesPyTorch(call));
    await t.test('it finds most of the units that the author meant, and links them', async () => {
      const { units, arguments: links } = await call('parse', text);
      const isFound = (meant) => units.some(({ start, end }) => start === meant.start && end === meant.end);
      assert.ok(annotations[0].units.filter(isFound).length >= 7);
      assert.ok(links.length >= 6);
    });
  });
}

test('auto takes a hardware GPU, and never a software adapter', async (t) => {
  const page = await openPage(t, '/');
  const isSoftware = await page.evaluate(
    async () => (await navigator.gpu.requestAdapter({ powerPreference: 'high-performance' })).info.isFallbackAdapter,
  );
  assert.equal((await load(t, {})).facts[0], isSoftware ? 'cpu' : 'webgpu');
});
