// The manual's examples run, and its links lead somewhere.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { check, init, write } from '../../pkg/index.js';
import { root } from '../../scripts/run.mjs';
import { csv } from '../support/exports.mjs';
import { folder, random } from '../support/inputs.mjs';
import { PAGES, blocks, textOf } from '../support/manual.mjs';
import { BIBTEX, prose } from '../support/papers.mjs';
import { study } from '../support/simulation.mjs';

await init();
const node = (cwd, ...args) => execFileSync(process.execPath, args, { cwd, encoding: 'utf8', stdio: 'pipe' });

/** A folder with every file that the manual's commands name. */
function workplace() {
  const { documents } = study(random(1), {
    documents: 4,
    size: 5,
    annotators: ['w17', 'w52', 'w60', 'w61'],
    noise: 0.2,
  });
  const brat = (name) =>
    write({ documents }, { format: 'brat' }).files.map((file) => [`${name}/${file.name}`, file.bytes]);
  const answers = documents.flatMap((own) =>
    own.annotations.map((work) => [
      own.id,
      work.annotator,
      JSON.stringify({ format: 'argree/1', documents: [{ ...own, annotations: [work] }] }),
    ]),
  );
  const [tests, practice] = documents.map((own) => ({
    documents: [{ ...own, annotations: own.annotations.slice(0, 1) }],
  }));
  const text = 'Cars should go. They pollute.';
  return folder({
    ...Object.fromEntries(['annotations', 'round1', 'round2'].flatMap(brat)),
    'results.csv': csv([['HITId', 'WorkerId', 'Answer.annotation'], ...answers]),
    'ratings.csv': 'item,annotator,label\n1,a,never\n1,b,sometimes\n2,a,always\n2,b,always',
    'tests.json': tests,
    'practice.json': practice,
    'papers/hedges.md': prose(),
    'papers/c.bib': BIBTEX,
    ...Object.fromEntries(
      ['texts/cars.txt', 'essay.txt', 'text.txt', 'draft.md', 'summary.txt', 'reference.txt'].map((name) => [
        name,
        text,
      ]),
    ),
  });
}

for (const page of PAGES) {
  for (const program of blocks(page, 'js')) {
    test(`the program in ${page} prints what its comments say`, () => {
      assert.deepEqual(
        node(root, '--input-type=module', '--eval', program).trim().split('\n'),
        [...program.matchAll(/\/\/ (.*)/g)].map(([, comment]) => comment),
      );
    });
  }

  // `view` does not end, and has tests of its own. A trained model is stood in for by a stored one.
  for (const [, line] of blocks(page, 'sh')
    .join('')
    .matchAll(/^(?:npx )?argree (?!view)([^#\n]*)/gm)) {
    test(`${page}: argree ${line}`, () => {
      const args = line
        .trim()
        .split(' ')
        .map((word) => (word === 'my-model' ? join(root, 'tests/stored/model') : word));
      try {
        node(workplace(), join(root, 'pkg/cli.js'), ...args);
      } catch ({ status, stderr }) {
        assert.deepEqual([args[0], status], ['check', 1], stderr);
      }
    });
  }

  test(`the links in ${page}`, () => {
    const anchors = (target) =>
      [...textOf(target).matchAll(/^#+ (.*)/gm)].map(([, own]) =>
        own
          .toLowerCase()
          .replace(/[^\w -]/g, '')
          .replaceAll(' ', '-'),
      );
    const broken = [...textOf(page).matchAll(/\]\((?!http)([^)#]*)(?:#([^)]*))?\)/g)].filter(([, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return !existsSync(join(root, target)) || (anchor && !anchors(target).includes(anchor));
    });
    assert.deepEqual(
      broken.map(([link]) => link),
      [],
    );
  });
}

test("the manual's profile applies to the manual's corpus", () => {
  const [corpus, profile] = ['data', 'profiles'].map((name) => JSON.parse(blocks(`docs/${name}.md`, 'json')[0]));
  assert.deepEqual(
    check(corpus, { profile }).diagnostics.map(({ rule }) => rule),
    ['no-main'],
  );
});
