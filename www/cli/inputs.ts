// From paths to a corpus.
import { existsSync, readFileSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, join, normalize, resolve } from 'node:path';
import { argreeError, messageOf } from '../api/errors.js';
import {
  type Corpus,
  type InputFile,
  type ProfileChoice,
  type ReadOptions,
  init,
  read,
  readProfile,
} from '../api/index.js';
import { counted } from '../api/wording.js';
import type { Values } from './command.js';
import { showProgress } from './print.js';

/** The library's limit, applied before anything is read into memory. */
const MOST_BYTES = 256 * 2 ** 20;

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  ENOSPC: 'the disk is full',
  ENOTDIR: 'a part of its path is a file, not a folder',
  EISDIR: 'it is a folder',
  EACCES: 'there is no permission for it',
};

/** Runs a file operation, turning the system's error into a coded one. */
export function onFile<T>(path: string, operation: (path: string) => T): T {
  try {
    return operation(path);
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw argreeError('missing-file', CAUSES[code] ?? message, path);
  }
}

const filesRead = new Set<string>();

/** The same through any link to the file, and however its name is spelt. */
function identity(path: string): string {
  const { dev, ino } = statSync(path, { bigint: true, throwIfNoEntry: false }) ?? {};
  return `${dev} ${ino}`;
}

/** Every input is read here, so that none is overwritten. */
export function bytesAt(path: string): Buffer {
  return onFile(path, () => {
    const bytes = readFileSync(path);
    filesRead.add(identity(path));
    return bytes;
  });
}

export function isInput(path: string): boolean {
  return filesRead.has(onFile(path, identity));
}

/** The size of each file at or under `path`. `ancestors` keeps a symbolic link from leading round in a circle. */
function* walk(path: string, ancestors: string[]): Generator<[string, number]> {
  const stats = onFile(path, (path) => statSync(path));
  if (!stats.isDirectory()) {
    if (stats.isFile() || ancestors.length === 0) yield [path, stats.size];
    return;
  }
  const real = realpathSync(path);
  if (ancestors.includes(real)) return;
  for (const name of onFile(path, (path) => readdirSync(path))) {
    if (!name.startsWith('.')) yield* walk(join(path, name), [...ancestors, real]);
  }
}

/** A file that is named on its own brings the text beside it. */
function withCompanion(path: string): string[] {
  const text = path.replace(/\.(ann|xml|json|ann\.json)$/i, '.txt');
  return text !== path && existsSync(text) ? [path, text] : [path];
}

export function filesAt(paths: string[]): InputFile[] {
  if (paths.length === 0) throw argreeError('invalid-argument', 'name at least one file, folder or zip');
  const sizes = new Map<string, number>();
  let total = 0;
  for (const path of paths.map((path) => normalize(path))) {
    let empty = true;
    for (const [name, size] of walk(path, [])) {
      total += sizes.has(name) ? 0 : size;
      if (total > MOST_BYTES)
        throw argreeError('limit-exceeded', 'past the limit of 256 MB of input in one call', name);
      sizes.set(name, size);
      empty = false;
    }
    if (empty) throw argreeError('empty-input', 'the folder holds no files', path);
  }
  showProgress(`Reading ${counted(sizes.size, 'file')}`);
  return [...sizes.keys()].map((name) => ({ name, bytes: bytesAt(name) }));
}

export async function loadFiles(paths: string[]): Promise<InputFile[]> {
  const files = filesAt(paths.flatMap(withCompanion));
  await init();
  return files;
}

/** Without the folders above, which are no one else's business. */
export function titleOf(paths: string[]): string {
  return (
    paths
      .slice(0, 3)
      .map((path) => basename(resolve(path)))
      .join(', ') + (paths.length > 3 ? ', …' : '')
  );
}

/** `a=b,c=d` as an object. */
function pairs(option: string, lists: string[]): Record<string, string> {
  const entries = lists
    .flatMap((list) => list.split(/,(?=[^,]*=)/))
    .map((pair) => /^(.+?)=(.+)$/s.exec(pair)?.slice(1));
  if (entries.includes(undefined))
    throw argreeError('invalid-argument', `--${option} takes NAME=VALUE, with commas between several`);
  return Object.fromEntries(entries.map((entry) => entry?.map((part) => part.trim()) as [string, string]));
}

/** The parts of an option that may be repeated, or hold commas. */
export function listOf(lists: string[] | undefined): string[] | undefined {
  return lists?.flatMap((list) => list.split(',')).map((part) => part.trim());
}

export function numberOf(option: string, value: string | undefined): number | undefined {
  if (value === undefined || /^\d*\.?\d+$/.test(value)) return value === undefined ? undefined : Number(value);
  throw argreeError('invalid-argument', `--${option} takes a number from 0 up, not ${value}`);
}

export function jsonOf(path: string): unknown {
  const bytes = bytesAt(path);
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch (error) {
    throw argreeError('malformed-file', messageOf(error), path);
  }
}

export function readOptions({ format, encoding, layer, by, ...values }: Values): ReadOptions {
  const columns = values.columns === undefined ? undefined : pairs('columns', [values.columns]);
  const unknown = Object.keys(columns ?? {}).find((part) => !['item', 'annotator', 'label', 'gold'].includes(part));
  if (unknown !== undefined)
    throw argreeError('invalid-argument', `--columns names item, annotator, label and gold, but not ${unknown}`);
  const offsets = values.offsets as ReadOptions['offsets'];
  return {
    format,
    encoding,
    layer,
    by,
    columns,
    offsets,
    map: pairs('map', values.map ?? []),
    skipBroken: values['skip-broken'] ?? false,
  };
}

/** A name with no dot or slash in it is a built-in profile's, unless there is such a file. */
export function profileOf({ profile }: Values): ProfileChoice | undefined {
  const isFile =
    profile !== undefined && (/[./\\]/.test(profile) || statSync(profile, { throwIfNoEntry: false })?.isFile());
  return isFile ? readProfile({ name: profile, bytes: bytesAt(profile) }) : profile;
}

export async function readPaths(paths: string[], values: Values): Promise<Corpus> {
  return read(await loadFiles(paths), readOptions(values));
}

/** For commands whose “all is well” would mislead if there were nothing to look at. */
export async function readAnnotations(paths: string[], values: Values, files?: InputFile[]): Promise<Corpus> {
  const corpus = read(files ?? (await loadFiles(paths)), readOptions(values));
  if (corpus.ratings || corpus.documents?.some((document) => document.annotations?.length)) return corpus;
  const why = (corpus.notes ?? []).map((note) => `\n${note}`).join('');
  throw argreeError('empty-input', `there are no annotations in it${why}`, paths.join(', '));
}
