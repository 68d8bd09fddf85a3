import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { agree, init, report } from '../../pkg/index.js';
import { plantAll } from '../support/edits.mjs';
import { annotation, argree, assertNear, corpusOf, folder, random, rated } from '../support/inputs.mjs';
import { study, treeDocument } from '../support/simulation.mjs';

await init();

test('a planted edit is one disagreement, with its cause', () => {
  const rng = random(1);
  const results = plantAll(
    agree,
    rng.list(60, (id) => treeDocument(rng, `d${id}`, 12)),
    rng,
  );
  for (const [cause, { planted, right }] of Object.entries(results))
    assert.ok(planted > 30 && right === planted, `${cause}: ${right} of ${planted}`);
});

const TEXT = 'Cars should go.\nThey pollute. Air matters.\nThey are loud.\nBuses exist.\nTrams too. So do bikes.';
const UNITS = {
  a: 'Cars should go.',
  b: 'They pollute.',
  c: 'Air matters.',
  d: 'They are loud.',
  e: 'Buses exist.',
  f: 'Trams too.',
};
const schemed = (links) => links.map((link) => [link.slice(0, 5), { scheme: link.slice(6) }]);
const PAIR = corpusOf(
  TEXT,
  annotation(TEXT, UNITS, schemed(['b > a Sign', 'c > b Sign', 'd > a Example', 'e > a Sign', 'f > a Sign'])),
  annotation(
    TEXT,
    { ...UNITS, g: 'So do', h: 'bikes.' },
    schemed([
      'b > a Sign',
      'c > a Sign',
      'd > a Analogy',
      'e > a Expert Opinion',
      'f > d Sign',
      'g > f Sign',
      'h > g Sign',
    ]),
    'b',
  ),
);

test('the disagreements and the tables of a small pair, by hand', () => {
  const { disagreements, analysis, advice } = agree(PAIR);
  assert.deepEqual(
    disagreements.map(
      ({ cause, units, arguments: links }) =>
        `${cause} ${units.map((own) => own.join('')).join('/')} ${links.map((own) => own.join('')).join('/')}`,
    ),
    [
      'serial-vs-parallel abc/abc r1r2/r1r2',
      'serial-vs-parallel adf/adf r3r5/r3r5',
      'missed-inner /g /',
      'missed-leaf /h /',
      'scheme-same-group ad/ad r3/r3',
      'scheme-other-group ae/ae r4/r4',
    ],
  );
  assert.deepEqual(analysis.unmatched[1], { neighbours: '1', leaves: 1, inner: 1 });
  assert.deepEqual(
    analysis.distances.map(({ disputed, links }) => `${disputed}/${links}`),
    ['1/3', '1/2', '1/2', '0/1', '1/1', '0/0'],
  );
  assert.deepEqual(analysis.distances[1], {
    paragraphs: '1',
    disputed: 1,
    links: 2,
    shareOfDisputed: 1 / 4,
    shareOfLinks: 2 / 9,
    rate: 1 / 2,
  });
  assert.deepEqual(analysis.confusedSchemes.map(({ schemes }) => schemes.join()).sort(), [
    'Analogy,Example',
    'Expert Opinion,Sign',
  ]);
  assert.deepEqual(analysis.schemes[0], {
    scheme: 'Sign',
    uses: 9,
    shareOfArguments: 9 / 12,
    disagreements: 1,
    matchWithout: 0,
  });
  assertNear(analysis.schemes.find(({ scheme }) => scheme === 'Analogy').matchWithout, 1 / 2);
  assert.match(
    advice[0].text,
    /^2 of 2 link disputes \(100%\) are serial against parallel.*Attach in parallel when unsure/,
  );
  assert.deepEqual(advice[0].examples, [
    { disagreement: 0, document: 'd', annotators: ['a', 'b'], quote: '“Air matters.” → “They pollute.”' },
  ]);
});

test('another main thesis is counted once, besides its links, and is the first thing to settle', () => {
  const { disagreements, advice } = agree(
    corpusOf(
      TEXT,
      annotation(TEXT, UNITS, ['b > a', 'c > d', 'e > d']),
      annotation(TEXT, UNITS, ['a > b', 'd > c', 'd > e'], 'b'),
    ),
  );
  assert.deepEqual(
    disagreements.map(({ cause }) => cause),
    ['reversed', 'reversed', 'reversed', 'main-differs'],
  );
  assert.equal(advice[0].cause, 'main-differs');
});

const textOf = (result, format) => Buffer.from(report(result, { format }).files[0].bytes).toString();

test('every report has the figures, and the methods name each measure with its settings', () => {
  const result = agree(study(random(1), { documents: 12, size: 8, annotators: [...'pqr'], noise: 0.2 }), { seed: 7 });
  const { value, interval } = result.measures['links.alpha'];
  for (const format of ['text', 'markdown', 'latex'])
    assert.match(
      textOf(result, format),
      new RegExp(`links.alpha\\W+${value.toFixed(3)}\\W+${interval.map((end) => end.toFixed(3)).join(' to ')}`),
    );
  assert.ok(textOf(result, 'csv').includes(`\noverall,,links.alpha,,${value},${interval},`));
  for (const part of [
    ...Object.keys(result.measures),
    'one contains the other',
    'nominal distance',
    'Krippendorff 2004',
    '1000 resamples of the documents (seed 7)',
  ])
    assert.ok(result.methods.includes(part), part);
});

test("users' text stays text in each format", () => {
  const label = '=1 \\input{x}_%|<b>\u001b[';
  const result = agree(
    rated([
      [label, label],
      ['b', label],
      ['b', 'b'],
    ]),
  );
  assert.ok(
    textOf(result, 'latex').includes(
      '=1 \\textbackslash{}input\\{x\\}\\_\\%\\textbar{}\\textless{}b\\textgreater{} {[}',
    ),
  );
  assert.ok(textOf(result, 'markdown').includes('=1 \\\\input{x}\\_%\\|\\<b\\> \\['));
  assert.ok(textOf(result, 'csv').includes(`,'${label},`));
  assert.ok(!textOf(result, 'text').includes('\u001b'));
});

test('the command line compares rounds, takes an order and writes reports', () => {
  const table = (second) =>
    `item,p,q,r\n${Array.from({ length: 30 }, (_, at) => `${at},${['low', 'high'][at % 2]},${second(at)},${['low', 'mid'][at % 2]}`).join('\n')}`;
  const path = folder({ 'old.csv': table(() => 'low'), 'new.csv': table((at) => ['low', 'high'][at % 2]) });
  const run = (...options) => argree('agree', join(path, 'new.csv'), '--order', 'low,mid,high', ...options);
  assert.match(
    run('--against', join(path, 'old.csv'), '--exclude', 'r').stdout,
    /labels\.percent +0\.500 +1\.000 +\+0\.500 .* higher/,
  );
  run('--out', join(path, 'report.tex'));
  assert.match(readFileSync(join(path, 'report.tex'), 'utf8'), /\\begin\{tabular\}/);
  run('--to', 'csv', '--out', join(path, 'tables'));
  assert.deepEqual(readdirSync(join(path, 'tables')), ['confusion-of-labels.csv', 'measures.csv', 'methods.txt']);
  assert.match(run('--out', join(path, 'new.csv')).stderr, /one of the inputs/);
  assert.equal(run('--level', 'ordnal').status, 2);
});
