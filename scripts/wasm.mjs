// The wasm binaries, and how each is made.
import { run, runPackage } from './run.mjs';
import { WASM, ensureRust, ensureWasmBindgen } from './toolchain.mjs';

export const GENERATED = 'www/generated';
/** The sources that only some features have. */
export const SOURCES = {
  annotations:
    'adjudication|formats|agreement|crowd|reports|bindings.(agreement|annotations|crowd|packing|ratings|viewer)',
  input: 'input|bindings.files',
  task: 'alignment|task|bindings.task',
  parser: 'parser|bindings.parser',
  review: 'review|bindings.review',
};
export const BINARIES = [
  { name: 'argree', feature: 'annotations', has: ['annotations', 'input', 'task'], flags: [] },
  { name: 'check', feature: 'check', has: [], flags: [], small: true },
  { name: 'task', feature: 'task', has: ['task'], flags: [], small: true },
  { name: 'parser', feature: 'parser', has: ['parser'], flags: [] },
  { name: 'parser-relaxed', feature: 'parser', has: ['parser'], flags: ['-Ctarget-feature=+relaxed-simd'] },
  { name: 'review', feature: 'review', has: ['review', 'input'], flags: [] },
];

export function buildWasm({ name, feature, flags, small }) {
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
