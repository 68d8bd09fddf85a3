// `argree/parser`: from a text to an argument tree.
import type * as wasm from '../generated/parser.js';
import { displayName, folderUrl, loadBytes } from './assets.js';
import { argreeError } from './errors.js';
import { loadRuntime } from './parser-runtime.js';
import type { Annotation, Corpus, Document } from './types.js';

export type {
  BackendChoice,
  Example,
  KernelCheck,
  Manifest,
  Opinion,
  OpinionOptions,
  ParagraphLogits,
  ParserScores,
  Suggestions,
} from '../generated/parser.js';

export interface LoadOptions {
  /** `essay` (the default), or the URL or path of a folder with a `manifest.json`. */
  model?: string | URL;
  backend?: wasm.BackendChoice;
  /** `false` takes the plain SIMD build even where the faster, relaxed one would run. */
  relaxedSimd?: boolean;
}

export interface ParseOptions {
  /** Keep the units of the document's annotation, and predict only their labels and links. */
  givenUnits?: boolean;
  signal?: AbortSignal;
}

/** Calls run one after another, in the order in which they were made. */
export interface Parser {
  readonly backend: 'cpu' | 'webgpu';
  /** What the back end runs on, such as “relaxed SIMD”. */
  readonly device: string;
  readonly info: wasm.Manifest;
  parse(input: string | Document, options?: ParseOptions): Promise<Annotation>;
  /** For each unit of the document's annotation: its labels, targets and kinds, the likeliest first. */
  suggest(document: Document, options?: { signal?: AbortSignal }): Promise<wasm.Suggestions[]>;
  /** What is probably wrong in the document's human annotations, the likeliest first. */
  secondOpinion(
    document: Document,
    options?: wasm.OpinionOptions & { signal?: AbortSignal },
  ): Promise<{ diagnostics: wasm.Opinion[] }>;
  /** Scores the parser against each document's annotation. */
  evaluate(corpus: Corpus): Promise<wasm.ParserScores>;
  /** The network's output before decoding. */
  logits(input: string | Document, options?: ParseOptions): Promise<wasm.ParagraphLogits[]>;
  /** The encoder alone: a vector for each of the token ids, end to end. */
  encode(sequences: number[][]): Promise<Float32Array>;
  /** Compares each kernel of the back end with its plain twin, on this machine. */
  checkKernels(): Promise<wasm.KernelCheck[]>;
  /** Frees the weights, once the calls already made have ended. */
  dispose(): void;
}

/** A built-in model names both its files outright, so that a bundler finds and copies them. */
function locate(model: string | URL): { manifest: URL; weights?: URL } {
  if (model !== 'essay') return { manifest: new URL('manifest.json', folderUrl(model)) };
  return {
    manifest: new URL('../models/essay/manifest.json', import.meta.url),
    weights: new URL('../models/essay/weights.safetensors', import.meta.url),
  };
}

export async function loadParser({
  model = 'essay',
  backend = 'auto',
  relaxedSimd,
}: LoadOptions = {}): Promise<Parser> {
  const files = locate(model);
  const [runtime, manifest] = await Promise.all([loadRuntime(relaxedSimd), loadBytes(files.manifest)]);
  const info = runtime.readManifest(displayName(files.manifest), manifest);
  const weights = files.weights ?? new URL(info.weights.file, files.manifest);
  return wrap(await runtime.RawParser.load(info, displayName(weights), await loadBytes(weights), backend), info);
}

function wrap(raw: wasm.RawParser, info: wasm.Manifest): Parser {
  let last: Promise<unknown> = Promise.resolve();
  let disposed = false;
  async function inTurn<T>(call: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    if (disposed) throw argreeError('invalid-argument', 'this parser has been disposed of');
    const result = last.then(async () => {
      signal?.throwIfAborted();
      const value = await call();
      signal?.throwIfAborted();
      return value;
    });
    last = result.catch(() => undefined);
    return result;
  }
  const asDocument = (input: string | Document): Document =>
    typeof input === 'string' ? { id: 'text', text: input } : input;
  const [backend, device] = raw.backend();
  return {
    backend,
    device,
    info,
    parse: (input, options) =>
      inTurn(() => raw.parse(asDocument(input), options?.givenUnits ?? false), options?.signal),
    logits: (input, options) =>
      inTurn(() => raw.logits(asDocument(input), options?.givenUnits ?? false), options?.signal),
    suggest: (document, options) => inTurn(() => raw.suggest(document), options?.signal),
    secondOpinion: (document, { signal, ...options } = {}) =>
      inTurn(async () => ({ diagnostics: await raw.secondOpinion(document, options) }), signal),
    evaluate: (corpus) => inTurn(() => raw.evaluate(corpus)),
    encode: (sequences) => inTurn(() => raw.encode(sequences)),
    checkKernels: () => inTurn(() => raw.checkKernels()),
    dispose() {
      if (!disposed) void last.then(() => raw.free());
      disposed = true;
    },
  };
}

/** A corpus as training examples. `vocabulary` has one WordPiece token on each line. */
export async function trainingExamples(corpus: Corpus, vocabulary: string, labels: string[]): Promise<wasm.Example[]> {
  return (await loadRuntime()).examples(corpus, vocabulary, labels);
}
