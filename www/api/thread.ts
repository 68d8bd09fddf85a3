// A worker whose calls always settle. It starts when needed, and again after a crash or an interrupted call.
import { node } from './assets.js';
import { argreeError, messageOf } from './errors.js';
import type { Progress } from './parser.js';
import type { Calls, Reply, Request } from './worker-thread.js';

const SCRIPT = './worker-thread.js';

interface Port {
  post(request: Request): void;
  /** Only a busy worker keeps a Node program alive. */
  hold?(isBusy: boolean): void;
  stop(): void;
}

interface Listener {
  hear: (reply: Reply) => void;
  fail: (error: Error) => void;
}

function startWorker(): Worker {
  const here = import.meta.url;
  if (!here.startsWith('http') || new URL(here).origin === origin)
    return new Worker(new URL('./worker-thread.js', import.meta.url), { type: 'module' });
  // A worker's script must be of the page's origin, but it may import from another.
  const shim = new Blob([`import ${JSON.stringify(new URL(SCRIPT, here))};`], { type: 'text/javascript' });
  return new Worker(URL.createObjectURL(shim), { type: 'module' });
}

const crash = (cause: string) => argreeError('backend-unavailable', `the worker failed: ${cause}`);

function browserPort({ hear, fail }: Listener): Port {
  const worker = startWorker();
  worker.onmessage = ({ data }: MessageEvent<Reply>) => hear(data);
  worker.onerror = (event) => fail(crash(event.message || 'its script did not load'));
  return { post: (request) => worker.postMessage(request), stop: () => worker.terminate() };
}

function nodePort(runtime: NodeJS.Process, { hear, fail }: Listener): Port {
  const { Worker } = runtime.getBuiltinModule('node:worker_threads');
  const worker = new Worker(new URL(SCRIPT, import.meta.url), { execArgv: [] });
  let cause = 'it ended';
  const exit = () => fail(crash(cause));
  worker
    .on('message', hear)
    .on('exit', exit)
    .on('error', (error) => (cause = messageOf(error)));
  return {
    post: (request) => worker.postMessage(request),
    hold: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
    stop: () => void worker.off('message', hear).off('exit', exit).terminate(),
  };
}

/** Settles as `promise` does, or rejects as soon as `signal` aborts. */
function unlessAborted<T>(promise: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal?.reason as Error);
    if (signal?.aborted) abort();
    signal?.addEventListener('abort', abort);
    void promise.then(resolve, reject).finally(() => signal?.removeEventListener('abort', abort));
  });
}

export class Thread {
  onProgress: ((progress: Progress) => void) | undefined;
  #port: Port | undefined;
  #listener: Listener | undefined;
  #last: Promise<unknown> = Promise.resolve();
  readonly #giveWay: boolean;

  /** Calls that `giveWay` can be asked to stop. Others are interrupted in the only other way, by ending the worker. */
  constructor(giveWay = false) {
    this.#giveWay = giveWay;
  }

  call<Name extends keyof Calls>(
    name: Name,
    args: Parameters<Calls[Name]>,
    signal?: AbortSignal,
  ): ReturnType<Calls[Name]> {
    const result = this.#last.then(() => this.#ask({ name, args }, signal));
    this.#last = result.catch(() => undefined);
    return unlessAborted(result, signal) as ReturnType<Calls[Name]>;
  }

  /** Ends the worker, once the calls already made have ended. */
  close(): void {
    this.#last = this.#last.then(() => this.#stop());
  }

  #start(): Port {
    const listener: Listener = {
      hear: (reply) => this.#listener?.hear(reply),
      fail: (error) => this.#listener?.fail(error),
    };
    return node ? nodePort(node, listener) : browserPort(listener);
  }

  async #ask(request: Request, signal: AbortSignal | undefined): Promise<unknown> {
    signal?.throwIfAborted();
    const port = (this.#port ??= this.#start());
    const abort = () => (this.#giveWay ? port.post('cancel') : this.#listener?.fail(signal?.reason as Error));
    signal?.addEventListener('abort', abort);
    try {
      port.hold?.(true);
      return await new Promise((resolve, reject) => {
        const fail = (error: Error) => {
          this.#stop();
          reject(error);
        };
        const hear = (reply: Reply) => {
          if ('progress' in reply) return this.onProgress?.(reply.progress);
          if ('value' in reply) return resolve(reply.value);
          // An error without a code is a crash, after which the worker's memory cannot be trusted.
          if ('code' in reply.error) reject(Object.assign(new Error(), reply.error));
          else fail(crash(reply.error.message));
        };
        this.#listener = { hear, fail };
        try {
          port.post(request);
        } catch (error) {
          reject(argreeError('invalid-argument', `a worker takes only plain data: ${messageOf(error)}`));
        }
      });
    } finally {
      port.hold?.(false);
      signal?.removeEventListener('abort', abort);
    }
  }

  #stop(): void {
    this.#port?.stop();
    this.#port = undefined;
  }
}
