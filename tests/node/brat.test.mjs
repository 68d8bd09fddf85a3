import assert from 'node:assert/strict';
import { test } from 'node:test';
import { check, init, read } from '../../pkg/index.js';
import { files } from '../support/inputs.mjs';

await init();

const brat = (text, ...lines) => read(files({ 'a/d.txt': text, 'a/d.ann': lines.join('\n') + '\n' }));
const work = (corpus) => corpus.documents[0].annotations[0];
const slices = (corpus) => work(corpus).units.map(({ start, end }) => corpus.documents[0].text.slice(start, end));

test('spans, fragments, relations, attributes and notes', () => {
  const corpus = brat(
    '🙂 Cars, in short, should go. Они шумят.',
    'R1\tsupports Arg1:T2 Arg2:T1\t',
    'T1\tMajor claim 2 6;18 27\tCars should go',
    'T2\tPremise 29 38\tОни шумят',
    'R2\tExpert_Opinion Arg2:T2 Arg1:T1',
    'R3\tcites Arg1:T1 Arg2:T2',
    'A1\tStance T1 For',
    'M2\tHedged T2',
    'N1\tReference T2 Wiki:7\tNoise',
    '#1\tAnnotatorNotes R1\tnot sure',
  );
  assert.deepEqual(work(corpus), {
    annotator: 'a',
    units: [
      {
        id: 'T1',
        start: 3,
        end: 28,
        fragments: [
          [3, 7],
          [19, 28],
        ],
        label: 'Major claim',
        text: 'Cars should go',
        attributes: { Stance: 'For' },
      },
      {
        id: 'T2',
        start: 30,
        end: 39,
        label: 'Premise',
        text: 'Они шумят',
        attributes: { Hedged: true, Reference: 'Wiki:7' },
      },
    ],
    arguments: [
      {
        id: 'R1',
        premises: ['T2'],
        conclusion: 'T1',
        kind: 'support',
        label: 'supports',
        attributes: { AnnotatorNotes: 'not sure' },
      },
      {
        id: 'R2',
        premises: ['T1'],
        conclusion: 'T2',
        kind: 'support',
        label: 'Expert_Opinion',
        scheme: 'Expert Opinion',
      },
      { id: 'R3', premises: ['T1'], conclusion: 'T2', kind: 'other', label: 'cites' },
    ],
  });
});

test('an event stands for its trigger, and an equivalence links to its first member', () => {
  const units = ['T1\tX 0 1\ta', 'T2\tX 2 3\tb', 'T3\tX 4 5\tc'];
  const { arguments: links } = work(
    brat('a b c', ...units, 'E1\tX:T1 Cause:T2', 'R1\tAttack Arg1:T3 Arg2:E1', '*\tSame T1 T2 T3'),
  );
  const arrows = links.map(({ premises, label, conclusion }) => `${premises} ${label} ${conclusion}`);
  assert.deepEqual(arrows, ['T2 Cause T1', 'T3 Attack T1', 'T2 Same T1', 'T3 Same T1']);
});

test('a quote may run over a line break', () => {
  const corpus = brat('It says:\n“Go.” So go.', 'T1\tP 0 8;9 14\tIt says:', '“Go.”', 'T2\tC 15 21\tSo go.');
  assert.deepEqual(slices(corpus), ['It says:\n“Go.”', 'So go.']);
  assert.deepEqual(check(corpus).diagnostics, []);
});

test('quotes show how line ends, a byte order mark and emoji were counted', () => {
  const cases = [
    ['One.\r\nTwo.', '6 10'],
    ['One.\r\nTwo.', '5 9'],
    ['\uFEFFOne. Two.', '5 9'],
    ['\uFEFFOne. Two.', '6 10'],
    ['🙂 Two.', '2 6'],
    ['🙂 Two.', '3 7'],
  ];
  for (const [text, span] of cases)
    assert.deepEqual(slices(brat(text, `T1\tC ${span}\tTwo.`)), ['Two.'], JSON.stringify([text, span]));
});

test('faults are kept for the rules, and an empty .ann file found nothing', () => {
  const faulty = brat('Cars go.', 'T1\tC 0 4\tBars', 'T2\tC 5 99\tgo.', 'R1\tsupports Arg1:T1 Arg2:T7');
  assert.deepEqual(
    check(faulty).diagnostics.map(({ rule }) => rule),
    ['dangling-reference', 'span-out-of-range', 'span-text-mismatch'],
  );
  assert.deepEqual(work(brat('Cars go.')).units, []);
});

test('a broken or cut-off file is named with its line', () => {
  const first = 'T1\tC 0 4\tCars\n';
  for (const rest of [
    'T2\tC five 8\tgo.\n',
    'hello\n',
    'R1\tsupports Arg1:T1 Ar',
    'T2\tC 5',
    'T2\tC 5 8',
    'T2\tC 5 8\tg',
  ]) {
    const input = files({ 'd.txt': 'Cars go.', 'd.ann': first + rest });
    assert.throws(() => read(input), { code: 'malformed-file', file: 'd.ann', line: 2 }, rest);
  }
  assert.throws(() => read(files({ 'd.ann': first })), { code: 'missing-file', message: /d\.txt/ });
});
