// An object in a worker of its own, whose calls settle even if the worker fails or is stopped.
import { type Remote, wrap } from 'comlink';

export interface Running<T> {
  remote: Remote<T>;
  stop: (reason?: Error) => void;
}

export function startWorker<T>(script: string): Running<T> {
  const worker = new Worker(script, { type: 'module' });
  let stop!: Running<T>['stop'];
  const stopped = new Promise<never>((_, reject) => {
    stop = (reason = new DOMException('', 'AbortError')) => {
      worker.terminate();
      reject(reason);
    };
  });
  stopped.catch(() => undefined);
  worker.onerror = ({ message }) => stop(new Error(`the worker failed: ${message || 'its script did not load'}`));
  const calls = wrap<Record<string, (...args: unknown[]) => unknown>>(worker);
  // A promise looks for `then` in a value, and lit for names with an underscore.
  const get = (_: unknown, name: string) =>
    /^(then$|_)/.test(String(name))
      ? undefined
      : (...args: unknown[]) => Promise.race([calls[name]!(...args), stopped]);
  return { remote: new Proxy({}, { get }) as Remote<T>, stop };
}
