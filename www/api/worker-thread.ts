// The script that runs inside a worker.
import { node } from './assets.js';
import { messageOf } from './errors.js';
import { agree, alpha, check, crowd, fix, init, inspect, read, report, tasks, write } from './index.js';
import { type LoadOptions, type Parser, loadParser } from './parser.js';

let parser: Parser | undefined;

function afterInit<A extends unknown[], T>(call: (...args: A) => T): (...args: A) => Promise<T> {
  return (...args) => init().then(() => call(...args));
}

/** A restarted worker has lost its parser, so each call says which one it wants. */
async function parserFor(options: LoadOptions): Promise<Parser> {
  return (parser ??= await loadParser(options));
}

const calls = {
  read: afterInit(read),
  inspect: afterInit(inspect),
  write: afterInit(write),
  check: afterInit(check),
  fix: afterInit(fix),
  agree: afterInit(agree),
  alpha: afterInit(alpha),
  crowd: afterInit(crowd),
  tasks: afterInit(tasks),
  report: afterInit(report),
  load: (options: LoadOptions) => parserFor(options).then(({ backend, device, info }) => ({ backend, device, info })),
  parse: async (options: LoadOptions, ...args: Parameters<Parser['parse']>) =>
    (await parserFor(options)).parse(...args),
  suggest: async (options: LoadOptions, ...args: Parameters<Parser['suggest']>) =>
    (await parserFor(options)).suggest(...args),
  secondOpinion: async (options: LoadOptions, ...args: Parameters<Parser['secondOpinion']>) =>
    (await parserFor(options)).secondOpinion(...args),
};

export type Calls = typeof calls;
export interface Request {
  name: keyof Calls;
  args: unknown[];
}
/** Cloning an error would drop its code, so it travels as its fields. */
export type Reply = { value: unknown } | { error: { message: string } };

async function answer({ name, args }: Request): Promise<Reply> {
  try {
    return { value: await (calls[name] as (...args: unknown[]) => Promise<unknown>)(...args) };
  } catch (error) {
    return { error: { ...(error as object), message: messageOf(error) } };
  }
}

const port = node?.getBuiltinModule('node:worker_threads').parentPort;
if (port) port.on('message', (request: Request) => void answer(request).then((reply) => port.postMessage(reply)));
else onmessage = ({ data }: MessageEvent<Request>) => void answer(data).then((reply) => postMessage(reply));
