import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/run.mjs';

test("the README's program prints what its comments say", () => {
  const [, program] = /```js\n(.*?)```/s.exec(readFileSync(join(root, 'README.md'), 'utf8'));
  const printed = execFileSync(process.execPath, ['--input-type=module', '--eval', program], {
    cwd: root,
    encoding: 'utf8',
  });
  assert.deepEqual(
    printed.trim().split('\n'),
    [...program.matchAll(/\/\/ (.*)/g)].map(([, comment]) => comment),
  );
});
