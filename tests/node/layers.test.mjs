// Dependencies run one way.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/run.mjs';
import { filesUnder } from '../support/inputs.mjs';

/** A module may use only those in earlier rows. */
const RUST = [
  ['text', 'sorting', 'arranging', 'arborescence'],
  ['error', 'limits'],
  ['model', 'input'],
  ['rules', 'review'],
  ['alignment', 'formats', 'parser'],
  ['agreement', 'task'],
  ['adjudication', 'crowd'],
  ['reports'],
  ['bindings'],
];
const WEB = [['generated'], ['api'], ['elements', 'viewer'], ['adapters', 'cli', 'site'], ['examples']];

const sources = (folder, pattern) =>
  filesUnder(join(root, folder), pattern).map(({ name, bytes }) => ({
    name,
    module: /^[^/\\.]+/.exec(name)[0],
    text: String(bytes),
  }));

function wrongWay(layers, files, usesOf) {
  const rank = (module) => layers.findIndex((row) => row.includes(module));
  assert.deepEqual(
    files.filter(({ module }) => rank(module) < 0).map(({ name }) => name),
    [],
  );
  const uses = files.flatMap((file) =>
    usesOf(file)
      .filter((used) => used !== file.module)
      .map((used) => ({ ...file, used })),
  );
  assert.ok(uses.length > 100);
  return uses.filter(({ module, used }) => rank(used) >= rank(module)).map(({ name, used }) => `${name} uses ${used}`);
}

const rust = sources('src', /(?<!^lib)\.rs$/);

test('in Rust', () => {
  const usesOf = ({ text }) =>
    [...text.matchAll(/\bcrate::(\{[^;]*\}|\w+)/g)].flatMap(([, names]) => names.match(/(?<=^|[{,]\s*)[a-z_]+/g) ?? []);
  // An error words the limit on nesting, and a limit gives an error.
  assert.deepEqual(wrongWay(RUST, rust, usesOf), ['error.rs uses limits']);
});

test('in TypeScript', () => {
  const usesOf = ({ name, text }) =>
    [...text.matchAll(/(?:from|import) ?\(?'(\.[^']*)'/g)].map(
      ([, path]) => /^[^/\\]+/.exec(join(name, '..', path))[0],
    );
  assert.deepEqual(wrongWay(WEB, sources('www', /^(?!generated).*\.ts$/), usesOf), []);
});

test('only the bindings know JavaScript or the features', () => {
  const knowing = rust.filter(
    ({ module, text }) => module !== 'bindings' && /\b(js_sys|wasm_bindgen)\b|cfg\([^)]*\bfeature\b/.test(text),
  );
  assert.deepEqual(
    knowing.map(({ name }) => name),
    [],
  );
});
