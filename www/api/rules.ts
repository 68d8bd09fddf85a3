// `init`, `check` and `Validator`, which two binaries offer.
import type * as wasm from '../generated/check.js';
import { loadBytes, once } from './assets.js';
import { Mirror } from './edits.js';
import { argreeError } from './errors.js';

/** An annotation as a tool has it while it is being made. */
export type Draft = Omit<wasm.Annotation, 'annotator'> & { annotator?: string };

/** Checks annotations of one text, which it analyses once. */
export interface LiveValidator {
  /** Past 10 findings of one rule, the rest are gathered into one. */
  check(annotation: Draft, options?: { stage?: wasm.Stage }): wasm.CheckReport;
  /** Whether a link may be drawn between two ids: by `relation`, which is a kind or a name, or else by any. */
  canLink(annotation: Draft, premise: string, conclusion: string, relation?: string): wasm.LinkAnswer;
  /** A copy of the annotation with a diagnostic's fix applied. */
  applyFix(annotation: Draft, fix: wasm.Fix): wasm.Annotation;
  /** A copy of the annotation in which a warning or a hint is accepted. */
  accept<T extends Draft>(annotation: T, diagnostic: wasm.Diagnostic, note: string): T;
  /** The profile's schemes by functional group, with a question for each group and scheme. */
  schemes(): wasm.SchemeGroup[];
  dispose(): void;
}

export interface Rules {
  /** Loads the wasm binary: the one beside this module, unless another is given. Later calls are synchronous. */
  init: (binary?: URL | BufferSource | WebAssembly.Module) => Promise<void>;
  /** Runs a profile's rules on every annotation. */
  check: (corpus: wasm.Corpus, options?: wasm.CheckOptions) => wasm.CheckReport;
  Validator: new (text: string, options?: wasm.ValidatorOptions) => LiveValidator;
  requireInit: () => void;
}

type Instantiate = (options: { module_or_path: BufferSource | WebAssembly.Module }) => Promise<unknown>;

export function rulesOf(
  exports: Pick<typeof wasm, 'check' | 'RawValidator'>,
  instantiate: Instantiate,
  usual: () => URL | BufferSource,
): Rules {
  let ready = false;
  function requireInit(): void {
    if (!ready) throw argreeError('invalid-argument', 'await init() before any other call');
  }

  class Validator implements LiveValidator {
    #raw: wasm.RawValidator | undefined;
    #mirrors: [Mirror, Mirror] | undefined;

    constructor(text: string, options?: wasm.ValidatorOptions) {
      requireInit();
      this.#raw = new exports.RawValidator(text, options ?? {});
    }

    get #live(): wasm.RawValidator {
      if (!this.#raw) throw argreeError('invalid-argument', 'this validator has been disposed of');
      return this.#raw;
    }

    /** Brings wasm's copy of the annotation up to date. */
    #holding(annotation: Draft): wasm.RawValidator {
      const live = this.#live;
      try {
        const [unitMirror, argumentMirror] = (this.#mirrors ??= [new Mirror(), new Mirror()]);
        const [units, ...keptUnits] = unitMirror.edit(annotation.units);
        const [links, ...keptLinks] = argumentMirror.edit(annotation.arguments ?? []);
        const edited = { ...annotation, units, arguments: links, toJSON: undefined };
        live.edit(edited, ...keptUnits, ...keptLinks);
      } catch {
        // The error should name its place in the whole annotation.
        this.#mirrors = undefined;
        live.edit(annotation, 0, 0, 0, 0);
      }
      return live;
    }

    check(annotation: Draft, options?: { stage?: wasm.Stage }) {
      return this.#holding(annotation).check(options?.stage ?? 'submit');
    }

    canLink(annotation: Draft, premise: string, conclusion: string, relation?: string) {
      return this.#holding(annotation).canLink(premise, conclusion, relation);
    }

    applyFix(annotation: Draft, fix: wasm.Fix) {
      return this.#live.applyFix(annotation, fix);
    }

    accept<T extends Draft>(annotation: T, diagnostic: wasm.Diagnostic, note: string): T {
      if (!diagnostic?.acceptable)
        throw argreeError('invalid-argument', 'this finding cannot be accepted, only mended');
      this.#holding(annotation);
      const { rule, units } = diagnostic;
      return { ...annotation, accepted: [...Array.from(annotation.accepted ?? []), { rule, units, note }] };
    }

    schemes() {
      return this.#live.schemes();
    }

    dispose() {
      this.#raw?.free();
      this.#raw = this.#mirrors = undefined;
    }
  }

  return {
    init: once(async (source = usual()) => {
      await instantiate({ module_or_path: source instanceof URL ? await loadBytes(source) : source });
      ready = true;
    }),
    check(corpus, options) {
      requireInit();
      return exports.check(corpus, options ?? {});
    },
    Validator,
    requireInit,
  };
}
