// Every public call and command, as a function from a scale (1 is usual) to a call and its arguments.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import * as api from '../pkg/index.js';
import { loadParser } from '../pkg/parser.js';
import * as review from '../pkg/review.js';
import * as worker from '../pkg/worker.js';
import { root } from '../scripts/run.mjs';
import { files, fixture, folder, random } from '../tests/support/inputs.mjs';
import { generatedPapers } from '../tests/support/papers.mjs';
import { annotationFiles } from '../tests/support/samples.mjs';
import { ratedColumns, study } from '../tests/support/simulation.mjs';

await Promise.all([api.init(), review.init()]);

const some = (usual, scale) => Math.max(2, Math.round(usual * scale));
const each = (names, job) => Object.fromEntries(names.map((name) => [name, job(name)]));
const graphs = (documents, size) => study(random(71), { documents, size, annotators: [...'pqr'], noise: 0.2 });
const corpus = (scale) => graphs(some(100, scale), 50);
const long = (scale) => graphs(1, some(1000, scale));
const columns = (scale) =>
  ratedColumns(random(72), {
    items: some(20_000, scale),
    annotators: Math.max(5, some(200, scale)),
    each: 5,
    labels: 5,
  });

function table(scale) {
  const { items, annotators, values } = columns(scale);
  return {
    't.csv': `item,annotator,label\n${Array.from(items, (item, row) => `i${item},w${annotators[row]},${values[row]}`).join('\n')}`,
  };
}
const ratings = (scale) => api.read(files(table(scale)));
const paperFiles = (scale) => generatedPapers(some(50, scale), 73);
const papers = (scale) => review.readPapers(files(paperFiles(scale))).papers;

/** One paper, as long as so many. */
function longPaper(scale) {
  const all = papers(scale / 50);
  const passages = all.flatMap((own) => own.passages).slice(0, some(50, scale));
  return { ...all[0], passages };
}
const textOf = ({ passages }) => passages.map(({ text }) => text).join('\n\n');
const promptsOf = (scale) => review.prompts([longPaper(scale)])[0];
const draft = (scale) => ({ text: textOf(longPaper(scale)), quotations: promptsOf(scale).salient });

/** An essay with its annotation, as long as so many. */
function essay(scale) {
  const [{ text, annotations }] = fixture('tests/fixtures/homework.json').documents;
  if (scale < 1)
    return {
      id: 'e',
      text,
      annotations: [{ annotator: 'a', units: annotations[0].units.slice(0, 2) }],
      paragraphs: [[0, annotations[0].units[1].end]],
    };
  const copies = Array.from({ length: scale }, (_, copy) => text.replace(/[a-z]\./g, `${copy}.`));
  const moved = ({ id, start, end }, shift) => ({ id: `${id}-${shift}`, start: start + shift, end: end + shift });
  const units = copies.flatMap((_, copy) => annotations[0].units.map((unit) => moved(unit, copy * (text.length + 2))));
  return { id: 'e', text: copies.join('\n\n'), annotations: [{ annotator: 'a', units }] };
}

const PEAK = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

/** Runs in a new process, whose peak memory it notes. */
function command(line, contents) {
  const cwd = folder(contents);
  const run = () => {
    const options = { cwd, encoding: 'utf8', stdio: ['ignore', 'ignore', 'pipe'] };
    const { status, stderr } = spawnSync(
      process.execPath,
      ['--import', PEAK, join(root, 'pkg/cli.js'), ...line.split(' ')],
      options,
    );
    if (status > 1) throw new Error(stderr);
    run.peakKilobytes = Number(stderr.trim().split('\n').at(-1));
  };
  return [run];
}

let parser;

const MEASURES = [
  'units',
  'links',
  'kinds',
  'relations',
  'schemes',
  'main',
  'sentences',
  'labels',
  'spans.f1',
  'spans.overlap-f1',
  'spans.alpha',
  'spans.u-alpha',
  'spans.segmentation',
  'graph.kirschner',
  'graph.cass',
];
const WRITERS = ['argree', 'brat', 'aif', 'xaif', 'label-studio', 'label-studio-predictions', 'csv', 'dot'];
const PROFILES = ['basic', 'scientific', 'essay', 'microtext', 'debate'];

/** The calls on a corpus, for a way of making one. */
const onCorpus = (make) => ({
  ...Object.fromEntries(WRITERS.map((format) => [`write ${format}`, (scale) => [api.write, make(scale), { format }]])),
  ...Object.fromEntries(
    PROFILES.map((profile) => [`check ${profile}`, (scale) => [api.check, make(scale), { profile }]]),
  ),
  ...each(MEASURES, (name) => (scale) => [api.agree, make(scale), { measures: [name] }]),
  ...each(['fix', 'agree', 'overlay', 'crowd', 'tasks'], (name) => (scale) => [api[name], make(scale), {}]),
  'crowd spans': (scale) => [api.crowd, make(scale), { items: 'spans' }],
  'crowd sentences': (scale) => [api.crowd, make(scale), { items: 'sentences' }],
  snapshot: (scale) => [api.snapshot, make(scale)],
});

/** By the group, which says what the usual size is. */
export const JOBS = {
  'read, one document of 3,000 units or ratings': each(Object.keys(annotationFiles(3)), (format) => (scale) => [
    api.read,
    annotationFiles(some(3000, scale))[format],
    {},
  ]),
  'calls, 100 documents × 3 annotators × 50 units': {
    ...Object.fromEntries(
      ['argree', 'brat', 'xaif', 'label-studio', 'csv'].map((format) => [
        `read ${format}`,
        (scale) => [api.read, api.write(corpus(scale), { format }).files, {}],
      ]),
    ),
    inspect: (scale) => [api.inspect, api.write(corpus(scale), { format: 'brat' }).files, {}],
    ...onCorpus(corpus),
    'spans.gamma, a tenth as many': (scale) => [api.agree, corpus(scale / 10), { measures: ['spans.gamma'] }],
    report: (scale) => [api.report, api.agree(corpus(scale)), { format: 'latex' }],
    'agree in a worker': (scale) => [worker.agree, corpus(scale)],
  },
  'long, one document × 3 annotators × 1,000 units': {
    ...onCorpus(long),
    'spans.gamma, a tenth as long': (scale) => [api.agree, long(scale / 10), { measures: ['spans.gamma'] }],
    ...each(['adjudicate', 'grade'], (name) => (scale) => {
      const [own] = long(scale).documents;
      return [api[name], own, ...own.annotations.slice(0, name === 'grade' ? 2 : 1), {}];
    }),
    Validator: (scale) => {
      const [{ text, annotations }] = long(scale).documents;
      const run = () => {
        const validator = new api.Validator(text, { profile: 'scientific' });
        validator.check(annotations[0]);
        validator.canLink(annotations[0], 'u0', 'u1');
        validator.dispose();
      };
      return [run];
    },
  },
  'ratings, 100,000': {
    read: (scale) => [api.read, files(table(scale)), {}],
    write: (scale) => [api.write, ratings(scale), { format: 'csv' }],
    alpha: (scale) => [api.alpha, columns(scale), {}],
    ...each(
      ['nominal', 'ordinal', 'interval', 'ratio'].map((level) => `agree ${level}`),
      (name) => (scale) => [api.agree, ratings(scale), { level: name.split(' ')[1] }],
    ),
    ...each(['pooled', 'vote', 'majority', 'dawid-skene', 'mace', 'mean'], (method) => (scale) => [
      api.crowd,
      ratings(scale),
      { method },
    ]),
    'read in a worker': (scale) => [worker.read, files(table(scale))],
  },
  'parser, an essay': each(['parse', 'complete', 'suggest', 'secondOpinion', 'evaluate'], (name) => async (scale) => {
    const own = essay(scale);
    parser ??= await loadParser();
    return [() => parser[name](name === 'evaluate' ? { documents: [own] } : own, { cache: false })];
  }),
  'review, 50 papers, or one paper or draft of 7,000 words': {
    readPapers: (scale) => [review.readPapers, files(paperFiles(scale))],
    plan: (scale) => [review.plan, papers(scale)],
    prompts: (scale) => [review.prompts, papers(scale), {}],
    linkCitations: (scale) => [review.linkCitations, longPaper(scale)],
    reviewPart: (scale) => [review.reviewPart, longPaper(scale)],
    citedSentences: (scale) => [
      review.citedSentences,
      longPaper(scale),
      promptsOf(1)
        .salient.slice(0, 10)
        .map(({ text }) => text),
    ],
    suggest: (scale) => [review.suggest, promptsOf(1), { draft: draft(scale).text }],
    summarise: (scale) => [review.summarise, promptsOf(scale)],
    'rouge, half as long': (scale) => [
      review.rouge,
      textOf(longPaper(scale / 2)),
      textOf(longPaper(scale / 2)).replaceAll('the', 'a'),
    ],
    inspectDraft: (scale) => [review.inspectDraft, draft(scale), [{ id: 'a' }]],
    writeReview: (scale) => [review.writeReview, draft(scale), papers(scale / 50)],
  },
  'commands, on those inputs': {
    ...each(
      ['inspect', 'check', 'agree', 'agree --html r.html', 'crowd', 'tasks', 'convert --to brat --out o'],
      (line) => (scale) => command(`${line} c.json`, { 'c.json': corpus(scale) }),
    ),
    ...each(['agree t.csv', 'crowd t.csv'], (line) => (scale) => command(line, table(scale))),
    ...each(
      ['parse', 'evaluate'],
      (line) => (scale) => command(`${line} c.json`, { 'c.json': { documents: [essay(scale)] } }),
    ),
    ...each(
      ['review papers .', 'review plan .', 'review suggest paper-0.md --citing .'],
      (line) => (scale) => command(line, paperFiles(scale)),
    ),
  },
};
