// Compares a loaded parser with the outputs that PyTorch stored beside its weights.
import assert from 'node:assert/strict';
import { fixture } from './inputs.mjs';

const [document] = fixture('tests/fixtures/homework.json').documents;

/** The size of the difference, relative to the size of what was expected. */
function relativeError(actual, expected) {
  assert.equal(actual.length, expected.length);
  return Math.hypot(...expected.map((value, index) => actual[index] - value)) / Math.hypot(...expected);
}

/** `call(method, ...args)` calls the parser, wherever it is. PyTorch does not round activations, hence the bounds. */
export async function assertMatchesPyTorch(call, model = 'essay') {
  const stored = fixture(`models/${model}/pytorch-outputs.json`);
  const lengths = Object.keys(stored.lastVectors).map(Number);
  const vectors = await call(
    'encode',
    lengths.map((length) => stored.tokens.slice(0, length)),
  );
  let tokens = 0;
  for (const length of lengths) {
    const expected = stored.lastVectors[length];
    tokens += length;
    const error = relativeError(vectors.slice((tokens - 1) * expected.length, tokens * expected.length), expected);
    assert.ok(error < 0.15, `the encoder is off by ${error} at ${length} tokens`);
  }
  const paragraphs = await call('logits', document, { givenUnits: true });
  for (const head of ['tags', 'labels', 'targets', 'relations']) {
    const actual = paragraphs.flatMap(({ tags, units }) =>
      head === 'tags' ? tags.flat() : units.flatMap((unit) => unit[head]),
    );
    const error = relativeError(
      actual,
      stored.paragraphs.flatMap((paragraph) => paragraph[head]),
    );
    assert.ok(error < 0.04, `${head} are off by ${error}`);
  }
}

/** The CPU rounds what attention multiplies. */
export async function assertKernelsMatchTwins(call, backend = 'cpu') {
  const checks = await call('checkKernels');
  assert.deepEqual([...new Set(checks.map(({ tokens }) => tokens))], [1, 7, 129, 511]);
  assert.deepEqual(
    checks.filter(
      ({ kernel, error, passed }) => !passed || !(error < (kernel === 'attention' && backend === 'cpu' ? 0.05 : 1e-3)),
    ),
    [],
  );
}
