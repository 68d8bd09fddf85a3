// The parser beside onnxruntime-web, which runs the same int8 weights.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { trainingExamples } from '../pkg/parser.js';
import { root } from '../scripts/run.mjs';
import { firefoxVersion, inFirefox } from '../tests/support/firefox.mjs';
import { fixture } from '../tests/support/inputs.mjs';
import { isolate, serve } from '../tests/support/server.mjs';
import { encoderGraph, readTensors } from './onnx.mjs';

const MODULE = '/bench/encoder-page.mjs';
const MODEL = join(root, 'models/essay');

/** The essay is the tests' own, with each paragraph of its body three times; that gives it the usual length. */
async function prepare() {
  const graphs = { 'standard operators': '/target/bench/standard.onnx', 'fused operators': '/target/bench/fused.onnx' };
  mkdirSync(join(root, 'target/bench'), { recursive: true });
  for (const path of Object.values(graphs))
    writeFileSync(join(root, path), encoderGraph(MODEL, path.includes('fused')));
  const lines = fixture('tests/fixtures/homework.json').documents[0].text.trim().split('\n');
  const text = lines.map((line, at) => (at > 1 && at < lines.length - 1 ? `${line} ${line} ${line}` : line)).join('\n');
  const vocabulary = String(readTensors(join(MODEL, 'weights.safetensors'))('vocabulary').rawData);
  const documents = [{ id: 'essay', text, annotations: [{ annotator: 'none', units: [] }] }];
  const essay = (await trainingExamples({ documents }, vocabulary)).map((own) => [
    1,
    1,
    ...own.title,
    1,
    ...own.tokens,
    1,
  ]);
  const tokens = [...essay.flat(), ...essay.flat()];
  const jobs = Object.fromEntries([16, 32, 128, 512].map((length) => [`${length} tokens`, [tokens.slice(0, length)]]));
  console.log(`The essay has ${essay.flat().length} tokens in ${essay.length} paragraphs`);
  return { graphs, jobs: { ...jobs, essay }, text };
}

/** Runs one of the page's functions in a process of its own. Gives its value, and by how many MB that process peaked. */
async function inChromium(page, origin, name, ...args) {
  const browser = page.context().browser();
  const session = await browser.newBrowserCDPSession();
  const renderers = async () =>
    (await session.send('SystemInfo.getProcessInfo')).processInfo.filter(({ type }) => type === 'renderer');
  const peak = ({ id }) => /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))[1] * 1024e-6;
  const peaks = async () =>
    new Map(process.platform === 'linux' ? (await renderers()).map((own) => [own.id, peak(own)]) : []);
  const fresh = await browser.newPage();
  await fresh.goto(origin);
  await fresh.waitForTimeout(300);
  const before = await peaks();
  const value = await fresh.evaluate(
    async ([module, name, args]) => (await import(module))[name](...args),
    [MODULE, name, args],
  );
  const growth = Math.max(0, ...[...(await peaks())].map(([id, after]) => after - (before.get(id) ?? after)));
  await fresh.close();
  return { value, growth };
}

function show(title, rows) {
  const rounded = (row) =>
    Object.fromEntries(Object.entries(row).map(([name, value]) => [name, Number(value.toPrecision(3))]));
  console.log(title);
  console.table(Object.fromEntries(Object.entries(rows).map(([name, row]) => [name, rounded(row)])));
}

function showRace(title, rows) {
  const race = (times) => {
    const own = Object.entries(times).filter(([name]) => name.startsWith('argree'));
    const peer = Math.min(
      ...Object.keys(times)
        .filter((name) => name.startsWith('onnx'))
        .map((name) => times[name]),
    );
    return {
      'onnxruntime-web': peer,
      ...Object.fromEntries(
        own.flatMap(([name, ms]) => [
          [name, ms],
          [`lead, ${name.slice(8)}`, peer / ms],
        ]),
      ),
    };
  };
  show(
    `${title}; median ms, beside onnxruntime-web's faster graph`,
    Object.fromEntries(Object.entries(rows).map(([job, times]) => [job, race(times)])),
  );
}

export async function benchEncoder(page) {
  const [input, origin] = await Promise.all([prepare(), serve(root, isolate)]);
  const run = async (name, ...args) => (await inChromium(page, origin, name, input, ...args)).value;
  showRace('One thread', await run('timeEncoders'));
  showRace('onnxruntime-web on two threads', await run('timeEncoders', { threads: 2 }));
  if (firefoxVersion) showRace(`${firefoxVersion}, one thread`, await inFirefox(MODULE, 'timeEncoders', input));
}

export async function benchGpu(page) {
  const [{ jobs, ...input }, origin] = await Promise.all([prepare(), serve(root, isolate)]);
  const few = { ...input, jobs: { '32 tokens': jobs['32 tokens'], essay: jobs.essay } };
  showRace('WebGPU', (await inChromium(page, origin, 'timeEncoders', few, { provider: 'webgpu' })).value);
}

export async function benchParser(page) {
  const [input, origin] = await Promise.all([prepare(), serve(root)]);
  const run = (name, ...args) => inChromium(page, origin, name, input, ...args);
  show('Median ms', { parse: (await run('timeEdits')).value });
  const stalls = {};
  for (const entry of ['worker', 'parser']) stalls[`argree/${entry}`] = (await run('longestStalls', entry)).value;
  show("The longest wait of the page's event loop, in ms", stalls);
  const starts = {};
  for (const graph of [undefined, ...Object.keys(input.graphs)]) {
    const runs = [];
    while (runs.length < 5) runs.push(await run('coldStart', graph));
    const middle = (field) => runs.map((own) => own[field]).sort((a, b) => a - b)[2];
    starts[graph ? `onnxruntime-web, ${graph}` : 'argree'] = { ms: middle('value'), 'peak MB': middle('growth') };
  }
  show('From a cold page to the first result, on loopback; medians', starts);
  show('MB of wasm memory after so many parses', { memory: (await run('memoryOverParses')).value });
  const size = (...files) => ({
    'KB gzipped': files.reduce((sum, file) => sum + gzipSync(readFileSync(join(root, file))).length / 1e3, 0),
  });
  const peer = ['ort.wasm.min.mjs', 'ort-wasm-simd-threaded.mjs', 'ort-wasm-simd-threaded.wasm'];
  show('The runtime', {
    argree: size('pkg/parser.js', 'pkg/parser-relaxed.wasm'),
    'onnxruntime-web, without WebGPU': size(...peer.map((file) => `node_modules/onnxruntime-web/dist/${file}`)),
  });
}
