// The review assistant's commands.
import { argreeError } from '../api/errors.js';
import type * as api from '../api/review.js';
import { counted, figure } from '../api/wording.js';
import type { Command, Values } from './command.js';
import { filesAt, numberOf } from './inputs.js';
import { save } from './outputs.js';
import { printJson, printLines, printRemarks, showProgress, table } from './print.js';

type Review = typeof api;
type Action = (review: Review, paths: string[], values: Values) => void;

const say = (...lines: string[]) => printLines(lines);
const placed = ({ file, line, cause }: api.Problem) => `${file}${line === undefined ? '' : `:${line}`}: ${cause}`;

function textAt(path: string, { encoding = 'utf-8' }: Values): string {
  const [file, another] = filesAt([path]);
  if (another) throw argreeError('invalid-argument', 'a file is needed here, not a folder', path);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(file!.bytes);
  } catch {
    throw argreeError(
      'invalid-encoding',
      `the bytes are not valid ${encoding}; name their encoding with --encoding`,
      path,
    );
  }
}

function papersAt(review: Review, paths: string[], { encoding }: Values, known?: api.Paper[]): api.Paper[] {
  const { papers, problems } = review.readPapers(filesAt(paths), { encoding, known });
  if (papers.length === 0)
    throw argreeError('empty-input', ['there is no paper that can be read', ...problems.map(placed)].join('\n'));
  printRemarks(
    'warning',
    problems.filter(({ skipped }) => skipped).map((problem) => `Left out: ${placed(problem)}`),
  );
  printRemarks('note', problems.filter(({ skipped }) => !skipped).map(placed));
  showProgress(`Ranking ${counted(papers.length, 'paper')}`);
  return papers;
}

const named = ({ id, title, year }: api.Paper) => `${id}  ${title ?? ''}${year === undefined ? '' : ` (${year})`}`;

const papers: Action = (review, paths, values) => {
  const all = papersAt(review, paths, values);
  if (values.json) return printJson({ papers: all });
  for (const paper of all) {
    const [cited, reviewed] = [
      new Set(paper.citations?.map(({ reference }) => reference)).size,
      review.reviewPart(paper).references.length,
    ];
    say(
      named(paper),
      `  paragraphs: ${paper.passages?.length}; references: ${paper.references?.length}; cited: ${cited}; in its review part: ${reviewed}`,
    );
  }
};

const plan: Action = (review, paths, values) => {
  const all = papersAt(review, paths, values);
  const [result, byId] = [review.plan(all), new Map(all.map((paper) => [paper.id, paper]))];
  if (values.json) return printJson(result);
  for (const [at, { topic, papers: ids }] of result.groups.entries())
    say(`${at + 1}. ${topic}`, ...ids.map((id) => `   ${named(byId.get(id)!)}`));
};

const suggest: Action = (review, [first, ...rest], values) => {
  const [own, others] = [
    papersAt(review, first === undefined ? [] : [first], values),
    [...(values.citing ?? []), ...rest],
  ];
  if (values.paper === undefined && own.length > 1)
    throw argreeError('invalid-argument', 'it holds several papers; choose one with --paper', first);
  const all = others.length > 0 ? papersAt(review, others, values, own) : own;
  const [prompts] = review.prompts(all, { paper: values.paper ?? own[0]!.id }) as [api.Prompts];
  if (prompts.salient.length + prompts.citing.length === 0)
    throw argreeError('empty-input', 'the paper has no sentences to suggest', first);
  if (others.length > 0 && prompts.citing.length === 0)
    printRemarks('warning', ['No sentence that cites the paper was found in the others.']);
  const summary = review.summarise(prompts, { words: numberOf('words', values.words) });
  const best = review.suggest(prompts, {
    draft: values.draft === undefined ? undefined : textAt(values.draft, values),
  });
  if (values.json) return printJson({ ...summary, ...best });
  const quoted = ({ text, paper, section, passage }: api.Prompt) =>
    `  “${text}” (${[paper, section, `paragraph ${passage + 1}`].filter(Boolean).join(', ')})`;
  say('Summary', `  ${summary.summary}`, '', 'Key phrases', `  ${best.phrases.map(({ text }) => text).join('; ')}`);
  const lists = { 'What others say': best.citing, 'Its own sentences': best.cited, ...best.aspects };
  for (const [title, list] of Object.entries(lists))
    if (list.length > 0) say('', title[0]!.toUpperCase() + title.slice(1), ...list.slice(0, 3).map(quoted));
};

const rouge: Action = (review, paths, values) => {
  if (paths.length < 2) throw argreeError('invalid-argument', 'rouge takes a candidate and one or more references');
  const [candidate, ...references] = paths.map((path) => textAt(path, values));
  const scores = review.rouge(candidate!, references);
  if (values.json) return printJson(scores);
  const row = (name: keyof api.Rouge) => [
    name,
    ...[scores[name].precision, scores[name].recall, scores[name].f1].map((own) => figure(own)),
  ];
  printLines(table([['', 'precision', 'recall', 'F1'], row('rouge1'), row('rouge2'), row('rougeL')]));
};

const write: Action = (review, [path, ...paths], values) => {
  if (path === undefined || values.out === undefined)
    throw argreeError('invalid-argument', 'export takes a draft, its papers and --out');
  const saved = review.openReview(filesAt([path])[0]!);
  const all = saved && paths.length === 0 ? saved.papers : papersAt(review, paths, values, saved?.papers);
  // A plain draft does not say what was put into it, so it is compared with all that could have been.
  const offered = () =>
    review
      .prompts(all)
      .flatMap(({ salient, cited, citing, aspects }) => [salient, cited, citing, ...Object.values(aspects)].flat());
  const draft = { text: saved?.text ?? textAt(path, values), quotations: saved?.quotations ?? offered() };
  const { files, notes } = review.writeReview(draft, all, { format: values.to as api.ExportFormat | undefined });
  printRemarks('note', notes);
  save(files, values.out);
};

const ACTIONS = new Map(Object.entries({ papers, plan, suggest, rouge, export: write }));

export const reviewCommand: Command = {
  name: 'review',
  summary: 'Order some papers, suggest what to say of each, and export the review.',
  usage: 'papers PATH... | plan PATH... | suggest PAPER | rouge CANDIDATE REFERENCE... | export DRAFT [PATH...]',
  options: ['citing', 'paper', 'draft', 'words', 'to', 'out', 'encoding', 'json'],
  help: { to: 'markdown (default) or latex', out: 'the folder for the review and its BibTeX' },
  async run([name = '', ...paths], values) {
    const action = ACTIONS.get(name);
    if (!action)
      throw argreeError('invalid-argument', `review is followed by one of ${[...ACTIONS.keys()].join(', ')}`);
    const review = await import('../api/review.js');
    await review.init();
    action(review, paths, values);
  },
};
