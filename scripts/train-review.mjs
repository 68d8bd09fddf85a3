// `npm run train:review -- PAPERS SCISUMM`: makes the review assistant's examples, and fits its trees.
import { resolve } from 'node:path';
import { ensurePython } from './python.mjs';
import { run } from './run.mjs';

const [EXAMPLES, stdio] = ['target/review-examples.jsonl', 'inherit'];
const folders = process.argv.slice(2).map((path) => resolve(process.env.INIT_CWD ?? '', path));

if (folders.length !== 2) {
  console.error(
    'Usage: npm run train:review -- PAPERS SCISUMM\nThey are a folder of papers in Markdown, and that of CL-SciSumm 2018.',
  );
  process.exit(2);
}
run(process.execPath, ['scripts/build.mjs']);
run(process.execPath, ['train/review/examples.mjs', ...folders, EXAMPLES], { stdio });
run(ensurePython('train/review/review.txt'), ['train/review/trees.py', EXAMPLES, 'models/review/model.json'], {
  stdio,
});
run(process.execPath, ['scripts/build.mjs']);
