// A worker whose calls always settle. It starts when needed, and again after a crash or a cancelled call.
import { node } from './assets.js';
import { argreeError } from './errors.js';
import type { Calls, Reply, Request } from './worker-thread.js';

interface Port {
  ask(request: Request): Promise<Reply>;
  stop(): void;
}

function browserPort(): Port {
  const worker = new Worker(new URL('./worker-thread.js', import.meta.url), { type: 'module' });
  const ask = (request: Request) =>
    new Promise<Reply>((resolve, reject) => {
      worker.onmessage = ({ data }: MessageEvent<Reply>) => resolve(data);
      worker.onerror = (event) =>
        reject(argreeError('backend-unavailable', `the worker failed: ${event.message || 'its script did not load'}`));
      worker.postMessage(request);
    });
  return { ask, stop: () => worker.terminate() };
}

function nodePort(runtime: NodeJS.Process): Port {
  const script = './worker-thread.js';
  const worker = new (runtime.getBuiltinModule('node:worker_threads').Worker)(new URL(script, import.meta.url), {
    execArgv: [],
  });
  async function ask(request: Request): Promise<Reply> {
    // Only a busy worker keeps the program alive.
    worker.ref();
    worker.postMessage(request);
    const [reply] = (await runtime.getBuiltinModule('node:events').once(worker, 'message')) as [Reply];
    worker.unref();
    return reply;
  }
  return { ask, stop: () => void worker.terminate() };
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
  #port: Port | undefined;
  #last: Promise<unknown> = Promise.resolve();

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

  async #ask(request: Request, signal: AbortSignal | undefined): Promise<unknown> {
    signal?.throwIfAborted();
    this.#port ??= node ? nodePort(node) : browserPort();
    const reply = await unlessAborted(this.#port.ask(request), signal).catch((error: unknown) => {
      // Ending the worker is the only way to interrupt wasm.
      this.#stop();
      throw error;
    });
    if ('value' in reply) return reply.value;
    // An error without a code is a crash, after which the worker's memory cannot be trusted.
    if (!('code' in reply.error)) this.#stop();
    throw Object.assign(new Error(), reply.error);
  }

  #stop(): void {
    this.#port?.stop();
    this.#port = undefined;
  }
}
