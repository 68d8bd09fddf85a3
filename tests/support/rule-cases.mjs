// Each rule's fixtures: a name, units, links, and the findings expected of the rules that the group is about.

export const TEXT =
  'Cars should go. They pollute. Воздух хуже. 🙂 車は静かだ。 Cafe\u0301 life.\nOne two.\nThree four.\nFive six.\nSeven eight.';
export const UNITS = { a: 'Cars should go.', b: 'They pollute.', c: 'Воздух хуже.', d: '車は静かだ' };
const TREE = ['b > a', 'c > b', 'd ! r1'];

const at = (quote, fields) => ({ start: TEXT.indexOf(quote), end: TEXT.indexOf(quote) + quote.length, ...fields });
const labelled = (...labels) =>
  Object.fromEntries(Object.entries(UNITS).map(([id, quote], index) => [id, at(quote, { label: labels[index] })]));
const ESSAY = labelled('major-claim', 'Claim', 'Premise', 'Premise');
const ESSAY_TREE = ['b > a', 'c > b', 'd > b'];
const FAR = { a: UNITS.a, b: UNITS.b, e: 'One two', f: 'Three four', g: 'Seven eight' };
const scheme = (link, name) => [link, { scheme: name }];
const only = (...rules) => ({ rules: Object.fromEntries(rules.map((rule) => [rule, 'warning'])) });

/** By profile. With `errors`, warnings and hints are not compared. */
export const GROUPS = [
  {
    profile: 'basic',
    cases: [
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
      ['links to themselves', UNITS, ['a > a', 'b ! r2'], ['self-link a r1', 'self-link b r2']],
      ['a repeated link', UNITS, ['b > a', 'b c > a'], ['duplicate-link b a r1 r2']],
      ['support and attack on one pair', UNITS, ['b > a', 'b ! a'], ['conflicting-links b a r1 r2']],
      [
        'slipped edges',
        { a: 'ars', b: ' They', c: [43, 44], d: 'Cafe', e: 'は静' },
        [],
        [...'abcd'].map((id) => `span-boundary ${id}`),
      ],
    ],
  },
  {
    profile: 'scientific',
    errors: true,
    cases: [
      ['a sound tree, with any labels', labelled('Aim', 'Result'), TREE, []],
      ['nothing found', {}, [], []],
      ['no links', UNITS, [], ['no-main']],
      ['two trees', UNITS, ['b > a', 'd > c'], ['multiple-main a c']],
      ['a cycle, once', UNITS, ['a > b', 'b > c', 'c > a', 'd > a'], ['cycle a b c r1 r2 r3']],
      ['a loose unit', UNITS, ['b > a', 'c > b'], ['unreachable d']],
      ['a loose branch, once', labelled('Main thesis'), ['b > a', 'd > c'], ['unreachable c d']],
      ['a broken link, once', UNITS, ['b > a', 'c > x', 'd > c'], ['dangling-reference c r2']],
      ['a self-link, once', UNITS, ['b > a', 'c > c', 'd > c'], ['self-link c r2']],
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
  },
  {
    profile: 'essay',
    cases: [
      ['a sound tree', ESSAY, ESSAY_TREE, []],
      [
        'a stance in place of a link, and two major claims',
        { ...ESSAY, b: { ...ESSAY.b, attributes: { Stance: 'For' } }, e: at('life', { label: 'MajorClaim' }) },
        ESSAY_TREE.slice(1),
        [],
      ],
      ['a claim with neither', ESSAY, ESSAY_TREE.slice(1), ['unreachable b d c']],
      ['no major claim', { b: ESSAY.b, c: ESSAY.c }, ['c > b'], ['no-main']],
      [
        'a misspelt and a missing label',
        labelled('MajorClaim', 'Claim', 'Premiss'),
        ESSAY_TREE,
        ['unknown-label c', 'missing-label d'],
      ],
      ['a premise for the major claim', ESSAY, ['b > a', 'c > b', 'd > a'], ['illegal-link d a r3']],
      [
        'a relation that is not allowed',
        ESSAY,
        ['b > a', 'c > b', ['d > b', { kind: 'other', label: 'cites' }]],
        ['illegal-link d b r3'],
      ],
      ['units that overlap', { ...ESSAY, d: at('хуже. 🙂', { label: 'Premise' }) }, ESSAY_TREE, ['overlap c d']],
      ['two conclusions', ESSAY, [...ESSAY_TREE, 'd > c'], ['multiple-conclusions d r3 r4']],
      ['an objection without an answer', ESSAY, ['b > a', 'c ! b', 'd > c'], ['unanswered-attack c b r2']],
      ['an objection that is rebutted', ESSAY, ['b > a', 'c ! b', 'd ! c'], []],
    ],
  },
  {
    profile: 'microtext',
    cases: [
      [
        'an undercut answers, and a unit may be implicit',
        { ...labelled('pro', 'opp', 'pro', 'pro'), a: { text: 'Ban cars', implicit: true, label: 'pro' } },
        ['b ! a', 'c d ! r1'],
        [],
      ],
    ],
  },
  {
    profile: 'debate',
    cases: [
      ['labels need no links', labelled('Topic definition', 'claim', 'premise', 'rebuttal'), [], ['unknown-label d']],
    ],
  },
  {
    profile: {
      labels: { Claim: { units: { min: 1, max: 1 }, premises: { min: 1 } }, Premise: { conclusions: { max: 1 } } },
    },
    cases: [
      ['counts that hold', labelled('Claim', 'Premise', 'Premise', 'Premise'), ['b > a'], []],
      ['too few units', { b: at(UNITS.b, { label: 'Premise' }) }, [], ['unit-count']],
      [
        'too many units, and wrong counts of links',
        labelled('Claim', 'Claim', 'Premise', 'Premise'),
        ['c > a', 'c > d'],
        ['unit-count a b', 'link-count b', 'link-count c r1 r2'],
      ],
    ],
  },
  {
    profile: only('missing-scheme', 'unknown-scheme', 'confusable-scheme'),
    cases: [
      [
        'schemes',
        UNITS,
        [
          scheme('b > a', 'Default Inference'),
          scheme('c > a', 'Exampel'),
          scheme('d > a', 'Argument from sign'),
          scheme('d > b', 'ExpertOpinion'),
          'c ! b',
        ],
        ['missing-scheme b a r1', 'unknown-scheme c a r2', 'confusable-scheme d a r3'],
      ],
    ],
  },
  {
    profile: only('paragraph-interrupted', 'paragraph-multiple-heads', 'serial-in-paragraph', 'long-link'),
    cases: [
      ['paragraphs in a chain', FAR, ['b > a', 'e > b', 'f > e', 'g > f'], []],
      ['a chain that leaves and returns', FAR, ['b > e', 'e > f', 'f > a'], ['paragraph-interrupted b e a r1']],
      ['two heads', FAR, ['a > e', 'b > e'], ['paragraph-multiple-heads a b']],
      ['serial support', UNITS, ['b > a', 'c > b', 'd ! b'], ['serial-in-paragraph c b a r2']],
      ['a long link', FAR, ['g > a', 'f > a'], ['long-link g a r1']],
    ],
  },
];
