// `npm test`: the Rust, Node and browser tests. With --shared, instead, the tests on the public corpora.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ensureBrowser, ensureVulkan } from './browser.mjs';
import { root, run } from './run.mjs';
import { ensureRust } from './toolchain.mjs';

const shared = process.argv.includes('--shared');
const stdio = 'inherit';

run(process.execPath, ['scripts/build.mjs']);
ensureBrowser();
if (!shared) {
  ensureRust();
  ensureVulkan();
  run('cargo', ['test', '--locked'], { stdio });
}
const folders = shared ? ['tests/shared'] : ['tests/node', 'tests/browser'];
const tests = folders.flatMap((folder) => readdirSync(join(root, folder)).map((name) => join(folder, name)));
run(process.execPath, ['--test', '--test-reporter=spec', ...tests], { stdio });
