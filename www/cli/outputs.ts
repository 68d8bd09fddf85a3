// Saving files without harming the inputs.
import { existsSync, mkdirSync, realpathSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { argreeError } from '../api/errors.js';
import type { InputFile, ReportFormat, Written } from '../api/index.js';
import type { Values } from './command.js';
import { onFile } from './inputs.js';
import { printRemarks } from './print.js';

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

const REPORT_EXTENSIONS: Record<string, ReportFormat> = { '.md': 'markdown', '.tex': 'latex', '.csv': 'csv' };

/** `--to`, or else what the name of `--out` implies. */
export function reportFormat({ to, out, json }: Values): ReportFormat | undefined {
  if (json && (to ?? out) !== undefined)
    throw argreeError('invalid-argument', '--json prints; give it no --to or --out');
  return (to as ReportFormat | undefined) ?? REPORT_EXTENSIONS[extname(out ?? '')];
}

/** Saves a report's files in a folder; or else prints, or saves, the first and main one. */
export function deliver(files: Written['files'], out: string | undefined, inputs: InputFile[]): void {
  const isOne = out === undefined || extname(out) === extname(files[0]?.name ?? '');
  if (isOne && files.length > 1)
    printRemarks('note', ['This is the main table; a folder as --out gets the others too.']);
  if (out === undefined) process.stdout.write(files[0]?.bytes ?? '');
  else save(isOne ? files.slice(0, 1) : files, out, inputs);
}
