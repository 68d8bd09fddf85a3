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
const ONLY_IN_MAIN =
  'adjudication|formats|agreement|crowd|reports|bindings.(agreement|annotations|crowd|packing|ratings|viewer)';
const NOT_IN_PARSER = new RegExp(`^src.(${ONLY_IN_MAIN}|alignment|task|bindings.(check|task))`);
const NOT_IN_TASK = new RegExp(`^src.(${ONLY_IN_MAIN}|parser|bindings.parser)`);
const NOT_IN_CHECK = new RegExp(`${NOT_IN_TASK.source}|^src.(alignment|task|bindings.task)`);
const BINARIES = [
  { name: 'argree', feature: 'annotations', ignores: /^src.(parser|bindings.parser)/, flags: [] },
  { name: 'check', feature: 'check', ignores: NOT_IN_CHECK, flags: [], small: true },
  { name: 'task', feature: 'task', ignores: NOT_IN_TASK, flags: [], small: true },
  { name: 'parser', feature: 'parser', ignores: NOT_IN_PARSER, flags: [] },
  { name: 'parser-relaxed', feature: 'parser', ignores: NOT_IN_PARSER, flags: ['-Ctarget-feature=+relaxed-simd'] },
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
  buildSite();
  chmodSync('pkg/cli.js', 0o755);
}

process.chdir(root);
if (!process.argv.includes('--no-npm')) ensurePackages();
const rust = filesIn('src', 'Cargo.toml', 'Cargo.lock', '.cargo/config.toml');
for (const binary of BINARIES) {
  const inputs = rust.filter((path) => !binary.ignores.test(path));
  step(binary.name, inputs, `${GENERATED}/${binary.name}.wasm`, () => buildWasm(binary));
}
step(
  'pkg',
  filesIn('www', 'scripts/site.mjs', 'webpack.config.js', 'tsconfig.json', 'package-lock.json').filter(
    (path) => !path.endsWith('.gz'),
  ),
  'pkg/cli.js',
  buildPackage,
);
