// The calls of the main binary.
import instantiate, * as wasm from '../generated/argree.js';
import { rulesOf } from './rules.js';
import type { AdjudicateOptions, AgreeOptions, CrowdOptions, Draft, TaskOptions } from './types.js';

const rules = rulesOf(wasm, instantiate, () => new URL('./argree.wasm', import.meta.url));
const { requireInit } = rules;
export const { init, check, Validator } = rules;
export type Validator = InstanceType<typeof Validator>;

/** Reads files, and the files in zips, into one corpus. */
export function read(files: wasm.InputFile[], options?: wasm.ReadOptions): wasm.Corpus {
  requireInit();
  return wasm.read(files, options ?? {});
}

/** What `read` would make of some files: their formats, who did how much, and what is left out. */
export function inspect(files: wasm.InputFile[], options?: wasm.ReadOptions): wasm.Inspection {
  requireInit();
  return wasm.inspect(files, options ?? {});
}

/** Writes a corpus in a format, and says what that could not hold. */
export function write(corpus: wasm.Corpus, options: wasm.WriteOptions): wasm.Written {
  requireInit();
  return wasm.write(corpus, options);
}

/** A profile from its JSON file, from brat's `annotation.conf` or from a Label Studio labelling configuration. */
export function readProfile(file: wasm.InputFile): wasm.Profile {
  requireInit();
  return wasm.readProfile(file);
}

/** A copy of the corpus with every safe fix applied, and how many there were. */
export function fix(corpus: wasm.Corpus, options?: wasm.CheckOptions): { corpus: wasm.Corpus; fixed: number } {
  requireInit();
  return wasm.fix(corpus, options ?? {});
}

/** Options without those that cross on their own, such as further corpora, which may hold typed arrays. */
function without<T extends object>(options: T | undefined, ...names: (keyof T)[]): T {
  const isObject = typeof options === 'object' && names.some((name) => options?.[name] !== undefined);
  return isObject
    ? { ...options, ...Object.fromEntries(names.map((name) => [name, undefined])) }
    : (options ?? ({} as T));
}

/** Measures how far the human annotators agree, and says why they differ. */
export function agree(corpus: wasm.Corpus, options?: AgreeOptions): wasm.Agreement {
  requireInit();
  return wasm.agree(corpus, options?.against, without(options, 'against'));
}

/** Each document's annotations laid over one another: which units and links are the same, and which are disputed. */
export function overlay(corpus: wasm.Corpus, options?: wasm.AgreeOptions): wasm.Overlay[] {
  requireInit();
  return wasm.overlay(corpus, options ?? {});
}

/** What a document's annotators leave to be settled in an `agreed` annotation, which may first take a decision. */
export function adjudicate(document: wasm.Document, agreed: Draft, options?: AdjudicateOptions): wasm.Adjudication {
  requireInit();
  return wasm.adjudicate(document, agreed, options?.decision, without(options, 'decision'));
}

/** Krippendorff's alpha, straight from three columns of numbers. */
export function alpha(columns: wasm.AlphaColumns, options?: wasm.AlphaOptions): wasm.Measure {
  requireInit();
  return wasm.alpha(columns, options ?? {});
}

/** Merges a crowd's work into a consensus, and says what is known of each worker. */
export function crowd(corpus: wasm.Corpus, options?: CrowdOptions): wasm.Crowd {
  requireInit();
  return wasm.crowd(corpus, options?.gold, without(options, 'gold'));
}

/** A platform's input file, from texts or from a first step's results. */
export function tasks(corpus: wasm.Corpus, options?: TaskOptions): wasm.Written {
  requireInit();
  return wasm.tasks(corpus, options?.gold, options?.practice, without(options, 'gold', 'practice'));
}

/** Partial credit for an answer to a test question, and what was wrong with it. */
export function grade(document: wasm.Document, right: Draft, given: Draft, options?: wasm.QuestionOptions): wasm.Grade {
  requireInit();
  return wasm.grade(document, right, given, options ?? {});
}

/** A result of `agree` or `crowd` as text, CSV, Markdown or LaTeX. */
export function report(result: wasm.Agreement | wasm.Crowd, options?: wasm.ReportOptions): wasm.Written {
  requireInit();
  // The largest parts are in no report, and need not cross.
  const rest = { ...result, disagreements: [], consensus: {} };
  return 'workers' in rest ? wasm.reportCrowd(rest, options ?? {}) : wasm.reportAgreement(rest, options ?? {});
}
