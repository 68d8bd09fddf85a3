// pkg/, from the TypeScript and the wasm binaries.
import { chmodSync, copyFileSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { runPackage } from './run.mjs';
import { buildSite } from './site.mjs';
import { BINARIES, GENERATED } from './wasm.mjs';

export function buildPackage() {
  for (const name of readdirSync('pkg')) if (name !== 'README.md') rmSync(join('pkg', name), { recursive: true });
  // This is the current TypeScript. The older `typescript` is there for typescript-eslint and TypeDoc, which need its API.
  runPackage('@typescript/native/bin/tsc', ['--declaration', '--emitDeclarationOnly', '--outDir', 'pkg/types']);
  for (const folder of ['cli', 'site', 'examples']) rmSync(`pkg/types/${folder}`, { recursive: true });
  writeFileSync(`${GENERATED}/task.wasm.gz`, gzipSync(readFileSync(`${GENERATED}/task.wasm`), { level: 9 }));
  runPackage('webpack-cli/bin/cli.js', []);
  mkdirSync('pkg/types/generated');
  for (const { name } of BINARIES) {
    const types = readFileSync(`${GENERATED}/${name}.d.ts`, 'utf8');
    writeFileSync(`pkg/types/generated/${name}.d.ts`, `/// <reference lib="esnext.disposable" />\n${types}`);
    if (name === 'task') continue;
    const folders = ['pkg', name === 'check' ? 'pkg/site/examples' : 'pkg/site'];
    for (const folder of folders) copyFileSync(`${GENERATED}/${name}.wasm`, `${folder}/${name}.wasm`);
  }
  for (const folder of ['pkg', 'pkg/site']) copyFileSync('models/review/model.json', `${folder}/review-model.json`);
  buildSite();
  chmodSync('pkg/cli.js', 0o755);
}
