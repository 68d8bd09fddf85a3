// `argree/worker`: the same calls as promises, off the main thread. They need no `init`.
import { argreeError } from './errors.js';
import { absolute } from './models.js';
import type { CallOptions, LoadOptions, Parser } from './parser.js';
import { Thread } from './thread.js';
import type * as types from './types.js';
import type { ParserCall } from './worker-thread.js';

export type * from './types.js';
export { isArgreeError } from './errors.js';

export interface Cancellable {
  signal?: AbortSignal;
}

export type WorkerParser = Pick<Parser, 'backend' | 'device' | 'reason' | 'info' | 'dispose' | ParserCall>;

const shared = new Thread();

export function read(files: types.InputFile[], { signal, ...options }: types.ReadOptions & Cancellable = {}) {
  return shared.call('read', [files, options], signal);
}

export function inspect(files: types.InputFile[], { signal, ...options }: types.ReadOptions & Cancellable = {}) {
  return shared.call('inspect', [files, options], signal);
}

export function write(corpus: types.Corpus, { signal, ...options }: types.WriteOptions & Cancellable) {
  return shared.call('write', [corpus, options], signal);
}

export function check(corpus: types.Corpus, { signal, ...options }: types.CheckOptions & Cancellable = {}) {
  return shared.call('check', [corpus, options], signal);
}

export function fix(corpus: types.Corpus, { signal, ...options }: types.CheckOptions & Cancellable = {}) {
  return shared.call('fix', [corpus, options], signal);
}

export function agree(corpus: types.Corpus, { signal, ...options }: types.AgreeOptions & Cancellable = {}) {
  return shared.call('agree', [corpus, options], signal);
}

export function overlay(corpus: types.Corpus, { signal, ...options }: types.AgreeOptions & Cancellable = {}) {
  return shared.call('overlay', [corpus, options], signal);
}

export function adjudicate(
  document: types.Document,
  agreed: types.Draft,
  { signal, ...options }: types.AdjudicateOptions & Cancellable = {},
) {
  return shared.call('adjudicate', [document, agreed, options], signal);
}

export function alpha(columns: types.AlphaColumns, { signal, ...options }: types.AlphaOptions & Cancellable = {}) {
  return shared.call('alpha', [columns, options], signal);
}

export function crowd(corpus: types.Corpus, { signal, ...options }: types.CrowdOptions & Cancellable = {}) {
  return shared.call('crowd', [corpus, options], signal);
}

export function tasks(corpus: types.Corpus, { signal, ...options }: types.TaskOptions & Cancellable = {}) {
  return shared.call('tasks', [corpus, options], signal);
}

export function report(
  result: types.Agreement | types.Crowd,
  { signal, ...options }: types.ReportOptions & Cancellable = {},
) {
  return shared.call('report', [result, options], signal);
}

/** Each parser has a worker of its own. */
export async function loadParser({
  signal,
  onProgress,
  model = 'essay',
  ...rest
}: LoadOptions = {}): Promise<WorkerParser> {
  const [options, thread] = [{ ...rest, model: absolute(model) }, new Thread(true)];
  thread.onProgress = onProgress;
  const facts = await thread.call('load', [options], signal).catch((error: unknown) => {
    thread.close();
    throw error;
  });
  let disposed = false;
  const remote =
    (call: ParserCall) =>
    async <T>(input: unknown, { signal, ...settings }: CallOptions = {}): Promise<T> => {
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
