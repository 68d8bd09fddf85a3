// `argree/worker`: the same calls as promises, off the main thread. They need no `init`.
import { argreeError } from './errors.js';
import { absolute } from './models.js';
import { optionsOf } from './options.js';
import type { CallOptions, LoadOptions, Parser } from './parser.js';
import type { SnapshotOptions } from './snapshot.js';
import { Thread } from './thread.js';
import type * as types from './types.js';
import type { Calls, ParserCall } from './worker-thread.js';

export type * from './types.js';
export { isArgreeError } from './errors.js';

export interface Cancellable {
  signal?: AbortSignal;
}

export type WorkerParser = Pick<Parser, 'backend' | 'device' | 'reason' | 'info' | 'dispose' | ParserCall>;

const shared = new Thread();

async function ask<Name extends keyof Calls>(
  name: Name,
  inputs: unknown[],
  options: Cancellable | undefined,
): Promise<Awaited<ReturnType<Calls[Name]>>> {
  const { signal, ...rest } = optionsOf(options);
  return await shared.call(name, [...inputs, rest] as Parameters<Calls[Name]>, signal);
}

export function read(files: types.InputFile[], options?: types.ReadOptions & Cancellable) {
  return ask('read', [files], options);
}

export function inspect(files: types.InputFile[], options?: types.ReadOptions & Cancellable) {
  return ask('inspect', [files], options);
}

export function readProfile(file: types.InputFile, options?: Cancellable) {
  return ask('readProfile', [file], options);
}

export function write(corpus: types.Corpus, options: types.WriteOptions & Cancellable) {
  return ask('write', [corpus], options);
}

export function check(corpus: types.Corpus, options?: types.CheckOptions & Cancellable) {
  return ask('check', [corpus], options);
}

export function fix(corpus: types.Corpus, options?: types.CheckOptions & Cancellable) {
  return ask('fix', [corpus], options);
}

export function agree(corpus: types.Corpus, options?: types.AgreeOptions & Cancellable) {
  return ask('agree', [corpus], options);
}

export function overlay(corpus: types.Corpus, options?: types.AgreeOptions & Cancellable) {
  return ask('overlay', [corpus], options);
}

export function snapshot(corpus: types.Corpus, options?: SnapshotOptions & Cancellable) {
  return ask('snapshot', [corpus], options);
}

export function crowd(corpus: types.Corpus, options?: types.CrowdOptions & Cancellable) {
  return ask('crowd', [corpus], options);
}

export function tasks(corpus: types.Corpus, options?: types.TaskOptions & Cancellable) {
  return ask('tasks', [corpus], options);
}

export function adjudicate(
  document: types.Document,
  agreed: types.Draft,
  options?: types.AdjudicateOptions & Cancellable,
) {
  return ask('adjudicate', [document, agreed], options);
}

export function grade(
  document: types.Document,
  right: types.Draft,
  given: types.Draft,
  options?: types.QuestionOptions & Cancellable,
) {
  return ask('grade', [document, right, given], options);
}

export function alpha(columns: types.AlphaColumns, options?: types.AlphaOptions & Cancellable) {
  return ask('alpha', [columns], options);
}

export function report(result: types.Agreement | types.Crowd, options?: types.ReportOptions & Cancellable) {
  return ask('report', [result], options);
}

/** Each parser has a worker of its own. */
export async function loadParser(given?: LoadOptions): Promise<WorkerParser> {
  const { signal, onProgress, model = 'essay', ...rest } = optionsOf(given);
  const [options, thread] = [{ ...rest, model: absolute(model) }, new Thread(true)];
  thread.onProgress = onProgress;
  const facts = await thread.call('load', [options], signal).catch((error: unknown) => {
    thread.close();
    throw error;
  });
  let disposed = false;
  const remote =
    (call: ParserCall) =>
    async <T>(input: unknown, own?: CallOptions): Promise<T> => {
      const { signal, ...settings } = optionsOf(own);
      if (disposed) throw argreeError('invalid-argument', 'this parser has been disposed of');
      const { result, inUse } = await thread.call('parser', [options, call, input, settings], signal);
      Object.assign(parser, inUse);
      return result as T;
    };
  const parser: WorkerParser = {
    ...facts,
    parse: remote('parse'),
    complete: remote('complete'),
    suggest: remote('suggest'),
    secondOpinion: remote('secondOpinion'),
    dispose() {
      disposed = true;
      thread.close();
    },
  };
  return parser;
}
