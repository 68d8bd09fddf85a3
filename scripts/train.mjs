// `npm run train -- RECIPE [OPTIONS]`. The PYTHON variable names an interpreter that already has the requirements.
import { ensurePython } from './python.mjs';
import { run } from './run.mjs';

run(process.execPath, ['scripts/build.mjs']);
run(process.env.PYTHON ?? ensurePython('train/requirements.txt'), ['train/train.py', ...process.argv.slice(2)], {
  stdio: 'inherit',
});
