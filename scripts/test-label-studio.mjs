// `npm run test:label-studio`: the adapter in a real Label Studio. PYTHON names an interpreter that already has it.
import { dirname, join } from 'node:path';
import { ensureBrowser } from './browser.mjs';
import { ensurePython } from './python.mjs';
import { run } from './run.mjs';

run(process.execPath, ['scripts/build.mjs']);
ensureBrowser();
const python = process.env.PYTHON ?? ensurePython('tests/label-studio/label-studio.txt');
const env = { ...process.env, LABEL_STUDIO: join(dirname(python), 'label-studio') };
run(process.execPath, ['--test', '--test-reporter=spec', 'tests/label-studio/adapter.test.mjs'], {
  stdio: 'inherit',
  env,
});
