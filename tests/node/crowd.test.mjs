import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { check, crowd, init, read, write } from '../../pkg/index.js';
import { annotation, argree, assertNear, corpusOf, files, folder, random, rated } from '../support/inputs.mjs';
import { crowdOn, judgeCrowd, ratedColumns, ratingsOf, treeDocument } from '../support/simulation.mjs';

await init();
const LABELS = ['topic-definition', 'claim', 'premise'];

/** A speech of numbered sentences, and ten workers who give each sentence these votes for each label. */
function speech(id, length, votes) {
  const span = (number) => ({ start: 13 * (number - 1), end: 13 * number - 1 });
  const text = Array.from({ length }, (_, at) => `Point no ${String(at + 1).padStart(2, '0')}.`).join(' ');
  const marks = Object.entries(votes).map(([number, counts]) => [
    number,
    LABELS.flatMap((label, at) => Array(counts[at]).fill(label)),
  ]);
  const units = (worker) =>
    marks.flatMap(([number, labels]) =>
      labels[worker] ? { id: `s${number}`, ...span(number), label: labels[worker] } : [],
    );
  return {
    id,
    text,
    annotations: Array.from({ length: 10 }, (_, worker) => ({ annotator: `w${worker}`, units: units(worker) })),
  };
}

// prettier-ignore
const FIGURE_4 = speech('speech', 18, {
  4: [3, 1, 1], 5: [0, 0, 1], 6: [0, 1, 4], 7: [1, 3, 6], 8: [0, 0, 5], 9: [0, 0, 4], 10: [0, 1, 5], 11: [0, 1, 4], 12: [0, 1, 4],
  13: [0, 0, 2], 14: [0, 0, 2], 15: [0, 0, 7], 16: [0, 6, 1],
});
const sentencesOf = ({ consensus }, label) =>
  consensus.documents[0].annotations[0].units.filter((unit) => unit.label === label).map(({ start }) => start / 13 + 1);

test("Naito, Inoue and Inui's figure 4", () => {
  const path = folder({ 'speech.json': { documents: [FIGURE_4] } });
  const result = JSON.parse(
    argree('crowd', path, '--method', 'vote', '--min-votes', '3', '--profile', 'debate', '--json').stdout,
  );
  assert.deepEqual(
    LABELS.map((label) => result.measures['sentences.f1'].byLabel[label].value),
    [6 / 36, 36 / 126, 164 / 414],
  );
  assert.deepEqual(
    LABELS.map((label) => sentencesOf(result, label)),
    [[4], [16], [6, 7, 8, 9, 10, 11, 12, 15]],
  );
  assert.deepEqual(result.heatMaps[0].votes.claim, [0, 0, 0, 1, 0, 1, 3, 0, 0, 1, 1, 1, 0, 0, 0, 6, 0, 0]);
  assert.deepEqual(result.labels.slice(2, 4), [
    { item: 'speech/3', label: null, confidence: 1 },
    { item: 'speech/4', label: 'topic-definition', confidence: 0.3 },
  ]);
});

test('a tie goes by the priority, and leaving a sentence unmarked counts for all but the vote', () => {
  const corpus = { documents: [speech('d', 3, { 1: [4, 4, 0], 2: [4, 0, 4], 3: [0, 0, 2] })] };
  const labels = (options) => crowd(corpus, options).labels.map(({ label }) => label);
  assert.deepEqual(labels({ profile: 'debate', minVotes: 2 }), ['claim', 'premise', 'premise']);
  assert.deepEqual(labels({ profile: { labels: LABELS, priority: LABELS }, minVotes: 2 }), [
    LABELS[0],
    LABELS[0],
    'premise',
  ]);
  for (const method of ['majority', 'pooled']) assert.equal(labels({ method })[2], null, method);
});

test('the curve against gold, and the correlation with length', () => {
  const gold = {
    documents: [speech('speech', 18, { 16: [0, 1, 0], 7: [0, 0, 1], 8: [0, 0, 1], 9: [0, 0, 1], 13: [0, 0, 1] })],
  };
  gold.documents[0].annotations.length = 1;
  const { curve } = crowd({ documents: [FIGURE_4] }, { gold, profile: 'debate' });
  // The vote has 11 premises with one vote, 8 with three and 4 with five; gold's four have 6, 5, 4 and 2.
  assert.deepEqual(
    [0, 2, 4, 9].map((at) => curve[at].f1.premise),
    [8 / 15, 6 / 12, 4 / 8, 0],
  );
  assert.deepEqual(
    [curve[5].f1.claim, curve[6].f1.claim, curve[0].f1[LABELS[0]], curve[3].f1[LABELS[0]]],
    [1, 0, 0, null],
  );

  // F1 is 1, 2/3 and 1/3, so r is −9/√84; with one degree of freedom, t has Cauchy's distribution.
  const documents = [
    [2, 10],
    [3, 7],
    [5, 4],
  ].map(([length, votes]) => speech(`d${length}`, length, { 1: [0, votes, 0] }));
  const { r, p, n } = crowd({ documents }).lengthCorrelation;
  assertNear(r, -9 / Math.sqrt(84));
  assertNear(p, 1 - (2 / Math.PI) * Math.atan(Math.sqrt(27)));
  assert.equal(n, 3);
});

/** Ratings by workers of the given skills, `each` to an item; and the true labels, of which `skew` are the first. */
function skilled(rng, { items, skills, each, labels, skew = 0 }) {
  const truths = rng.list(items, () => (rng.chance(skew) ? 0 : rng.below(labels)));
  const ratings = truths.flatMap((truth, item) => {
    const workers = new Set();
    while (workers.size < each) workers.add(rng.below(skills.length));
    return [...workers].map((worker) => ({
      item: `i${item}`,
      annotator: `w${worker}`,
      label: `l${rng.chance(skills[worker]) ? truth : rng.below(labels)}`,
    }));
  });
  return {
    corpus: { ratings },
    accuracy: (result) =>
      result.labels.filter(({ item, label }) => label === `l${truths[item.slice(1)]}`).length / items,
  };
}

test('models beat the majority where workers are known, and the default keeps up with it where they are not', (t) => {
  for (const [workers, labels, skew] of [
    [20, 2, 0],
    [20, 4, 0],
    [20, 4, 0.7],
    [600, 3, 0],
    [3000, 2, 0],
    [3000, 5, 0],
    [3000, 3, 0.7],
  ]) {
    const rng = random(workers + labels);
    const skills = rng.list(workers, (at) => [0.9, 0.7, 0.05][at % 3]);
    const { corpus, accuracy } = skilled(rng, { items: 1500, skills, each: 4, labels, skew });
    const [majority, pooled, ...others] = ['majority', undefined, 'dawid-skene', 'mace'].map((method) =>
      accuracy(crowd(corpus, { method })),
    );
    t.diagnostic(
      `${workers} workers, ${labels} labels, skew ${skew}: ${[majority, pooled, ...others].map((own) => own.toFixed(3))}`,
    );
    assert.ok(pooled >= majority - 0.01 && pooled >= Math.max(...others) - 0.025);
    if (workers === 20 && skew === 0) assert.ok(Math.min(pooled, ...others) > majority + 0.02);
  }
  const tiny = rated([
    ['a', 'a', 'b'],
    ['b', 'b', 'b'],
    ['c', null, null],
  ]);
  assert.deepEqual(
    crowd(tiny).labels.map(({ label }) => label),
    ['a', 'b', 'c'],
  );
  assert.deepEqual(
    crowd(tiny)
      .review.map(({ task, need }) => `${task} ${need}`)
      .at(-1),
    'i2 more-votes',
  );
});

test('gold items are known, teach who to trust, and measure the unaided crowd', () => {
  // Two workers always say the opposite of the third, who is right.
  const rows = Array.from({ length: 40 }, (_, item) =>
    [item % 2, item % 2, 1 - (item % 2)].map((label) => ['no', 'yes'][label]),
  );
  const gold = {
    ratings: rows.slice(0, 30).map((row, item) => ({ item: `i${item}`, annotator: 'expert', label: row[2] })),
  };
  const { labels, workers, measures } = crowd(rated(rows), { gold });
  assert.deepEqual(
    labels.map(({ label }) => label),
    rows.map((row) => row[2]),
  );
  assert.deepEqual(
    workers.map(({ gold, proposal }) => `${gold.value} ${proposal}`),
    ['0 review', '0 review', '1 accept'],
  );
  assert.equal(measures['gold.accuracy'].value, 0);
  assert.throws(
    () => crowd(rated(rows), { gold: { ratings: [{ item: 'other', annotator: 'e', label: 'no' }] } }),
    /nothing in the gold/,
  );
});

test('a numeric scale is averaged, and numeric codes are voted on', () => {
  const rng = random(1);
  const scale = rated(rng.list(60, () => 2 + rng.below(3)).map((truth) => rng.list(4, () => truth + rng.below(3) - 1)));
  const codes = ratingsOf(ratedColumns(rng, { items: 60, annotators: 4, labels: 5 }));
  assert.deepEqual(
    [crowd(scale), crowd(codes), crowd(scale, { level: 'nominal' }), crowd(codes, { level: 'interval' })].map(
      ({ method }) => method,
    ),
    ['mean', 'pooled', 'pooled', 'mean'],
  );
  assert.deepEqual(
    crowd(
      rated([
        [10, 20, 90],
        [0.5, 1, 3],
      ]),
    ).labels.map(({ label }) => label),
    [40, 1.5],
  );
  assert.throws(() => crowd(rated([['a', 'b']]), { method: 'mean' }), /all numbers/);
});

test('each kind of careless worker is flagged, but not on little evidence', () => {
  const flagsAfter = (items) => {
    const rng = random(3);
    const rate = (truth, skill) => (rng.chance(skill) ? truth : rng.pick([...'abc']));
    const ratings = rng
      .list(items, () => rng.pick([...'abc']))
      .flatMap((truth, item) => {
        const source = rate(truth, 0.75);
        const labels = {
          random: rate(truth, 0),
          constant: 'a',
          source,
          twin: source,
          hasty: rate(truth, 0.8),
          ...rng.list(6, () => rate(truth, 0.8)),
        };
        return Object.entries(labels).map(([annotator, label]) => ({
          item,
          annotator,
          label,
          seconds: annotator === 'hasty' ? 2 : 15 + rng.below(30),
        }));
      });
    const { workers, assignments } = crowd({ ratings });
    assert.ok(
      assignments.every(
        ({ annotator, proposal }) => proposal === workers.find((own) => own.annotator === annotator).proposal,
      ) || items < 3,
    );
    return Object.fromEntries(
      workers
        .filter(({ flags }) => flags.length > 0)
        .map(({ annotator, flags, twins = [] }) => [annotator, [...flags, ...twins].join()]),
    );
  };
  assert.deepEqual(flagsAfter(80), {
    random: 'random',
    constant: 'constant',
    source: 'copied,twin',
    twin: 'copied,source',
    hasty: 'too-fast',
  });
  assert.deepEqual(flagsAfter(2), {});
});

test("a competence's interval covers the worker's skill, and honest workers are seldom flagged", () => {
  const skills = Array.from({ length: 300 }, (_, at) => 0.7 + (at % 5) / 20);
  const { workers } = crowd(skilled(random(4), { items: 1000, skills, each: 9, labels: 3 }).corpus);
  const covered = workers.filter(
    ({ annotator, competence: { interval } }) =>
      interval[0] <= skills[annotator.slice(1)] && skills[annotator.slice(1)] <= interval[1],
  );
  assert.ok(covered.length >= 276, `${covered.length}`);
  assert.ok(workers.filter(({ flags }) => flags.length > 0).length < 15);
});

const TEXT = 'Cars should go. They pollute, and they are loud. Buses are better, I think.';
const quotesOf = ({ consensus }) =>
  consensus.documents[0].annotations[0].units.map(({ start, end }) => TEXT.slice(start, end));
const team = (...works) =>
  corpusOf(TEXT, ...works.map(([units, links], at) => annotation(TEXT, units, links, `w${at}`)));

test('free spans merge word by word, and neighbours stay apart', () => {
  const result = crowd(
    team(
      [{ a: 'Cars should go.', b: 'They pollute', c: 'and they are loud' }],
      [{ a: 'Cars should go.', b: 'They pollute,', c: 'and they are loud.', d: 'I think' }],
      [{ a: 'should go', b: 'They pollute', c: 'and they are loud' }],
      [{ a: 'Cars should go.', b: 'They pollute, and they are loud. Buses' }],
    ),
  );
  assert.deepEqual(
    [result.items, quotesOf(result)],
    ['spans', ['Cars should go.', 'They pollute', 'and they are loud']],
  );
});

test('linked premises, undercuts, kinds and schemes follow the majority', () => {
  const units = { a: 'Cars should go.', b: 'They pollute', c: 'they are loud', d: 'Buses are better' };
  const usual = [units, [['b c > a', { scheme: 'Sign' }], 'd ! r1']];
  const { consensus, review } = crowd(team(usual, usual, [{ ...units, e: 'I think' }, ['b > a', 'c > b', 'd > b']]), {
    method: 'majority',
  });
  assert.deepEqual(consensus.documents[0].annotations[0].arguments, [
    { id: 'r1', premises: ['u2', 'u3'], conclusion: 'u1', kind: 'support', scheme: 'Sign', confidence: 2 / 3 },
    { id: 'r2', premises: ['u4'], conclusion: 'r1', kind: 'attack', confidence: 1 },
  ]);
  assert.deepEqual(review.map(({ part, need }) => `${part}: ${need}`).sort(), [
    'I think: more-votes',
    'they are loud → Cars should go.: more-votes',
  ]);
});

test('a consensus graph beats each worker and the vote, and the careless are flagged', () => {
  const rng = random(5);
  const truths = rng.list(60, (id) => treeDocument(rng, `d${id}`, 8));
  const documents = truths.map((truth) => crowdOn(rng, truth));
  const { consensus, vote, best, flagged } = judgeCrowd(
    crowd({ documents }, { profile: 'scientific' }),
    documents,
    truths,
  );
  assert.ok(consensus > vote && consensus > best, `${[consensus, vote, best]}`);
  assert.deepEqual(flagged.map(Number), [1, 1, 1, 0, 0, 0, 0, 0, 0, 0]);
});

test('whatever the workers drew, the consensus is valid under each profile and by each method', () => {
  const profiles = {
    basic: [undefined],
    scientific: ['main', undefined],
    essay: ['MajorClaim', 'Claim', 'Premise', 'Premise'],
    microtext: ['pro', 'opp'],
    debate: LABELS,
  };
  for (let seed = 0; seed < 300; seed++) {
    const rng = random(seed);
    const [profile, labels] = Object.entries(profiles)[seed % 5];
    const {
      annotations: [truth],
      ...document
    } = treeDocument(rng, 'd', 2 + rng.below(6));
    const scribble = (worker) => {
      const units = truth.units
        .filter(() => rng.chance(0.8))
        .map((unit) => ({
          ...unit,
          end: unit.end + rng.pick([0, 0, 5, 30]),
          label: rng.pick([...labels, ...labels, 'odd']),
        }));
      const link = (at) => ({
        id: `r${at}`,
        premises: rng.list(1 + rng.below(2), () => rng.pick(units).id),
        conclusion: rng.chance(0.2) ? `r${rng.below(9)}` : rng.pick(units).id,
        kind: rng.pick(['support', 'attack', 'other']),
      });
      return { annotator: `w${worker}`, units, arguments: rng.list(units.length > 0 ? 1 + rng.below(8) : 0, link) };
    };
    const method = rng.pick(['pooled', 'vote', 'majority', 'dawid-skene', 'mace']);
    const { consensus } = crowd(
      { documents: [{ ...document, annotations: rng.list(1 + rng.below(5), scribble) }] },
      { profile, method },
    );
    const errors = check(consensus, { profile }).diagnostics.filter(({ severity }) => severity === 'error');
    assert.deepEqual(
      errors.map(({ rule }) => rule),
      [],
      `seed ${seed}`,
    );
  }
});

test('the command line saves the consensus and the tables, and merges again without a worker', () => {
  const path = folder({ 'in.csv': 'item,annotator,label\n1,p,a\n1,q,b\n1,=r,b\n2,p,a\n2,q,a\n' });
  const run = (...options) => argree('crowd', join(path, 'in.csv'), '--method', 'majority', ...options);
  assert.match(run('--consensus', join(path, 'merged.json')).stdout, /3 workers were merged by the method majority/);
  const saved = (name) => readFileSync(join(path, name), 'utf8');
  assert.deepEqual(JSON.parse(saved('merged.json')).ratings[0], {
    item: '1',
    annotator: 'consensus',
    label: 'b',
    role: 'consensus',
  });
  run('--to', 'csv', '--out', join(path, 'tables'));
  assert.match(saved('tables/assignments.csv'), /worker,task,seconds,score,proposal,reasons\n'=r,1,,,accept,\n/);
  assert.equal(JSON.parse(run('--exclude', 'q,=r', '--json').stdout).labels[0].label, 'a');
  assert.equal(run('--min-votes', '2').status, 2);
  assert.equal(
    write(crowd(read(files({ 'in.csv': saved('in.csv') }))).consensus, { format: 'csv' }).files[0].name,
    'ratings.csv',
  );
});
