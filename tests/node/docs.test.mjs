import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { check, init } from '../../pkg/index.js';
import { root } from '../../scripts/run.mjs';

const block = (page, language) =>
  new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 's').exec(readFileSync(join(root, page), 'utf8'))[1];

for (const page of ['README.md', 'docs/validation.md', 'docs/viewer.md']) {
  test(`the program in ${page} prints what its comments say`, () => {
    const program = block(page, 'js');
    const printed = execFileSync(process.execPath, ['--input-type=module', '--eval', program], {
      cwd: root,
      encoding: 'utf8',
    });
    assert.deepEqual(
      printed.trim().split('\n'),
      [...program.matchAll(/\/\/ (.*)/g)].map(([, comment]) => comment),
    );
  });
}

test("the manual's profile applies to the manual's corpus", async () => {
  await init();
  const { diagnostics } = check(JSON.parse(block('docs/data.md', 'json')), {
    profile: JSON.parse(block('docs/profiles.md', 'json')),
  });
  assert.deepEqual(
    diagnostics.map(({ rule }) => rule),
    ['no-main'],
  );
});
