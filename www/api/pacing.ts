// Lets the parser's long calls give way to the event loop, where they can also be cancelled.

/** With the longest step of work, this stays within one frame. */
const SLICE_MS = 6;

/** Unlike a timer, a message is not delayed in nested calls or in a hidden tab. */
export function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

export class Pacer {
  #since = 0;
  #signal: AbortSignal | undefined;

  /** A promise to wait for, if the work has had its turn. It rejects if the work was cancelled. */
  readonly pace = (): Promise<void> | undefined => {
    if (performance.now() - this.#since < SLICE_MS) return undefined;
    return nextTask().then(() => {
      this.#since = performance.now();
      this.#signal?.throwIfAborted();
    });
  };

  /** Runs one piece of work, which fails with the signal's reason if that aborts. */
  async run<T>(work: () => Promise<T>, signal: AbortSignal | undefined): Promise<T> {
    signal?.throwIfAborted();
    this.#signal = signal;
    await this.pace();
    return work().finally(() => signal?.throwIfAborted());
  }
}
