// Agreement through the JavaScript API in Node: the same values as the peers on seeded random data, then the times.
import assert from 'node:assert/strict';
import { agree, alpha, init } from '../pkg/index.js';
import { random } from '../tests/support/inputs.mjs';
import { ratedColumns, ratingsOf, study } from '../tests/support/simulation.mjs';
import { median, race, withPeers } from './peers.mjs';

/** Three annotators' spans around the same places, with other edges and labels, and some left out. */
function spans(rng, count) {
  let end = 0;
  const truth = rng.list(count, () => ({
    start: (end += 5 + rng.below(30)),
    end: (end += 20 + rng.below(80)),
    label: rng.pick([...'abc']),
  }));
  const blurred = ({ start, end, label }, index) => ({
    id: `u${index}`,
    start: start + rng.below(11) - 5,
    end: end + rng.below(11) - 5,
    label: rng.chance(0.8) ? label : rng.pick([...'abc']),
  });
  return [...'pqr'].map((annotator) => ({ annotator, units: truth.filter(() => rng.chance(0.95)).map(blurred) }));
}

const gamma = (annotations, samples) =>
  agree({ documents: [{ id: 'd', annotations }] }, { measures: ['spans.gamma'], gamma: { samples } }).measures[
    'spans.gamma'
  ];

async function crossCheck(ask) {
  const gaps = {};
  const compare = (name, ours, theirs, tolerance = 1e-9) => {
    gaps[name] = Math.max(gaps[name] ?? 0, Math.abs(ours - theirs));
    assert.ok(gaps[name] <= tolerance, `${name}: ${ours} against ${theirs}`);
  };
  for (let seed = 0; seed < 20; seed++) {
    const rng = random(seed);
    const shape = { items: 30 + rng.below(100), annotators: 3 + rng.below(4), labels: 2 + rng.below(5) };
    const [whole, all] = [ratedColumns(rng, shape), ratedColumns(rng, shape)];
    const isKept = Array.from(all.items, () => rng.chance(0.7));
    const sparse = Object.fromEntries(
      Object.entries(all).map(([name, column]) => [name, column.filter((_, row) => isKept[row])]),
    );
    const ours = (columns, name, options) => agree(ratingsOf(columns), { measures: [name], ...options }).measures[name];
    for (const level of ['nominal', 'ordinal', 'interval', 'ratio']) {
      const { value } = await ask('alpha_from_matrix', { ...sparse, level });
      for (const own of [alpha(sparse, { level }), ours(sparse, 'labels.alpha', { level })])
        compare(`krippendorff: ${level} alpha`, own.value, value);
    }
    for (const [name, method] of Object.entries({
      percent: 'avg_Ao',
      bennett: 'S',
      fleiss: 'pi',
      cohen: 'kappa',
      alpha: 'alpha',
    }))
      compare(`NLTK: ${name}`, ours(whole, `labels.${name}`).value, (await ask('nltk', { ...whole, method })).value);
    const sets = {
      ...whole,
      values: Array.from(whole.values, (value) => [...new Set([value, rng.below(3), rng.below(2)])]),
    };
    for (const distance of ['jaccard', 'masi'])
      compare(
        `NLTK: ${distance} alpha`,
        ours(sets, 'labels.alpha', { distance }).value,
        (await ask('nltk', { ...sets, method: 'alpha', distance })).value,
      );
    for (const [name, method, weights] of [
      ['fleiss', 'fleiss'],
      ['bennett', 'bp'],
      ['ac1', 'gwet'],
      ['ac2', 'gwet', 'quadratic'],
      ['ac2', 'gwet', 'linear'],
    ]) {
      const own = ours(sparse, `labels.${name}`, { level: 'interval', weights });
      compare(`irrCAC: ${name}`, own.value, (await ask('irrcac', { ...sparse, method, weights })).value);
      if (name !== 'bennett')
        compare(
          `irrCAC: ${name}'s error`,
          own.standardError,
          (await ask('irrcac', { ...sparse, method, weights, field: 'se' })).value,
        );
    }
    if (seed >= 5) continue;
    const annotations = spans(rng, 15);
    const [own, { value }] = [
      gamma(annotations, 300),
      await ask('pygamma', { annotations, samples: 300, fast: false }),
    ];
    compare('pygamma: disorder', own.observed, value[0], 1e-5);
    compare('pygamma: gamma, sampled', own.value, value[1], 0.02);
  }
  console.log('Largest difference from the peers');
  console.table(gaps);
}

async function times(ask) {
  const [rng, rows] = [random(99), {}];
  const dense = ratedColumns(rng, { items: 100_000, annotators: 10, labels: 5 });
  const sparse = ratedColumns(rng, { items: 100_000, annotators: 2000, each: 5, labels: 5 });
  const reordered = (columns, order) =>
    Object.fromEntries(Object.entries(columns).map(([name, column]) => [name, order.map((row) => column[row])]));
  for (const [name, columns] of Object.entries({ '10 × 100,000': dense, '2,000 workers, 5 each': sparse })) {
    const rowNumbers = columns.items.map((_, row) => row);
    const orders = {
      'by item': rowNumbers,
      'by annotator': rowNumbers.toSorted((a, b) => columns.annotators[a] - columns.annotators[b] || a - b),
      shuffled: Uint32Array.from(rng.shuffled([...rowNumbers])),
    };
    for (const [order, own] of Object.entries(orders)) {
      const { ms } = await ask(columns === dense ? 'alpha_from_matrix' : 'alpha_from_counts', {
        ...columns,
        rounds: 15,
      });
      const input = reordered(columns, own);
      rows[`Nominal alpha, ${name}, ${order} (krippendorff)`] = race(
        median(() => alpha(input, { resamples: 0 }), 31),
        ms,
      );
    }
  }
  const wide = ratedColumns(rng, { items: 1000, annotators: 3, labels: 3000, skill: 0.3 });
  const real = { ...wide, values: Float64Array.from(wide.values, (value) => value / 7) };
  rows['Interval alpha, 3 × 1,000 (NLTK)'] = race(
    median(() => alpha(real, { level: 'interval', resamples: 0 }), 31),
    (await ask('nltk', { ...real, method: 'alpha', distance: 'interval', rounds: 3 })).ms,
  );
  const small = ratedColumns(rng, { items: 1000, annotators: 10, labels: 5 });
  rows['1,000 resamples, 10 × 1,000 (krippendorff)'] = race(
    median(() => alpha(small), 15),
    (await ask('bootstrap', { ...small, rounds: 3 })).ms,
  );
  const annotations = spans(rng, 53);
  const modes = [];
  for (const fast of [true, false])
    modes.push((await ask('pygamma', { annotations, samples: 30, fast, rounds: 3 })).ms);
  rows['Gamma, 3 × 50, 30 samples (pygamma)'] = race(
    median(() => gamma(annotations, 30), 7),
    Math.min(...modes),
  );
  console.table(rows);

  const report = (noise) => {
    const corpus = study(rng, { documents: 1000, size: 53, annotators: [...'pqr'], noise });
    return { ms: Math.round(median(() => agree(corpus), 5)), disagreements: agree(corpus).disagreements.length };
  };
  console.log('The default report on 1,000 documents, 3 annotators and about 50 units');
  console.table({ 'a tenth redrawn': report(0.1), 'a third redrawn': report(0.33) });
}

export async function benchAgreement() {
  await init();
  await withPeers((ask) => crossCheck(ask).then(() => times(ask)));
}
