// The script that runs inside a worker.
import { node } from './assets.js';
import { argreeError, messageOf } from './errors.js';
import * as api from './index.js';
import { type BackendInUse, type LoadOptions, type Parser, type Progress, loadParser } from './parser.js';

export type ParserCall = 'parse' | 'complete' | 'suggest' | 'secondOpinion';

let parser: Parser | undefined;
let running = new AbortController();

function afterInit<A extends unknown[], T>(call: (...args: A) => T): (...args: A) => Promise<T> {
  return (...args) => api.init().then(() => call(...args));
}

/** A restarted worker has lost its parser, so each call says which one it wants. */
async function parserFor(options: LoadOptions): Promise<Parser> {
  return (parser ??= await loadParser({
    ...options,
    signal: running.signal,
    onProgress: (progress) => send({ progress }),
  }));
}

const inUse = ({ backend, device, reason }: Parser): BackendInUse => ({ backend, device, reason });

const calls = {
  read: afterInit(api.read),
  readProfile: afterInit(api.readProfile),
  inspect: afterInit(api.inspect),
  write: afterInit(api.write),
  check: afterInit(api.check),
  fix: afterInit(api.fix),
  agree: afterInit(api.agree),
  overlay: afterInit(api.overlay),
  snapshot: afterInit(api.snapshot),
  grade: afterInit(api.grade),
  adjudicate: afterInit(api.adjudicate),
  alpha: afterInit(api.alpha),
  crowd: afterInit(api.crowd),
  tasks: afterInit(api.tasks),
  report: afterInit(api.report),
  load: (options: LoadOptions) => parserFor(options).then((own) => ({ ...inUse(own), info: own.info })),
  async parser(options: LoadOptions, call: ParserCall, input: unknown, settings: object) {
    const own = await parserFor(options);
    const result: unknown = await own[call](input as never, { ...settings, signal: running.signal });
    return { result, inUse: inUse(own) };
  },
};

export type Calls = typeof calls;
export type Request = { name: keyof Calls; args: unknown[] } | 'cancel';
/** Cloning an error would drop its code, so it travels as its fields. */
export type Reply = { value: unknown } | { error: { message: string } } | { progress: Progress };

const port = node?.getBuiltinModule('node:worker_threads').parentPort;
const send = (reply: Reply) => (port ? port.postMessage(reply) : postMessage(reply));

async function answer(request: Request): Promise<void> {
  if (request === 'cancel') return running.abort(argreeError('invalid-argument', 'the call was cancelled'));
  running = new AbortController();
  try {
    send({ value: await (calls[request.name] as (...args: unknown[]) => Promise<unknown>)(...request.args) });
  } catch (error) {
    send({ error: { ...(error as object), message: messageOf(error) } });
  }
}

if (port) port.on('message', (request: Request) => void answer(request));
else onmessage = ({ data }: MessageEvent<Request>) => void answer(data);
