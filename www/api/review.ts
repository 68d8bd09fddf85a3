// `argree/review`: an order for some papers, and quotations to write a review with.
import instantiate, * as wasm from '../generated/review.js';
import { displayName, loadBytes, once } from './assets.js';
import { argreeError, messageOf } from './errors.js';

export { isArgreeError } from './errors.js';
export type {
  Aspect,
  Citation,
  Draft,
  DraftState,
  ExportFormat,
  InputFile,
  Paper,
  PaperOptions,
  Papers,
  Passage,
  Plan,
  Problem,
  Prompt,
  PromptOptions,
  Prompts,
  Quotation,
  Reference,
  ReviewPart,
  Rouge,
  SuggestOptions,
  Summary,
  Written,
} from '../generated/review.js';

let loaded: wasm.RawModel | undefined;

/** Loads the wasm binary and the model: those of this package, unless others are given. Later calls are synchronous. */
export const init = once(async (files: { binary?: URL; model?: URL } = {}): Promise<void> => {
  const {
    binary = new URL('./review.wasm', import.meta.url),
    model = new URL('./review-model.json', import.meta.url),
  } = files;
  const [code, trees] = await Promise.all([loadBytes(binary), loadBytes(model)]);
  await instantiate({ module_or_path: code });
  loaded = new wasm.RawModel(displayName(model), trees);
});

function model(): wasm.RawModel {
  if (!loaded) throw argreeError('invalid-argument', 'await init() before any other call');
  return loaded;
}

const calls = () => (model(), wasm);

/** Reads papers and collections, and adds them to any that are `known`. What cannot be read is among the `problems`. */
export function readPapers(
  files: wasm.InputFile[],
  options?: wasm.PaperOptions & { known?: wasm.Paper[] },
): wasm.Papers {
  return calls().readPapers(files, options?.known ?? [], { encoding: options?.encoding });
}

/** Finds a paper's citations anew from its text, whatever links its file had. */
export function linkCitations(paper: wasm.Paper): wasm.Citation[] {
  return calls().linkCitations(paper);
}

/** Which of a paper's passages review other work. */
export function reviewPart(paper: wasm.Paper): wasm.ReviewPart {
  return model().reviewPart(paper);
}

/** The order in which to review some papers, in groups by topic. */
export function plan(papers: wasm.Paper[]): wasm.Plan {
  return model().plan(papers);
}

/** The ranked quotations on each paper, or on one. They serve for as long as the papers stay the same. */
export function prompts(papers: wasm.Paper[], options?: wasm.PromptOptions): wasm.Prompts[] {
  return model().prompts(papers, options ?? {});
}

/** The best of one paper's prompts for a draft. */
export function suggest(own: wasm.Prompts, options?: wasm.SuggestOptions): wasm.Prompts {
  return calls().suggest(own, options ?? {});
}

/** A summary of at most 250 words, or as many as are asked for, from one paper's prompts. */
export function summarise(own: wasm.Prompts, options?: { words?: number }): wasm.Summary {
  return calls().summarise(own, options?.words ?? 250);
}

/** For each citing sentence, the ten sentences of the paper that it most likely speaks of. */
export function citedSentences(paper: wasm.Paper, citing: string[]): wasm.Prompt[][] {
  return model().citedSentences(paper, citing);
}

/** With several references, the mean. */
export function rouge(candidate: string, references: string | string[]): wasm.Rouge {
  return calls().rouge(candidate, typeof references === 'string' ? [references] : references);
}

/** What in a draft is still verbatim, and which papers it has yet to cite. */
export function inspectDraft(draft: wasm.Draft, papers: wasm.Paper[]): wasm.DraftState {
  return calls().inspectDraft(draft, papers);
}

/** A draft as Markdown or LaTeX, and its BibTeX. */
export function writeReview(
  draft: wasm.Draft,
  papers: wasm.Paper[],
  options?: { format?: wasm.ExportFormat },
): wasm.Written {
  return calls().writeReview(draft, papers, options?.format ?? 'markdown');
}

const SAVED_FORMAT = 'argree-review/1';

/** A review with its papers, as the page saves it. */
export interface SavedReview extends wasm.Draft {
  format: typeof SAVED_FORMAT;
  groups: wasm.Plan['groups'];
  papers: wasm.Paper[];
}

/** Only its own fields, once they are known to be sound. */
function checked(review: Omit<SavedReview, 'format'>): SavedReview {
  const { text, quotations, groups, papers } = { ...review };
  inspectDraft({ text, quotations }, papers);
  const isGroup = (own?: wasm.Plan['groups'][number]) =>
    typeof own?.topic === 'string' && Array.isArray(own.papers) && own.papers.every((id) => typeof id === 'string');
  if (!Array.isArray(groups) || !groups.every(isGroup))
    throw argreeError('invalid-argument', 'the groups must be a list of { topic, papers }');
  return { format: SAVED_FORMAT, text, quotations, groups, papers };
}

export function saveReview(review: Omit<SavedReview, 'format'>): string {
  return JSON.stringify(checked(review));
}

/** Nothing if the file is no saved review. */
export function openReview(file: wasm.InputFile): SavedReview | undefined {
  const { name, bytes } = { ...file };
  if (typeof name !== 'string' || !(bytes instanceof Uint8Array || bytes instanceof ArrayBuffer))
    throw argreeError('invalid-argument', 'the file must be { name, bytes }');
  const format = /^\s*\{\s*"format":\s*"(argree-review\/[^"]*)"/.exec(
    new TextDecoder().decode(bytes.slice(0, 100)),
  )?.[1];
  if (format === undefined) return undefined;
  if (format !== SAVED_FORMAT)
    throw argreeError('unknown-format', `its format is ${format}, but this version reads ${SAVED_FORMAT}`, name);
  try {
    return checked(JSON.parse(new TextDecoder().decode(bytes)) as SavedReview);
  } catch (error) {
    throw argreeError('malformed-file', `the saved review is damaged: ${messageOf(error)}`, name);
  }
}

/** Features and targets, for training. */
export const examples = {
  ofPaper: (paper: wasm.Paper) => calls().paperExamples(paper),
  ofOrder: (papers: wasm.Paper[]) => calls().orderExamples(papers),
  ofTopic: (paper: wasm.Paper, citing: string[], summary: string) => calls().topicExamples(paper, citing, summary),
};
