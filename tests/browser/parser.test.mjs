import assert from 'node:assert/strict';
import { test } from 'node:test';
import { root } from '../../scripts/run.mjs';
import { fixture } from '../support/inputs.mjs';
import { browser, openPage, origin } from '../support/page.mjs';
import { assertKernelsMatchTwins, assertMatchesPyTorch } from '../support/pytorch.mjs';
import { serve } from '../support/server.mjs';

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
    await t.test('its kernels match their twins', () => assertKernelsMatchTwins(call, options.backend));
    await t.test("its network matches PyTorch's stored outputs", () => assertMatchesPyTorch(call));
    await t.test('it finds most of the units that the author meant, and links them', async () => {
      const { units, arguments: links } = await call('parse', text);
      const isFound = (meant) => units.some(({ start, end }) => start === meant.start && end === meant.end);
      assert.ok(annotations[0].units.filter(isFound).length >= 7);
      assert.ok(links.length >= 6);
    });
  });
}

test('both CPU builds give the very same logits', async (t) => {
  const [relaxed, plain] = [await load(t, { backend: 'cpu' }), await load(t, { backend: 'cpu', relaxedSimd: false })];
  assert.deepEqual(await relaxed.call('logits', text), await plain.call('logits', text));
});

test('auto takes a hardware GPU, and never a software adapter', async (t) => {
  const page = await openPage(t, '/');
  const isSoftware = await page.evaluate(
    async () => (await navigator.gpu.requestAdapter({ powerPreference: 'high-performance' })).info.isFallbackAdapter,
  );
  assert.equal((await load(t, {})).facts[0], isSoftware ? 'cpu' : 'webgpu');
});

test('auto measures a device that it takes for hardware, and says what it found', async (t) => {
  const page = await openPage(t, '/');
  const { backend, reason } = await page.evaluate(async () => {
    const disguise = { isFallbackAdapter: false, description: 'disguised', vendor: '', architecture: '', device: '' };
    for (const [name, value] of Object.entries(disguise))
      Object.defineProperty(globalThis.GPUAdapterInfo.prototype, name, { value });
    const { backend, reason } = await (await import('/pkg/parser.js')).loadParser();
    return { backend, reason };
  });
  assert.match(reason, backend === 'cpu' ? /the GPU was the slower/ : /the GPU was the faster from \d+ tokens/);
});

for (const fault of ['lost', 'full']) {
  test(`a device that is ${fault} hands its call to the CPU`, async (t) => {
    const page = await openPage(t, '/');
    const { before, after, parsed, expected } = await page.evaluate(
      async ([text, fault]) => {
        const { requestDevice } = globalThis.GPUAdapter.prototype;
        let device;
        globalThis.GPUAdapter.prototype.requestDevice = async function (options) {
          return (device = await requestDevice.call(this, options));
        };
        const { loadParser } = await import('/pkg/parser.js');
        const parser = await loadParser({ backend: 'webgpu' });
        const [before, create] = [parser.backend, device.createBuffer.bind(device)];
        if (fault === 'full') device.createBuffer = (options) => create({ ...options, size: 2 ** 40 });
        else device.queue.submit = () => device.destroy();
        const parsed = await parser.parse(text);
        const expected = await (await loadParser({ backend: 'cpu' })).parse(text);
        return { before, after: [parser.backend, parser.reason], parsed, expected };
      },
      [text, fault],
    );
    assert.deepEqual([before, after[0], parsed], ['webgpu', 'cpu', expected]);
    assert.match(after[1], /^WebGPU cannot be used/);
  });
}

test('a pass is one submission with the bindings of the last, and a change of links encodes nothing', async (t) => {
  const page = await openPage(t, '/');
  const counts = await page.evaluate(async () => {
    const parser = await (await import('/pkg/parser.js')).loadParser({ backend: 'webgpu' });
    const counted = async (work) => {
      const calls = { submit: 0, createBindGroup: 0, createBuffer: 0, createComputePipeline: 0 };
      for (const name of Object.keys(calls)) {
        const { prototype } = name === 'submit' ? globalThis.GPUQueue : globalThis.GPUDevice;
        prototype[name] = new Proxy(prototype[name], { apply: (...call) => (calls[name]++, Reflect.apply(...call)) });
      }
      await work();
      return Object.values(calls);
    };
    const text = 'Cars should go, because they pollute.\nBikes are quicker.';
    await parser.parse(`${text} They are cheap.`);
    await parser.parse(`${text} They are fun.`, { cache: false });
    let parsed;
    const first = await counted(async () => (parsed = await parser.parse(text, { cache: false })));
    const annotations = [{ annotator: 'a', units: [...parsed.units.slice(1), { id: 'x', start: 0, end: 4 }] }];
    return [first, await counted(() => parser.suggest({ id: 'd', text, annotations }))];
  });
  assert.deepEqual(counts, [
    [1, 0, 0, 0],
    [0, 0, 0, 0],
  ]);
});

test('weights come from the cache the second time, unless that copy is damaged', async (t) => {
  const page = await openPage(t, '/');
  let requests = 0;
  page.on('request', (request) => (requests += request.url().endsWith('.safetensors')));
  const load = async () => {
    await page.evaluate(async () => (await (await import('/pkg/parser.js')).loadParser({ backend: 'cpu' })).dispose());
    while (!(await page.evaluate(async () => (await (await caches.open('argree-models')).keys()).length)));
    return requests;
  };
  assert.deepEqual([await load(), await load()], [1, 1]);
  await page.evaluate(async () => {
    const cache = await caches.open('argree-models');
    await cache.put((await cache.keys())[0], new Response('damaged'));
  });
  assert.equal(await load(), 2);
});

test('a worker starts from another origin, in a page without a cache', async (t) => {
  const library = await serve(root, (_, response) => void response.setHeader('access-control-allow-origin', '*'));
  const page = await browser.newPage();
  t.after(() => page.close());
  await page.goto(origin);
  const roles = await page.evaluate(
    async ([library, text]) => {
      Object.defineProperty(globalThis, 'caches', { value: undefined });
      const role = async (entry) =>
        (await (await (await import(`${library}/pkg/${entry}.js`)).loadParser()).parse(text)).role;
      return [await role('worker'), await role('parser')];
    },
    [library, text],
  );
  assert.deepEqual([roles, page.workers().length], [['model', 'model'], 1]);
});
