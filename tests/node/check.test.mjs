import assert from 'node:assert/strict';
import { test } from 'node:test';
import { check, init } from '../../pkg/index.js';
import { annotation, corpusOf } from '../support/inputs.mjs';

await init();

const TEXT = 'Cars should go. They pollute. Воздух хуже. 🙂 車は静かだ。 Cafe\u0301 life.';
const UNITS = { a: 'Cars should go.', b: 'They pollute.', c: 'Воздух хуже.', d: '車は静かだ' };
const TREE = ['b > a', 'c > b', 'd ! r1'];

/** Each finding as its rule and the ids that it names. */
function findings(work, profile) {
  return check(corpusOf(TEXT, work), { profile }).diagnostics.map((found) =>
    [found.rule, ...found.units, ...found.arguments].join(' '),
  );
}

const CASES = {
  basic: [
    ['a sound tree', UNITS, TREE, []],
    ['a cycle and a loose unit, which some guidelines allow', UNITS, ['a > b', 'b > a'], []],
    ['a unit with the id of an argument', { ...UNITS, r1: 'life' }, ['b > a'], ['duplicate-id r1 r1']],
    ['a missing conclusion', UNITS, ['b > x'], ['dangling-reference b r1']],
    ['no premise', UNITS, ['> a'], ['dangling-reference a r1']],
    ['an argument as a premise', UNITS, ['b > a', 'r1 > c'], ['dangling-reference c r2']],
    [
      'bad spans',
      { a: [3, 3], b: [9, 5], c: [-1, 4], d: [60, 999], e: { start: 0 } },
      [],
      [...'abcde'].map((id) => `span-out-of-range ${id}`),
    ],
    [
      'a wrong quote',
      { a: { start: 0, end: 4, text: 'Bars' }, b: { start: 0, end: 4, text: 'Cars \t' } },
      [],
      ['span-text-mismatch a'],
    ],
    ['offsets that are one out', { a: { start: 4, end: 11, text: 'should' } }, [], ['span-text-mismatch a']],
    ['links to themselves', UNITS, ['a > a', 'b ! r2'], ['self-link a r1', 'self-link r2']],
    ['a repeated link', UNITS, ['b > a', 'b c > a'], ['duplicate-link b a r1 r2']],
    ['support and attack on one pair', UNITS, ['b > a', 'b ! a'], ['conflicting-links b a r1 r2']],
    [
      'slipped edges',
      { a: 'ars', b: ' They', c: [43, 44], d: 'Cafe', e: 'は静' },
      [],
      [...'abcd'].map((id) => `span-boundary ${id}`),
    ],
  ],
  scientific: [
    ['a sound tree', UNITS, TREE, []],
    ['nothing found', {}, [], []],
    ['no links', UNITS, [], ['no-main']],
    ['two trees', UNITS, ['b > a', 'd > c'], ['multiple-main a c']],
    ['a cycle, once', UNITS, ['a > b', 'b > c', 'c > a', 'd > a'], ['cycle a b c r1 r2 r3']],
    ['a loose unit', UNITS, ['b > a', 'c > b'], ['unreachable d']],
    [
      'a loose branch, once',
      { ...UNITS, a: { start: 0, end: 15, label: 'Main thesis' } },
      ['b > a', 'd > c'],
      ['unreachable c d'],
    ],
    ['a broken link, once', UNITS, ['b > a', 'c > x', 'd > c'], ['dangling-reference c r2']],
    [
      'implicit units',
      {
        a: 'Cars',
        b: { text: 'Smog kills' },
        c: { text: 'they pollute', implicit: true },
        d: { text: 'they pollute' },
      },
      ['b c d > a'],
      ['implicit-unit b', 'implicit-unit c'],
    ],
  ],
};

for (const [profile, cases] of Object.entries(CASES)) {
  for (const [name, units, links, expected] of cases) {
    test(`${profile}: ${name}`, () => assert.deepEqual(findings(annotation(TEXT, units, links), profile), expected));
  }
}

test('a diagnostic says where, whose, and what to do', () => {
  const [{ message, ...rest }] = check(corpusOf(TEXT, annotation(TEXT, UNITS, ['b > a', 'd > a'])), {
    profile: 'scientific',
  }).diagnostics;
  assert.deepEqual(rest, {
    document: 'd',
    annotator: 'a',
    rule: 'unreachable',
    severity: 'error',
    units: ['c'],
    arguments: [],
    span: [30, 42],
  });
  assert.match(message, /“Воздух хуже\.”.*Link it/);
});

test('a chain of 100,000 units is checked, and one more is refused', () => {
  const units = Array.from({ length: 100_000 }, (_, index) => ({ id: `u${index}`, start: 0, end: 4 }));
  const links = units
    .slice(1)
    .map(({ id }, index) => ({ id: `r${index}`, premises: [id], conclusion: `u${index}`, kind: 'support' }));
  assert.deepEqual(findings({ annotator: 'a', units, arguments: links }, 'scientific'), []);
  assert.throws(() => findings({ annotator: 'a', units: [...units, { id: 'x' }] }), {
    code: 'limit-exceeded',
    message: /100,000 units/,
  });
});

test('an unknown profile is refused with the known ones', () => {
  assert.throws(() => check({}, { profile: 'science' }), { code: 'invalid-argument', message: /scientific/ });
});
