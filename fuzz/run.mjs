// `npm run fuzz -- TARGET SECONDS`: libFuzzer, with overflow checks, from the tests' own files. Findings are saved in
// target/fuzzing/.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fail, output, run } from '../scripts/run.mjs';
import { ensureRust } from '../scripts/toolchain.mjs';
import { fixture } from '../tests/support/inputs.mjs';
import { SAMPLES } from '../tests/support/samples.mjs';

const packed = (files) => Buffer.concat(files.flatMap(({ name, bytes }) => [Buffer.from(`\x1c${name}\n`), bytes]));
const manifest = JSON.stringify(fixture('tests/stored/model/manifest.json'));
const weights = readFileSync('tests/stored/model/weights.safetensors');
const SEEDS = {
  ...Object.fromEntries(Object.entries(SAMPLES).map(([name, samples]) => [name, samples.map(packed)])),
  model: [Buffer.concat([Buffer.from(`${manifest}\nCars should go, because they pollute. They are loud.\n`), weights])],
};

const [target, seconds = '300'] = process.argv.slice(2);
if (!(target in SEEDS)) fail(`Usage: npm run fuzz -- ${Object.keys(SEEDS).join('|')} [SECONDS]`);
ensureRust();
const host = output('rustc', ['--print', 'host-tuple']);
const coverage = ['level=4', 'inline-8bit-counters', 'pc-table', 'trace-compares'].map(
  (own) => `-Cllvm-args=-sanitizer-coverage-${own}`,
);
const env = {
  ...process.env,
  ARGREE_FUZZ: target,
  RUSTFLAGS: ['--cfg=fuzzing', '-Cpasses=sancov-module', ...coverage].join(' '),
};
run(
  'cargo',
  ['build', '--locked', '--package', 'argree-fuzz', '--features', 'link', '--profile', 'fuzz', '--target', host],
  { env },
);

const folder = `target/fuzzing/${target}`;
mkdirSync(folder, { recursive: true });
SEEDS[target].forEach((seed, at) => writeFileSync(`${folder}/seed-${at}`, seed));
const limits = [`-max_total_time=${seconds}`, '-timeout=10', '-rss_limit_mb=2048'];
run(
  `target/${host}/fuzz/argree-fuzz`,
  [folder, ...limits, `-artifact_prefix=${folder}-`, '-fork=1', '-ignore_crashes=1'],
  { env },
);
