import assert from 'node:assert/strict';
import { test } from 'node:test';
import { crowd, grade, init, read, tasks } from '../../pkg/index.js';
import { annotation, assertNear, corpusOf, files } from '../support/inputs.mjs';

await init();
const TEXT = 'Hello all. Cars should go now. They pollute the air. Buses exist.';
const unit = (quote, label) => ({ start: TEXT.indexOf(quote), end: TEXT.indexOf(quote) + quote.length, label });
const RIGHT = annotation(TEXT, { c: unit('Cars should go now.', 'claim'), p: unit('pollute the air', 'premise') }, [
  'p > c',
]);
const graded = (units, links, options) =>
  grade({ id: 'd', text: TEXT }, RIGHT, annotation(TEXT, units, links), options);
const slips = ({ feedback }) =>
  feedback.map(({ slip, quotes, expected }) => [slip, ...quotes, expected].filter(Boolean).join(': '));

test('an answer earns partial credit, with tolerance for its edges, and is told what it missed', () => {
  const [claim, premise] = [unit('Cars should go now', 'claim'), unit('pollute the air.', 'premise')];
  assert.deepEqual(graded({ claim, premise }, ['premise > claim']), { score: 1, passed: true, feedback: [] });
  const spans = (units, options) => graded(units, [], { mode: 'spans', ...options });
  // 15 of 20 characters are shared, where 16 would do.
  const wider = { claim, premise: unit('They pollute the air', 'premise') };
  assertNear(spans(wider).score, (1 + 15 / 16) / 2);
  assert.deepEqual([slips(spans(wider)), spans(wider, { tolerance: 0.25 }).score], [['boundary: pollute the air'], 1]);
  const poor = spans({ claim: { ...claim, label: 'premise' }, extra: unit('Buses exist.', 'claim') });
  assert.deepEqual([poor.score, poor.passed], [0.25, false]);
  assert.deepEqual(slips(poor), [
    'label: Cars should go now.: claim',
    'missed: pollute the air: premise',
    'extra: Buses exist.',
  ]);
  assertNear(graded({ claim, premise }, ['premise ! claim']).score, 2 / 3);
  assert.deepEqual(
    slips(graded({ claim, premise }, ['claim > premise'])).map((own) => own.split(':')[0]),
    ['missed-link', 'extra-link'],
  );
  assert.equal(graded({ a: 'Cars should go now.', b: 'They pollute the air.' }, [], { mode: 'select' }).score, 1);
  assert.equal(spans({}, { passMark: 0 }).passed, true);
});

const TEXTS = {
  documents: Array.from({ length: 7 }, (_, at) => ({
    id: `t${at}`,
    text: `Text number ${at} </script> is here. It has "two" sentences.`,
    meta: { secret: 1 },
  })),
};
const GOLD = {
  documents: [{ id: 'g', text: TEXT, meta: { answer: 'claim' }, annotations: [{ ...RIGHT, role: 'gold' }] }],
};
const made = (corpus, options) =>
  tasks(corpus, { platform: 'json', ...options }).files.map(({ bytes }) => JSON.parse(Buffer.from(bytes)));

test('each text is in one task, with a test question at some place, and no file holds its answer', () => {
  const all = made(TEXTS, { gold: GOLD, perTask: 2 });
  assert.deepEqual(all.flatMap(({ documents }) => documents.map(({ id }) => id)).sort(), [
    ...'gggg',
    ...TEXTS.documents.map(({ id }) => id),
  ]);
  assert.ok(new Set(all.map(({ documents }) => documents.findIndex(({ id }) => id === 'g'))).size > 1);
  const withAnswers = {
    documents: [...TEXTS.documents, { ...GOLD.documents[0], id: 'also gold', text: `${TEXT} More.` }],
  };
  for (const mode of ['sentences', 'split', 'select', 'spans', 'graph'])
    for (const platform of ['turkle', 'toloka', 'json'])
      for (const { bytes } of tasks(withAnswers, { gold: GOLD, mode, platform }).files)
        assert.doesNotMatch(String(Buffer.from(bytes)), /claim|premise|start|units|secret|<|\$/);
  assert.equal(made(TEXTS, { practice: GOLD })[0].practice[0].annotations[0].units.length, 2);
  assert.throws(() => made(TEXTS, { gold: GOLD, practice: GOLD }), /give its answer away/);
});

test("a second step starts from the first one's consensus, and its test questions show no more", () => {
  const text = 'Good day. Trams are best. Thanks.';
  const chose = (units, name) => annotation(text, units, [], name);
  const results = corpusOf(
    text,
    chose({ a: 'Trams are best.' }, 'p'),
    chose({ a: 'Trams are best.', b: 'Thanks.' }, 'q'),
    chose({ a: 'Trams are best.' }, 'r'),
  );
  const given = (options) => {
    const { documents } = made(results, { gold: GOLD, ...options })[0];
    const shown = ({ id, text, annotations: [own] }) => [
      id,
      own.units.map(({ start, end, label = '' }) => text.slice(start, end) + label),
      own.arguments,
    ];
    return documents.map(shown).sort();
  };
  assert.deepEqual(given({ mode: 'label' }), [
    ['d', ['Trams are best.'], []],
    ['g', ['Cars should go now.', 'pollute the air'], []],
  ]);
  assert.deepEqual(given({ mode: 'narrow' })[1][1], ['Cars should go now.claim', 'They pollute the air.premise']);
  assert.deepEqual(given({ mode: 'graph', givenUnits: true })[1][2], []);
  assert.throws(() => made(TEXTS, { mode: 'label' }), /starts from units/);
});

test('test questions are picked from a pilot for being short and agreed on', () => {
  const pilot = (id, text, quotes) => ({
    id,
    text,
    annotations: quotes.map((quote, at) => annotation(text, { a: quote }, [], `w${at}`)),
  });
  const same = Array(3).fill('Hello all.');
  const documents = [
    pilot('long', TEXT.repeat(4).replaceAll('.H', '. H'), same),
    pilot('disputed', TEXT, ['Hello all.', 'Buses exist.', 'Cars should go now.']),
    pilot('short', TEXT, same),
  ];
  const { questions, warnings } = crowd({ documents }, { pick: 3 });
  assert.deepEqual(
    questions.documents.map(({ id, annotations }) => `${id} ${annotations[0].role}`),
    ['short gold', 'long gold'],
  );
  assert.match(warnings.join(), /only 2 could be picked/);
});

test("a worker's second go at a test question, and a claim to be gold, are left out of a results file", () => {
  const row = (hit, ...works) => `${hit},w1,"${JSON.stringify(corpusOf(TEXT, ...works)).replaceAll('"', '""')}"`;
  const rows = [row(1, annotation(TEXT, { a: 'Hello' }), { ...RIGHT, role: 'gold' }), row(2, RIGHT)];
  const { documents, notes } = read(files({ 'results.csv': ['HITId,WorkerId,Answer.annotation', ...rows].join('\n') }));
  assert.deepEqual(
    documents.flatMap(({ annotations }) => annotations.map(({ annotator, units }) => [annotator, units.length])),
    [['w1', 1]],
  );
  assert.match(notes.join(), /claim to be gold.*Later answers|Later answers.*claim to be gold/);
});
