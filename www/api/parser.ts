// `argree/parser`: from a text to an argument tree.
import type * as wasm from '../generated/parser.js';
import { displayName, loadBytes } from './assets.js';
import { evict, openCache, pieces } from './download.js';
import { argreeError, isArgreeError } from './errors.js';
import { locate } from './models.js';
import { optionsOf } from './options.js';
import { Pacer } from './pacing.js';
import { loadRuntime } from './parser-runtime.js';
import type { Annotation, Corpus, Document } from './types.js';

export type {
  BackendChoice,
  BackendInUse,
  Example,
  KernelCheck,
  Manifest,
  Opinion,
  OpinionOptions,
  ParagraphLogits,
  ParserScores,
  PassReport,
  Suggestions,
} from '../generated/parser.js';

/** Bytes of the weights. */
export interface Progress {
  loaded: number;
  total: number;
}

export interface LoadOptions {
  /** `essay` (the default), `multilingual`, or the URL or path of a folder with a `manifest.json`. */
  model?: string | URL;
  backend?: wasm.BackendChoice;
  /** `false` takes the plain SIMD build even where the faster, relaxed one would run. */
  relaxedSimd?: boolean;
  onProgress?: (progress: Progress) => void;
  signal?: AbortSignal;
}

export interface CallOptions {
  signal?: AbortSignal;
  /** `false` forgets the paragraphs of earlier calls first, so that everything is worked out again. */
  cache?: boolean;
}

export interface ParseOptions extends CallOptions {
  /** Keep the units of the document's annotation, and predict only their labels and links. */
  givenUnits?: boolean;
}

/** Calls run one after another, in the order in which they were made. */
export interface Parser extends Readonly<wasm.BackendInUse> {
  readonly info: wasm.Manifest;
  parse(input: string | Document, options?: ParseOptions): Promise<Annotation>;
  /** The document's annotation as it is, with the labels and links that it lacks. */
  complete(document: Document, options?: CallOptions): Promise<Annotation>;
  /** For each unit of the document's annotation: its labels, targets, kinds and schemes, the likeliest first. */
  suggest(document: Document, options?: CallOptions): Promise<wasm.Suggestions[]>;
  /** What is probably wrong in the document's human annotations, the likeliest first. */
  secondOpinion(
    document: Document,
    options?: wasm.OpinionOptions & CallOptions,
  ): Promise<{ diagnostics: wasm.Opinion[] }>;
  /** Scores the parser against each document's annotation. */
  evaluate(corpus: Corpus, options?: CallOptions): Promise<wasm.ParserScores>;
  /** The network's output before decoding. */
  logits(input: string | Document, options?: ParseOptions): Promise<wasm.ParagraphLogits[]>;
  /** The encoder alone: a vector for each of the token ids, end to end. */
  encode(sequences: number[][]): Promise<Float32Array>;
  /** What the encoder's last pass on the GPU did, if a GPU is in use. */
  lastGpuPass(): Promise<wasm.PassReport | undefined>;
  /** Compares each kernel of the back end with its plain twin, on this machine. */
  checkKernels(): Promise<wasm.KernelCheck[]>;
  /** Frees the weights, once the calls already made have ended. */
  dispose(): void;
}

/** Checking more at once would hold up the thread. */
const PIECE_BYTES = 1 << 18;

export async function loadParser(options?: LoadOptions): Promise<Parser> {
  const { model = 'essay', backend = 'auto', relaxedSimd, onProgress, signal } = optionsOf(options);
  const [files, pacer] = [locate(model), new Pacer()];
  // A page's first use of its cache is slow, so that begins now.
  const [runtime, manifest] = await Promise.all([loadRuntime(relaxedSimd), loadBytes(files.manifest), openCache()]);
  const info = runtime.readManifest(displayName(files.manifest), manifest);
  const url = files.weights ?? new URL(info.weights.file, files.manifest);
  async function load(): Promise<wasm.RawParser> {
    const download = new runtime.RawDownload(info);
    try {
      let loaded = 0;
      for await (const piece of pieces(url, info.weights.sha256, signal)) {
        for (let at = 0; at < piece.length; at += PIECE_BYTES) {
          download.push(piece.subarray(at, at + PIECE_BYTES));
          await pacer.pace();
        }
        onProgress?.({ loaded: (loaded += piece.length), total: info.weights.bytes });
      }
    } catch (error) {
      download.free();
      throw error;
    }
    return runtime.RawParser.load(info, displayName(url), download, backend, pacer.pace);
  }
  const raw = await pacer.run(load, signal).catch(async (error: unknown) => {
    // A damaged copy must not stay in the cache.
    if (isArgreeError(error) && error.code === 'invalid-model' && (await evict(url))) return pacer.run(load, signal);
    throw error;
  });
  return wrap(raw, info, pacer);
}

function wrap(raw: wasm.RawParser, info: wasm.Manifest, pacer: Pacer): Parser {
  let last: Promise<unknown> = Promise.resolve();
  let disposed = false;
  async function inTurn<T>(call: () => Promise<T>, options?: CallOptions): Promise<T> {
    const { signal, cache } = optionsOf(options);
    if (disposed) throw argreeError('invalid-argument', 'this parser has been disposed of');
    const result = last.then(async () => {
      if (cache === false) raw.forget();
      const value = await pacer.run(call, signal);
      // The device may have been lost.
      Object.assign(parser, raw.backend());
      return value;
    });
    last = result.catch(() => undefined);
    return result;
  }
  const asDocument = (input: string | Document): Document =>
    typeof input === 'string' ? { id: 'text', text: input } : input;
  const parser: Parser = {
    ...raw.backend(),
    info,
    parse: (input, options) => inTurn(() => raw.parse(asDocument(input), options?.givenUnits ?? false), options),
    logits: (input, options) => inTurn(() => raw.logits(asDocument(input), options?.givenUnits ?? false), options),
    complete: (document, options) => inTurn(() => raw.complete(document), options),
    suggest: (document, options) => inTurn(() => raw.suggest(document), options),
    secondOpinion: (document, options) =>
      inTurn(async () => {
        const own = { ...options, signal: undefined, cache: undefined };
        return { diagnostics: await raw.secondOpinion(document, own) };
      }, options),
    evaluate: (corpus, options) => inTurn(() => raw.evaluate(corpus), options),
    encode: (sequences) => inTurn(() => raw.encode(sequences)),
    lastGpuPass: () => inTurn(() => Promise.resolve(raw.lastGpuPass())),
    checkKernels: () => inTurn(() => raw.checkKernels()),
    dispose() {
      if (!disposed) void last.then(() => raw.free());
      disposed = true;
    },
  };
  return parser;
}

/** A corpus as training examples. The vocabulary and the connectives have one entry on each line. */
export async function trainingExamples(corpus: Corpus, vocabulary: string, connectives = ''): Promise<wasm.Example[]> {
  return (await loadRuntime()).examples(corpus, vocabulary, connectives);
}
