// Saving files without harming the inputs.
import { existsSync, mkdirSync, realpathSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { argreeError } from '../api/errors.js';
import type { InputFile, Written } from '../api/index.js';
import { onFile } from './inputs.js';

/** A lone file goes to `out` itself if that has its extension, or is a file already. Else `out` is a folder. */
function targets(files: Written['files'], out: string): string[] {
  const existing = statSync(out, { throwIfNoEntry: false });
  const isFile =
    files.length === 1 && (existing ? !existing.isDirectory() : extname(out) === extname(files[0]?.name ?? ''));
  return files.map(({ name }) => (isFile ? out : join(out, name)));
}

export function save(files: Written['files'], out: string, inputs: InputFile[]): void {
  const paths = targets(files, out);
  const sources = new Set(inputs.map(({ name }) => (existsSync(name) ? realpathSync(name) : name)));
  const clash = paths.find((path) => existsSync(path) && sources.has(realpathSync(path)));
  if (clash !== undefined)
    throw argreeError('invalid-argument', 'this is one of the inputs; choose another --out', clash);
  for (const [index, { bytes }] of files.entries()) {
    // Renaming is atomic, so no file is ever seen half written.
    onFile(paths[index] ?? out, (path) => {
      const unfinished = join(dirname(path), `.argree-${process.pid}`);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(unfinished, bytes);
      renameSync(unfinished, path);
    });
  }
}
