// Builds pkg/, doing only the steps whose inputs have changed. With --no-npm it never installs npm packages.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildPackage } from './package.mjs';
import { root } from './run.mjs';
import { ensurePackages } from './toolchain.mjs';
import { BINARIES, GENERATED, SOURCES, buildWasm } from './wasm.mjs';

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
  for (const path of inputs) hash.update(path).update(readFileSync(path));
  const [stamp, digest] = [join('target', 'stamps', name), hash.digest('hex')];
  if (existsSync(product) && existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return;
  console.error(`Building ${name}`);
  rmSync(stamp, { force: true });
  make();
  mkdirSync(join('target', 'stamps'), { recursive: true });
  writeFileSync(stamp, digest);
}

process.chdir(root);
if (!process.argv.includes('--no-npm')) ensurePackages();
const rust = filesIn('src', 'scripts/wasm.mjs', 'Cargo.toml', 'Cargo.lock', '.cargo/config.toml');
for (const binary of BINARIES) {
  const foreign = Object.entries(SOURCES).flatMap(([part, paths]) => (binary.has.includes(part) ? [] : paths));
  const inputs = rust.filter((path) => !new RegExp(`^src.(${foreign.join('|')})`).test(path));
  step(binary.name, inputs, `${GENERATED}/${binary.name}.wasm`, () => buildWasm(binary));
}
step(
  'pkg',
  filesIn(
    'www',
    'scripts/package.mjs',
    'scripts/site.mjs',
    'models/review/model.json',
    'webpack.config.js',
    'tsconfig.json',
    'package-lock.json',
  ).filter((path) => !path.endsWith('.gz')),
  'pkg/cli.js',
  buildPackage,
);
