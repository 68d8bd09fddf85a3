// Builds pkg/, doing only the steps whose inputs have changed. With --no-npm it never installs npm packages.
import { createHash } from 'node:crypto';
import {
  chmodSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { root, run, runPackage } from './run.mjs';
import { buildSite } from './site.mjs';
import { WASM, ensurePackages, ensureRust, ensureWasmBindgen } from './toolchain.mjs';

const GENERATED = 'www/generated';
/** The sources that only some features have. */
const SOURCES = {
  annotations: 'adjudication|formats|agreement|crowd|reports|bindings.(agreement|annotations|crowd|packing|ratings|viewer)',
  input: 'input|bindings.files',
  task: 'alignment|task|bindings.task',
  parser: 'parser|bindings.parser',
  review: 'review|bindings.review',
};
const BINARIES = [
  { name: 'argree', feature: 'annotations', has: ['annotations', 'input', 'task'], flags: [] },
  { name: 'check', feature: 'check', has: [], flags: [], small: true },
  { name: 'task', feature: 'task', has: ['task'], flags: [], small: true },
  { name: 'parser', feature: 'parser', has: ['parser'], flags: [] },
  { name: 'parser-relaxed', feature: 'parser', has: ['parser'], flags: ['-Ctarget-feature=+relaxed-simd'] },
  { name: 'review', feature: 'review', has: ['review', 'input'], flags: [] },
];

function filesIn(...paths) {
  const within = (path) =>
    filesIn(
      ...readdirSync(path)
        .sort()
        .map((name) => join(path, name)),
    );
  return paths.flatMap((path) => (statSync(path).isDirectory() ? within(path) : path));
}

/** Runs `make` unless `product` exists and was made from these very inputs. */
function step(name, inputs, product, make) {
  const hash = createHash('sha256');
  for (const path of ['scripts/build.mjs', ...inputs]) hash.update(path).update(readFileSync(path));
  const [stamp, digest] = [join('target', 'stamps', name), hash.digest('hex')];
  if (existsSync(product) && existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return;
  console.error(`Building ${name}`);
  rmSync(stamp, { force: true });
  make();
  mkdirSync(join('target', 'stamps'), { recursive: true });
  writeFileSync(stamp, digest);
}

function buildWasm({ name, feature, flags, small }) {
  // Inlined into their callers, the parser's kernels would compete with them for registers.
  const [profile, optimise] = small
    ? ['small', ['-Oz', '--strip-producers']]
    : ['release', ['-O2', '--skip-pass=inlining-optimizing']];
  ensureRust();
  ensureWasmBindgen();
  const crate = ['--lib', '--crate-type', 'cdylib', '--no-default-features', '--features', feature];
  const build = ['--locked', '--profile', profile, '--target', WASM, '--target-dir', 'target'];
  // Given this way, flags reach only this crate, so all binaries share one build of the dependencies.
  run('cargo', ['rustc', ...crate, ...build, '--', '-Ctarget-feature=+simd128', ...flags]);
  const glue = ['--target', 'web', '--omit-default-module-path', '--out-dir', GENERATED, '--out-name', name];
  run('wasm-bindgen', [`target/${WASM}/${profile}/argree.wasm`, ...glue]);
  runPackage('binaryen/bin/wasm-opt', [...optimise, `${GENERATED}/${name}_bg.wasm`, '-o', `${GENERATED}/${name}.wasm`]);
}

function buildPackage() {
  for (const name of readdirSync('pkg')) if (name !== 'README.md') rmSync(join('pkg', name), { recursive: true });
  runPackage('typescript/bin/tsc', ['--declaration', '--emitDeclarationOnly', '--outDir', 'pkg/types']);
  for (const folder of ['cli', 'site', 'examples']) rmSync(`pkg/types/${folder}`, { recursive: true });
  writeFileSync(`${GENERATED}/task.wasm.gz`, gzipSync(readFileSync(`${GENERATED}/task.wasm`), { level: 9 }));
  runPackage('webpack-cli/bin/cli.js', []);
  mkdirSync('pkg/types/generated');
  for (const { name } of BINARIES) {
    copyFileSync(`${GENERATED}/${name}.d.ts`, `pkg/types/generated/${name}.d.ts`);
    if (name === 'task') continue;
    const folders = ['pkg', name === 'check' ? 'pkg/site/examples' : 'pkg/site'];
    for (const folder of folders) copyFileSync(`${GENERATED}/${name}.wasm`, `${folder}/${name}.wasm`);
  }
  for (const folder of ['pkg', 'pkg/site']) copyFileSync('models/review/model.json', `${folder}/review-model.json`);
  buildSite();
  chmodSync('pkg/cli.js', 0o755);
}

process.chdir(root);
if (!process.argv.includes('--no-npm')) ensurePackages();
const rust = filesIn('src', 'Cargo.toml', 'Cargo.lock', '.cargo/config.toml');
for (const binary of BINARIES) {
  const foreign = Object.entries(SOURCES).flatMap(([part, paths]) => (binary.has.includes(part) ? [] : paths));
  const inputs = rust.filter((path) => !new RegExp(`^src.(${foreign.join('|')})`).test(path));
  step(binary.name, inputs, `${GENERATED}/${binary.name}.wasm`, () => buildWasm(binary));
}
step(
  'pkg',
  filesIn('www', 'scripts/site.mjs', 'models/review/model.json', 'webpack.config.js', 'tsconfig.json', 'package-lock.json').filter(
    (path) => !path.endsWith('.gz'),
  ),
  'pkg/cli.js',
  buildPackage,
);
