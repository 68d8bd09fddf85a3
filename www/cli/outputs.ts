// Saving files without harming the inputs.
import { existsSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { argreeError } from '../api/errors.js';
import type { ReportFormat, Written } from '../api/index.js';
import { counted } from '../api/wording.js';
import type { Values } from './command.js';
import { isInput, onFile } from './inputs.js';
import { print, printRemarks, showProgress } from './print.js';

/** A lone file goes to `out` itself if that has its extension, or is a file already. Else `out` is a folder. */
function targets(files: Written['files'], out: string): string[] {
  const existing = statSync(out, { throwIfNoEntry: false });
  const isFile =
    files.length === 1 && (existing ? !existing.isDirectory() : extname(out) === extname(files[0]?.name ?? ''));
  return files.map(({ name }) => (isFile ? out : join(out, name)));
}

/** Files take their names only once all are written, and renaming is atomic, so none is ever seen half written. */
export function save(files: Written['files'], out: string): void {
  const paths = onFile(out, () => targets(files, out));
  const clash = paths.find(isInput);
  if (clash !== undefined)
    throw argreeError('invalid-argument', 'this is one of the inputs; choose another place to write to', clash);
  showProgress(`Writing ${counted(files.length, 'file')}`);
  const unfinished = paths.map((path, index) => join(dirname(path), `.argree-${process.pid}-${index}`));
  try {
    for (const [index, path] of paths.entries())
      onFile(path, () => {
        mkdirSync(dirname(path), { recursive: true });
        writeFileSync(unfinished[index]!, files[index]!.bytes);
      });
    paths.forEach((path, index) => onFile(path, () => renameSync(unfinished[index]!, path)));
  } catch (error) {
    unfinished.filter(existsSync).forEach((path) => rmSync(path));
    throw error;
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
export function deliver(files: Written['files'], out: string | undefined): void {
  const isOne = out === undefined || extname(out) === extname(files[0]?.name ?? '');
  if (isOne && files.length > 1)
    printRemarks('note', ['This is the main table; a folder as --out gets the others too.']);
  if (out === undefined) print(files[0]?.bytes ?? '');
  else save(isOne ? files.slice(0, 1) : files, out);
}
