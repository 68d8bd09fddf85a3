// A good use of every synchronous call, with every option.
import * as api from '../../pkg/index.js';
import * as review from '../../pkg/review.js';
import { files, fixture, rated } from './inputs.mjs';
import { BIBTEX, prose } from './papers.mjs';

await Promise.all([api.init(), review.init()]);

const stored = fixture('tests/stored/corpus.json');
const [whole] = stored.documents[0].annotations;
const [a, b] = ['a', 'b'].map((annotator, at) => ({
  annotator,
  units: whole.units.slice(0, 2 + at),
  arguments: whole.arguments.slice(0, 1),
}));
const document = { id: 'cars', text: stored.documents[0].text, annotations: [a, b] };
const [corpus, ratings, profile] = [
  { documents: [document] },
  rated([
    [1, 2],
    [2, 2],
  ]),
  fixture('tests/stored/profile.json'),
];
const table = files({ 't.csv': 'item,annotator,label\n1,p,a\n1,q,b' });
const reading = {
  format: 'ratings',
  encoding: 'utf-8',
  offsets: 'utf16',
  columns: { item: 'item' },
  map: { a: 'b' },
  skipBroken: true,
};
const agreed = { ...a, annotator: 'agreed', role: 'consensus' };
const decision = { question: api.adjudicate(document, agreed).questions[0].id, annotator: 'b' };
const columns = {
  items: Uint32Array.of(0, 0, 1, 1),
  annotators: Uint32Array.of(0, 1, 0, 1),
  values: Float64Array.of(1, 2, 3, 3),
};

const validator = new api.Validator(document.text, { profile: 'scientific' });
const fix = { title: '', safety: 'safe', edits: [{ action: 'moveUnit', id: 'u1', span: [0, 4] }] };

const paperFiles = files({ 'p.md': prose(), 'c.bib': BIBTEX.slice(0, BIBTEX.indexOf('\n@')) });
const { papers } = review.readPapers(paperFiles);
const prompts = review.suggest(review.prompts(papers)[1], { most: 1 });
const draft = {
  text: 'We sampled twelve farms with the traps [@p].',
  quotations: [{ paper: 'p', text: 'We sampled twelve farms with' }],
};
const saved = { ...draft, groups: [{ topic: 'bees', papers: ['p'] }], papers: [{ id: 'p' }] };

/** Each is a function, then its arguments. */
export const CALLS = {
  read: [api.read, table, reading],
  inspect: [api.inspect, table, reading],
  readProfile: [api.readProfile, files({ 'p.json': profile })[0]],
  write: [api.write, stored, { format: 'brat' }],
  'write, from columns': [api.write, api.read(table), { format: 'csv' }],
  check: [api.check, stored, { profile, stage: 'draft', locale: 'ru' }],
  fix: [api.fix, corpus, { profile: 'essay' }],
  agree: [
    api.agree,
    corpus,
    { against: corpus, alignment: 0.5, annotators: ['a', 'b'], exclude: [], resamples: 5, seed: 1, details: true },
  ],
  'agree, on gamma': [api.agree, corpus, { measures: ['spans.gamma'], gamma: { samples: 2 }, resamples: 0 }],
  'agree, on ratings': [
    api.agree,
    ratings,
    { level: 'ordinal', order: [1, 2], weights: 'linear', items: 'ratings', resamples: 5 },
  ],
  alpha: [api.alpha, columns, { level: 'interval', resamples: 5, seed: 1 }],
  overlay: [api.overlay, corpus, { profile: 'basic' }],
  adjudicate: [api.adjudicate, document, agreed, { decision }],
  snapshot: [api.snapshot, corpus, { title: 'Cars', locale: 'ja', texts: false, resamples: 0 }],
  crowd: [
    api.crowd,
    corpus,
    {
      gold: { documents: [{ ...document, annotations: [a] }] },
      tolerance: 0.2,
      passMark: 0.5,
      pick: 1,
      assignments: true,
    },
  ],
  'crowd, on ratings': [api.crowd, ratings, { method: 'mace', iterations: 3, level: 'nominal' }],
  tasks: [api.tasks, corpus, { platform: 'toloka', mode: 'graph', perTask: 1, givenUnits: true, seed: 1 }],
  grade: [api.grade, document, a, b, { mode: 'graph', tolerance: 0.2, passMark: 0.5 }],
  report: [api.report, api.agree(ratings, { measures: ['labels.alpha'] }), { format: 'latex' }],
  'report, on a crowd': [api.report, api.crowd(ratings), { format: 'csv' }],
  Validator: [
    (...args) => new api.Validator(...args).dispose(),
    document.text,
    { profile: 'essay', locale: 'en', offsets: 'codepoints' },
  ],
  'Validator.check': [validator.check.bind(validator), whole, { stage: 'draft' }],
  'Validator.canLink': [validator.canLink.bind(validator), b, 'u3', 'u1', 'support'],
  'Validator.applyFix': [validator.applyFix.bind(validator), a, fix],
  'Validator.accept': [
    validator.accept.bind(validator),
    { units: [], accepted: [] },
    { rule: 'long-link', units: [], acceptable: true },
    'Meant.',
  ],
  readPapers: [review.readPapers, paperFiles, { known: [{ id: 'k' }], encoding: 'utf-8' }],
  linkCitations: [review.linkCitations, papers[1]],
  reviewPart: [review.reviewPart, papers[1]],
  plan: [review.plan, papers],
  prompts: [review.prompts, papers, { paper: 'p' }],
  suggest: [review.suggest, prompts, { draft: draft.text, context: 'Bees', most: 2 }],
  summarise: [review.summarise, prompts, { words: 20 }],
  citedSentences: [
    review.citedSentences,
    { id: 'p', passages: [{ text: 'Bees nest. Bees fly.', sentences: [[0, 10]] }] },
    ['Bees nest.'],
  ],
  rouge: [review.rouge, 'a b', ['b c']],
  inspectDraft: [review.inspectDraft, draft, [{ id: 'p' }]],
  writeReview: [review.writeReview, draft, papers, { format: 'latex' }],
  saveReview: [review.saveReview, saved],
  openReview: [review.openReview, files({ 'r.json': review.saveReview(saved) })[0]],
};

/** The same for a parser's calls, by their names. */
export const PARSER_CALLS = {
  parse: [document, { givenUnits: true, cache: false, signal: new AbortController().signal }],
  complete: [document, {}],
  suggest: [document],
  secondOpinion: [document, { threshold: 0.2, locale: 'en' }],
  evaluate: [corpus],
  logits: ['Cars should go.'],
  encode: [[[2, 10, 3]]],
};
