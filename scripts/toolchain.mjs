// Finds or installs what the build needs. Tools go to the user's cache, so that every clone shares them.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { fail, output, root, run } from './run.mjs';

export const WASM = 'wasm32-unknown-unknown';
export const cache = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'argree');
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

/** Adds the wasm target to the user's Rust. Cargo itself refuses a Rust that is too old. */
export function ensureRust() {
  const library = output('rustc', ['--print', 'target-libdir', '--target', WASM]);
  if (!library) fail('Install Rust from https://rustup.rs.');
  if (!existsSync(library)) run('rustup', ['target', 'add', WASM]);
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
