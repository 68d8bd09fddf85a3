// `npm run test:label-studio` and `npm run test:turkle`: tests in a real host. PYTHON names an interpreter that has it.
import { ensureBrowser } from './browser.mjs';
import { ensurePython } from './python.mjs';
import { run } from './run.mjs';

const [host] = process.argv.slice(2);
run(process.execPath, ['scripts/build.mjs']);
ensureBrowser();
const env = { ...process.env, PYTHON: process.env.PYTHON ?? ensurePython(`tests/${host}/${host}.txt`) };
run(process.execPath, ['--test', '--test-reporter=spec', `tests/${host}/host.test.mjs`], { stdio: 'inherit', env });
