// `argree/worker`: the same calls as promises, off the main thread. They need no `init`.
import { folderUrl } from './assets.js';
import { argreeError } from './errors.js';
import type { LoadOptions, Parser } from './parser.js';
import { Thread } from './thread.js';
import type * as types from './types.js';

export type * from './types.js';
export { isArgreeError } from './errors.js';

export interface Cancellable {
  signal?: AbortSignal;
}

export type WorkerParser = Pick<
  Parser,
  'backend' | 'device' | 'info' | 'parse' | 'suggest' | 'secondOpinion' | 'dispose'
>;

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
  model = 'essay',
  ...rest
}: LoadOptions & Cancellable = {}): Promise<WorkerParser> {
  // A relative location is relative to the page, which the worker does not know.
  const options = { ...rest, model: model === 'essay' ? model : folderUrl(model).href };
  const thread = new Thread();
  const facts = await thread.call('load', [options], signal).catch((error: unknown) => {
    thread.close();
    throw error;
  });
  let disposed = false;
  function live(): Thread {
    if (disposed) throw argreeError('invalid-argument', 'this parser has been disposed of');
    return thread;
  }
  return {
    ...facts,
    parse: async (input, { signal, ...rest } = {}) => live().call('parse', [options, input, rest], signal),
    suggest: async (document, { signal } = {}) => live().call('suggest', [options, document], signal),
    secondOpinion: async (document, { signal, ...rest } = {}) =>
      live().call('secondOpinion', [options, document, rest], signal),
    dispose() {
      disposed = true;
      thread.close();
    },
  };
}
