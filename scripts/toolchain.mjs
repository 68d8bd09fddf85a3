// Finds or installs what the build needs. Tools go to the user's cache, so that every clone shares them.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { attempt, fail, output, root, run } from './run.mjs';

export const WASM = 'wasm32-unknown-unknown';
export const cache = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'argree');
/** The oldest Rust that builds the package: earlier Unicode tables take `argree/check` past its size. */
const RUST = '1.96.0';
const cargoToml = readFileSync(join(root, 'Cargo.toml'), 'utf8');

export function addToPath(folder) {
  process.env.PATH = `${folder}${delimiter}${process.env.PATH}`;
}

export function ensurePackages() {
  const stamp = join(root, 'node_modules', '.argree-lock');
  const lock = createHash('sha256')
    .update(readFileSync(join(root, 'package-lock.json')))
    .digest('hex');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === lock) return;
  run('npm', ['ci', '--include=dev', '--ignore-scripts']);
  writeFileSync(stamp, lock);
}

function isRecentRust() {
  const minor = (text) => Number(/1\.(\d+)/.exec(text ?? '')?.[1]);
  return minor(output('rustc', ['--version'])) >= minor(RUST);
}

function hasWasmTarget() {
  return isRecentRust() && existsSync(output('rustc', ['--print', 'target-libdir', '--target', WASM]) ?? '');
}

/** Puts a Rust with the wasm target on the PATH: the user's own if rustup can add the target, else conda-forge's. */
export function ensureRust() {
  if (hasWasmTarget()) return;
  const prefix = join(cache, `rust-${RUST}`);
  if (!existsSync(join(prefix, 'lib', 'rustlib', WASM))) {
    if (isRecentRust() && attempt('rustup', ['target', 'add', WASM], { timeout: 180_000 }) && hasWasmTarget()) return;
    const conda = ['micromamba', 'mamba', 'conda'].find((name) => output(name, ['--version']));
    if (!conda) fail(`Install Rust ${RUST} or later from https://rustup.rs, then run: rustup target add ${WASM}`);
    console.error(`Taking Rust ${RUST} with the wasm target from conda-forge.`);
    const packages = [`rust=${RUST}`, `rust-std-${WASM}=${RUST}`];
    run(conda, [
      'create',
      '--yes',
      '--quiet',
      '--prefix',
      prefix,
      '--override-channels',
      '-c',
      'conda-forge',
      ...packages,
    ]);
  }
  addToPath(join(prefix, 'bin'));
}

export function ensureWasmBindgen() {
  const version = /^wasm-bindgen = "=(.*)"/m.exec(cargoToml)[1];
  const prefix = join(cache, `wasm-bindgen-${version}`);
  addToPath(join(prefix, 'bin'));
  if (output('wasm-bindgen', ['--version'])?.endsWith(version)) return;
  // A debug build compiles in half the time, and is quick enough for binaries of this size.
  const options = ['--version', version, '--locked', '--debug', '--bin', 'wasm-bindgen', '--root', prefix];
  run('cargo', ['install', 'wasm-bindgen-cli', ...options]);
}
