// `npm run lint`: every formatter's check, linter and type checker. The build has already run tsc.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ensurePython } from './python.mjs';
import { root, run, runPackage } from './run.mjs';
import { WASM, ensureRust } from './toolchain.mjs';

run(process.execPath, ['scripts/build.mjs']);
ensureRust();
const clippy = (options, flags = []) => run('cargo', ['clippy', '--locked', ...options, '--', '-Dwarnings', ...flags]);
const wasm = (feature) => ['--target', WASM, '--no-default-features', '--features', feature];
// rustfmt does not follow the modules that the rules' registry declares in a macro.
const rules = readdirSync(join(root, 'src/rules/registry')).map((name) => `src/rules/registry/${name}`);
run('cargo', ['fmt', '--all', '--check', '--', ...rules]);
clippy(['--workspace', '--all-targets']);
clippy(wasm('annotations'));
clippy(wasm('check'));
clippy(wasm('task'));
clippy(wasm('review'));
clippy(wasm('parser'));
clippy(wasm('parser'), ['-Ctarget-feature=+relaxed-simd']);

runPackage('prettier/bin/prettier.cjs', ['--check', '--log-level', 'warn', '.']);
runPackage('eslint/bin/eslint.js', ['--max-warnings', '0', '.']);

const python = ensurePython('scripts/linters.txt');
for (const tool of [['ruff', 'format', '--check', 'train', 'bench', 'tests'], ['ruff', 'check'], ['mypy']])
  run(python, ['-m', ...tool]);
