// Whatever JavaScript passes, a call gives a result or a coded error, and the next call works.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { check, init, isArgreeError, read, readProfile } from '../../pkg/index.js';
import { loadParser } from '../../pkg/parser.js';
import { plan, readPapers } from '../../pkg/review.js';
import * as worker from '../../pkg/worker.js';
import { CALLS, PARSER_CALLS } from '../support/calls.mjs';
import { random } from '../support/inputs.mjs';
import { SAMPLES } from '../support/samples.mjs';

const circular = {};
circular.self = circular;
const WRONG = [
  undefined,
  null,
  NaN,
  -1,
  0,
  0.5,
  2 ** 32 - 1,
  2 ** 53,
  1e308,
  '',
  '\ud800',
  true,
  [],
  [[]],
  [null],
  {},
  1n,
  Symbol('s'),
  () => 1,
  circular,
];

/** The path of every value within a value. */
function* paths(value, path = []) {
  if (path.length > 0) yield path;
  if (Array.isArray(value) || value?.constructor === Object)
    for (const key in value) yield* paths(value[key], [...path, key]);
}

function replaced(value, [key, ...rest], wrong) {
  return Object.assign(Array.isArray(value) ? [...value] : { ...value }, {
    [key]: rest.length > 0 ? replaced(value[key], rest, wrong) : wrong,
  });
}

const isCoded = (error) => isArgreeError(error) && typeof error.code === 'string';

async function misuse(call, args) {
  const [before, faults] = [await call(...args), new Map()];
  for (const path of paths(args)) {
    for (const [at, wrong] of WRONG.entries()) {
      try {
        await call(...replaced(args, path, wrong));
      } catch (error) {
        if (!isCoded(error)) faults.set(path.join('.'), `${path.join('.')} = WRONG[${at}]: ${error}`);
      }
    }
  }
  assert.deepEqual([...faults.values()], []);
  assert.deepEqual(await call(...args), before);
}

for (const [name, [call, ...args]] of Object.entries(CALLS)) test(name, () => misuse(call, args));

const model = 'tests/stored/model';
const parser = await loadParser({ model });
for (const [name, args] of Object.entries(PARSER_CALLS)) test(`parser.${name}`, () => misuse(parser[name], args));

test('loadParser', async () => {
  const load = (options) => loadParser(options ?? { model }).then((own) => own.dispose());
  await misuse(load, [{ backend: 'cpu', relaxedSimd: false, model, onProgress() {}, signal: undefined }]);
});

test('a worker', async () => {
  await init();
  await misuse(worker.check, [{ documents: [] }, { stage: 'draft', signal: undefined }]);
});

const READERS = {
  annotations: (files) => check(read(files)),
  profile: ([file]) => check({}, { profile: readProfile(file) }),
  papers: (files) => plan(readPapers(files).papers),
};

/** With a stretch cut out, doubled, or replaced by a large number or a wide character. */
function damaged(rng, bytes) {
  const from = rng.below(bytes.length);
  const to = rng.chance(0.1) ? bytes.length : from + rng.below(12);
  const part = rng.pick([
    '',
    '4294967295',
    '-1',
    '🚋',
    '"',
    '\n',
    Buffer.concat([bytes.subarray(from, to), bytes.subarray(from, to)]),
  ]);
  return Buffer.concat([bytes.subarray(0, from), Buffer.from(part), bytes.subarray(to)]);
}

for (const [kind, use] of Object.entries(READERS)) {
  test(`damaged files: ${kind}`, () => {
    const rng = random(5);
    for (const sample of SAMPLES[kind]) {
      use(sample);
      for (let round = 0; round < 300; round++) {
        const files = sample.map(({ name, bytes }) => ({ name, bytes: rng.chance(0.8) ? damaged(rng, bytes) : bytes }));
        try {
          use(files);
        } catch (error) {
          assert.ok(isCoded(error), `${error} on ${files.map(({ bytes }) => bytes)}`);
        }
      }
    }
  });
}
