import assert from 'node:assert/strict';
import { test } from 'node:test';
import { agree, alpha, init, read } from '../../pkg/index.js';
import { assertNear, crossed, files, random, rated } from '../support/inputs.mjs';
import { ratedColumns, ratingsOf } from '../support/simulation.mjs';

await init();
const CORRECTED = ['alpha', 'cohen', 'scott', 'fleiss', 'bennett', 'ac1'].map((name) => `labels.${name}`);
const valueOf = (rows, options, name = 'labels.alpha') => agree(rated(rows), options).measures[name].value;
const table = (text, options) => agree(read(files({ 't.csv': text }), options), options);

/** Alpha from its definition, over every pair of values. */
function naiveAlpha(rows, distance) {
  const items = rows.map((row) => row.filter((value) => value !== null)).filter((row) => row.length > 1);
  const spread = (values) =>
    values.flatMap((a) => values.map((b) => distance(a, b, items.flat()))).reduce((a, b) => a + b) /
    (values.length - 1);
  return 1 - items.map(spread).reduce((a, b) => a + b) / spread(items.flat());
}

const DISTANCES = {
  nominal: (a, b) => Number(a !== b),
  ordinal: (a, b, all) => all.reduce((between, x) => between + (Math.sign(x - a) - Math.sign(x - b)) / 2, 0) ** 2,
  interval: (a, b) => (a - b) ** 2,
  ratio: (a, b) => (a === b ? 0 : ((a - b) / (a + b)) ** 2),
};

test('alpha equals its definition at each level, from rows and from columns in any order', () => {
  for (let seed = 0; seed < 25; seed++) {
    const rng = random(seed);
    const rows = rng.list(12, () => rng.list(4, () => (rng.chance(0.25) ? null : rng.pick([0, 1, 2, 7, 5000]))));
    const stride = rng.pick([1, 300_000_000]);
    const cells = rng.shuffled(
      rows.flatMap((row, item) => row.map((value, annotator) => [item * stride, annotator * stride, value])),
    );
    const columns = (Values, own) => ({
      items: Uint32Array.from(own, (cell) => cell[0]),
      annotators: Uint32Array.from(own, (cell) => cell[1]),
      values: Values.from(own, (cell) => cell[2] ?? NaN),
    });
    const inputs = [
      columns(Float64Array, cells),
      columns(
        Uint32Array,
        cells.filter((cell) => cell[2] !== null),
      ),
    ];
    for (const [level, distance] of Object.entries(DISTANCES))
      for (const value of [valueOf(rows, { level }), ...inputs.map((own) => alpha(own, { level }).value)])
        assertNear(value, naiveAlpha(rows, distance), 1e-9, level);
  }
});

test('two annotators, by hand', () => {
  // They agree on 35 of 50; one says yes 25 times, the other 30.
  const { measures, confusions } = agree(
    rated(
      crossed(
        [
          [20, 5],
          [10, 15],
        ],
        ['yes', 'no'],
      ),
    ),
  );
  const chance = { bennett: 0.5, cohen: 0.5, scott: 0.505, fleiss: 0.505, ac1: 0.495, percent: 0 };
  for (const [name, by] of Object.entries(chance))
    assertNear(measures[`labels.${name}`].value, (0.7 - by) / (1 - by), 1e-12, name);
  assert.deepEqual(confusions.labels, {
    labels: ['no', 'yes'],
    counts: [
      [15, 10],
      [5, 20],
    ],
  });
  // Off by one twice and by two once, in 6; chance is off by 8/9 on average, or 4/3 squared.
  const rows = [
    [0, 0],
    [1, 1],
    [2, 2],
    [0, 1],
    [1, 2],
    [2, 0],
  ];
  assertNear(valueOf(rows, { level: 'ordinal', weights: 'linear' }, 'labels.weighted-cohen'), 1 - 4 / 6 / (8 / 9));
  assertNear(valueOf(rows, { level: 'ordinal' }, 'labels.weighted-cohen'), 1 - 6 / 6 / (4 / 3));
});

test('sets take MASI unless told otherwise, whatever the order of their members', () => {
  const rows = [
    [
      ['a', 'b'],
      ['b', 'a'],
    ],
    [['a'], ['a', 'b']],
    [
      ['b', 'c'],
      ['a', 'b'],
    ],
    [[], []],
    [['c'], ['c']],
  ];
  const jaccard = (a, b) =>
    a.length + b.length === 0 ? 1 : a.filter((x) => b.includes(x)).length / new Set([...a, ...b]).size;
  const nests = (a, b) => a.every((x) => b.includes(x));
  assertNear(
    valueOf(rows, { distance: 'jaccard' }),
    naiveAlpha(rows, (a, b) => 1 - jaccard(a, b)),
  );
  assertNear(
    valueOf(rows),
    naiveAlpha(rows, (a, b) => 1 - (jaccard(a, b) * (1 + nests(a, b) + nests(b, a))) / 3),
  );
});

test('a table of distances must be whole, and be of distances', () => {
  const rows = [
    ['a', 'b'],
    ['a', 'a'],
    ['c', 'b'],
    ['c', 'c'],
  ];
  const far = (a, b) => (a === b ? 0 : [a, b].includes('c') ? 3 : 1);
  assertNear(valueOf(rows, { distance: { a: { b: 1, c: 3 }, b: { c: 3 } } }), naiveAlpha(rows, far));
  assert.throws(() => valueOf(rows, { distance: { a: { b: 1, c: 3 } } }), /from “b” to “c” is missing/);
  assert.throws(() => valueOf(rows, { distance: { a: { a: 1, b: 0, c: 0 }, b: { c: 0 } } }), /not similarities/);
});

test('one label throughout, or no shared item, is undefined with a reason', () => {
  const [constant, apart] = [
    [
      ['x', 'x'],
      ['x', 'x'],
      ['y', null],
    ],
    [
      ['x', null],
      [null, 'y'],
    ],
  ].map((rows) => agree(rated(rows)).measures);
  for (const name of CORRECTED) {
    assert.deepEqual([constant[name].value, apart[name].value], [null, null]);
    assert.match(constant[name].reason, /one label/);
    assert.match(apart[name].reason, /two annotators/);
  }
  assert.match(
    alpha({ items: new Uint32Array(), annotators: new Uint32Array(), values: new Uint32Array() }).reason,
    /two annotators/,
  );
});

test('an empty cell is missing, and a label in another case is the same label', () => {
  const clean = table('item,annotator,label\n1,p,yes\n1,q,yes\n2,p,no\n2,r,yes\n3,q,no\n3,r,no\n').measures;
  assert.deepEqual(table('item,p,q,r\n1,yes,yes,\n2,no, ,Yes\n3,NA,no,no\n').measures, clean);
  assert.equal(
    valueOf([
      ['a', 'a', ''],
      ['b', 'b', ' '],
    ]),
    1,
  );
});

test('a repeated row is merged if it is equal, and refused if not', () => {
  const text = 'item,annotator,label\n1,p,a\n1,q,b\n2,p,b\n2,q,b\n';
  const repeated = table(`${text}2,q,b\n`);
  assert.deepEqual(repeated.measures, table(text).measures);
  assert.match(repeated.warnings.join(), /counted once: 1/);
  assert.throws(() => table(`${text}2,q,a\n`), {
    code: 'conflicting-input',
    message: /q rated item “2” twice, as “a” and as “b”/,
  });
  const columns = (last) => ({
    items: Uint32Array.of(0, 0, 1, 1, 0),
    annotators: Uint32Array.of(0, 1, 0, 1, 1),
    values: Uint32Array.of(4, 4, 5, 5, last),
  });
  assert.deepEqual([alpha(columns(4)).value, alpha(columns(4)).n], [1, 2]);
  assert.throws(() => alpha(columns(5)), {
    code: 'conflicting-input',
    message: /annotator 1 gave item 0 both 4 and 5/,
  });
});

test('ordinal words need their order', () => {
  const order = ['low', 'mid', 'high'];
  const rows = [
    [0, 1],
    [2, 2],
    [1, 2],
    [0, 0],
    [0, 2],
  ];
  const words = rows.map((row) => row.map((at) => order[at]));
  assert.throws(() => valueOf(words, { level: 'ordinal' }), { code: 'invalid-argument', message: /need their order/ });
  assertNear(valueOf(words, { order }), naiveAlpha(rows, DISTANCES.ordinal));
  assert.throws(() => valueOf(words, { order: ['low', 'high'] }), /“mid” is not in the order/);
  assert.throws(() => valueOf(words, { level: 'interval' }), /need numbers/);
  assert.throws(() => valueOf([[-1, 1]], { level: 'ratio' }), /from 0 up/);
});

test('very large values, and thousands of distinct ones', () => {
  const rng = random(3);
  const rows = rng.list(3000, () => rng.below(1e6)).map((truth) => rng.list(2, () => truth + rng.below(3e5)));
  const mapped = (change, level) =>
    valueOf(
      rows.map((row) => row.map(change)),
      { level, measures: ['labels.alpha'], details: false },
    );
  // Signal and noise are uniform, so their variances are as the squares of their ranges.
  assertNear(mapped(Number, 'interval'), 1 / 1.09, 0.01);
  for (const change of [(x) => x * 1e300, (x) => x + 1e15, (x) => x * 1e-300])
    assertNear(mapped(change, 'interval'), mapped(Number, 'interval'));
  assertNear(
    mapped((x) => x * 1e302, 'ratio'),
    mapped(Number, 'ratio'),
  );
  assertNear(
    mapped((x) => x ** 3, 'ordinal'),
    mapped(Number, 'ordinal'),
  );
});

test('high raw agreement with a low alpha is explained, and so are numbers taken as names', () => {
  assert.match(
    agree(
      rated(
        crossed(
          [
            [90, 5],
            [4, 1],
          ],
          ['no', 'yes'],
        ),
      ),
    ).warnings.join(),
    /Raw agreement is 91%.*skewed: “no” is 9[45]%/,
  );
  assert.deepEqual(
    agree(
      rated(
        crossed(
          [
            [45, 5],
            [4, 46],
          ],
          ['no', 'yes'],
        ),
      ),
    ).warnings,
    [],
  );
  assert.match(
    agree(
      rated([
        [1, 2],
        [3, 3],
      ]),
    ).warnings.join(),
    /compared as names/,
  );
});

test('a label, a pair and all but one annotator score as they would on their own', () => {
  const corpus = ratingsOf(ratedColumns(random(1), { items: 80, annotators: 5, each: 3, labels: 3 }));
  const whole = agree(corpus);
  const same = (found, options, own = corpus) => {
    const { measures } = agree(own, options);
    for (const name of CORRECTED) assertNear(found(name).value, measures[name].value, 1e-9, name);
  };
  same(
    (name) => whole.measures[name].byLabel[2],
    {},
    { ratings: corpus.ratings.map((row) => ({ ...row, label: row.label === 2 })) },
  );
  for (const { annotator, without, change } of whole.annotators) {
    same((name) => without[name], { exclude: [annotator] });
    assertNear(change['labels.alpha'], without['labels.alpha'].value - whole.measures['labels.alpha'].value);
  }
  assert.deepEqual([whole.pairs.length, whole.annotators.length], [10, 5]);
  for (const { annotators, measures } of whole.pairs) {
    const own = corpus.ratings.filter(({ annotator }) => annotators.includes(annotator));
    same(
      (name) => measures[name],
      {},
      { ratings: own.filter((row) => own.some((other) => other !== row && other.item === row.item)) },
    );
  }
  assert.deepEqual(agree({ ratings: random(2).shuffled(corpus.ratings) }), whole);
});

test('gold counts only if it is named, and a misspelt name is refused', () => {
  const text = 'item,p,q,gold\n1,a,a,b\n2,b,b,b\n';
  assert.equal(table(text).measures['labels.percent'].value, 1);
  assert.equal(table(text, { annotators: ['p', 'gold'] }).measures['labels.percent'].value, 0.5);
  assert.throws(() => table(text, { exclude: ['glod'] }), /did you mean "gold"/);
  assert.throws(() => alpha({ items: [0], annotators: [0], values: [0] }), { code: 'invalid-argument' });
});
