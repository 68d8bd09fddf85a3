// What a command is, and every option that commands have.
import type { parseArgs } from 'node:util';

export const OPTIONS = {
  against: { type: 'string', multiple: true, value: 'PATH', help: 'an earlier round, to compare with' },
  alignment: {
    type: 'string',
    value: 'RULE',
    help: 'containment (default), exact, or a least ratio of intersection to union',
  },
  annotators: { type: 'string', multiple: true, value: 'NAME,...', help: 'only these, whatever their role' },
  backend: { type: 'string', value: 'NAME', help: 'auto (default), cpu or webgpu' },
  by: { type: 'string', value: 'FIELD', help: "compare the groups that a document's field or a table's column makes" },
  citing: { type: 'string', multiple: true, value: 'PATH...', help: 'papers that cite the one in question' },
  columns: {
    type: 'string',
    value: 'PART=NAME,...',
    help: "a table's item, annotator, label and gold; + joins several",
  },
  complete: { type: 'boolean', value: '', help: 'keep the annotation; add the labels and links that it lacks' },
  connectives: { type: 'string', value: 'FILE', help: 'words that open a unit as its marker, one on each line' },
  consensus: { type: 'string', value: 'PATH', help: 'save the consensus there, as argree JSON' },
  distance: { type: 'string', value: 'NAME|FILE', help: 'masi or jaccard for sets, or a JSON table of distances' },
  draft: { type: 'string', value: 'FILE', help: 'what is written so far, which suggestions follow and do not repeat' },
  encoding: { type: 'string', value: 'NAME', help: 'of files that are not UTF-8, such as windows-1251' },
  exclude: { type: 'string', multiple: true, value: 'NAME,...', help: 'leave these annotators out' },
  fix: { type: 'boolean', value: '', help: 'apply the safe fixes to a copy in --out, and check that' },
  format: { type: 'string', value: 'NAME', help: 'read every file in this format, whatever it looks like' },
  'given-units': { type: 'boolean', value: '', help: 'keep the annotated units; predict only labels and links' },
  gold: { type: 'string', multiple: true, value: 'PATH', help: 'test questions, with their right answers' },
  help: { type: 'boolean', short: 'h', value: '', help: 'show this' },
  html: { type: 'string', value: 'FILE', help: 'also write the viewer, with these results, as one file' },
  items: { type: 'string', value: 'NAME', help: 'what the labels are of: ratings, units, sentences or words' },
  json: { type: 'boolean', value: '', help: 'print the object that the API returns' },
  layer: { type: 'string', value: 'NAME[:FEATURE]', help: 'the UIMA or WebAnno layer that holds the units' },
  level: { type: 'string', value: 'NAME', help: 'nominal (default), ordinal, interval or ratio' },
  locale: { type: 'string', value: 'TAG', help: 'of the messages: en (default), ru or ja' },
  map: {
    type: 'string',
    multiple: true,
    value: 'NAME=NEW,...',
    help: 'a label or relation becomes another, a kind, a scheme or ignore',
  },
  measure: {
    type: 'string',
    multiple: true,
    value: 'NAME,...',
    help: 'only these measures; labels, spans and so on name families',
  },
  method: { type: 'string', value: 'NAME', help: 'pooled (default), vote, majority, dawid-skene, mace or mean' },
  'min-votes': { type: 'string', value: 'N', help: 'that a label needs in the vote' },
  mode: { type: 'string', value: 'NAME', help: 'sentences (default), split, select, label, narrow, spans or graph' },
  model: { type: 'string', value: 'NAME|DIR', help: 'essay (default), multilingual, or a folder with a manifest.json' },
  'no-texts': { type: 'boolean', value: '', help: 'leave the texts out of --html' },
  offsets: { type: 'string', value: 'UNIT', help: "codepoints or utf16, if not the tool's usual unit" },
  order: { type: 'string', multiple: true, value: 'LABEL,...', help: 'every label, lowest first' },
  out: { type: 'string', value: 'PATH', help: 'a folder or, for a format of one file, that file' },
  paper: { type: 'string', value: 'ID', help: 'the paper in question, if the first path holds several' },
  'pass-mark': { type: 'string', value: 'SCORE', help: 'for test questions, from 0 to 1; 0.7 by default' },
  'per-task': { type: 'string', value: 'N', help: 'texts in a task, besides its test question; 3 by default' },
  pick: { type: 'string', value: 'N', help: 'how many test questions to pick; 5 by default' },
  port: { type: 'string', value: 'N', help: 'default: the PORT variable, else 8080 or a free one' },
  practice: { type: 'string', multiple: true, value: 'PATH', help: 'practice questions, whose answers the page holds' },
  profile: {
    type: 'string',
    value: 'NAME|FILE',
    help: 'basic (default), scientific, essay, microtext, debate, or a file',
  },
  questions: { type: 'string', value: 'PATH', help: 'pick test questions from a pilot, and save them there' },
  resamples: { type: 'string', value: 'N', help: 'for intervals: 1000 (default), or 0 for none' },
  seed: { type: 'string', value: 'N', help: 'for everything that is random; 0 by default' },
  'skip-broken': { type: 'boolean', value: '', help: 'leave broken files out instead of stopping' },
  stage: { type: 'string', value: 'NAME', help: 'submit (default), or draft, where what is not done yet is a hint' },
  threshold: { type: 'string', value: 'P', help: "the least probability of a parser's finding; 0.2 by default" },
  to: { type: 'string', value: 'FORMAT', help: 'text (default), csv, markdown or latex' },
  tolerance: { type: 'string', value: 'SHARE', help: 'of a span that may differ from gold at no cost; 0.2 by default' },
  vocabulary: { type: 'string', value: 'FILE', help: 'a model’s tokens, one on each line' },
  weights: { type: 'string', value: 'NAME', help: 'for weighted kappa and AC2: quadratic (default) or linear' },
  words: { type: 'string', value: 'N', help: 'the most in a summary; 250 by default' },
} as const;

export type Values = ReturnType<typeof parseArgs<{ options: typeof OPTIONS; allowPositionals: true }>>['values'];

export interface Command {
  name: string;
  summary: string;
  /** What follows its name, if not paths. */
  usage?: string;
  options: (keyof typeof OPTIONS)[];
  /** What an option means here, if not what it usually does. */
  help?: Partial<Record<keyof typeof OPTIONS, string>>;
  run(paths: string[], values: Values): Promise<void>;
}

/** The options of every command that reads paths. */
export const READING = [
  'json',
  'profile',
  'format',
  'columns',
  'map',
  'layer',
  'offsets',
  'encoding',
  'skip-broken',
] as const;

export function help({ name, summary, usage, options, help }: Command): string {
  const lines = options.map(
    (option) => `  ${`--${option} ${OPTIONS[option].value}`.padEnd(26)}${help?.[option] ?? OPTIONS[option].help}`,
  );
  return [`Usage: argree ${name} ${usage ?? 'PATH...'} [OPTIONS]`, '', summary, '', ...lines].join('\n');
}
