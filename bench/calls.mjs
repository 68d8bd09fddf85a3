// Reading, checking and writing through the JavaScript API in Node, on generated inputs of two sizes.
import { check, init, read, write } from '../pkg/index.js';
import { random } from '../tests/support/inputs.mjs';
import { median } from './peers.mjs';

const rng = random(11);
const LABELS = ['claim', 'premise', 'topic-definition', 'none', 'unsure'];

/** Five of 2,000 workers rate each item. Rows come in no order, which is the harder case. */
function longTable(count) {
  const rows = rng.list(
    count,
    (index) => `sentence-${Math.floor(index / 5)},worker-${rng.below(2000)},${rng.pick(LABELS)}`,
  );
  return ['item,annotator,label', ...rng.shuffled(rows)].join('\n');
}

function wideTable(count, labels) {
  const row = (index) => [`sentence-${index}`, ...rng.list(10, () => rng.pick(labels))].join(',');
  return [['item', ...rng.list(10, (index) => `rater${index}`)], ...rng.list(count / 10, row)].join('\n');
}

/** Three annotators mark about 50 of each document's 55 sentences, and link them into a tree. */
function corpus(count) {
  const document = (number) => {
    const sentences = rng.list(55, () => `${rng.list(8, () => rng.below(1e7).toString(36)).join(' ')}. `);
    let end = 0;
    const spans = sentences.map(({ length }) => ({ start: end, end: (end += length) - 1 }));
    const annotate = (annotator) => {
      const units = spans
        .filter(() => rng.below(11) > 0)
        .map((span, index) => ({ id: `u${index}`, ...span, label: rng.pick(LABELS) }));
      const link = ({ id }, index) => ({
        id: `r${index}`,
        premises: [id],
        conclusion: `u${Math.max(0, index - rng.below(3))}`,
        kind: rng.pick(['support', 'attack']),
      });
      return { annotator, units, arguments: units.slice(1).map(link) };
    };
    return { id: `d${number}`, text: sentences.join(''), annotations: ['p', 'q', 'r'].map(annotate) };
  };
  return { documents: rng.list(count, document) };
}

export async function benchCalls() {
  await init();
  const file = (name, text) => [{ name, bytes: Buffer.from(text) }];
  const [reading, calls] = [{}, {}];
  for (const [size, scale, rounds] of [
    ['usual', 1, 9],
    ['10×', 10, 3],
  ]) {
    const graphs = corpus(100 * scale);
    const inputs = {
      'long rating table': file('t.csv', longTable(200_000 * scale)),
      'wide rating table': file('t.csv', wideTable(200_000 * scale, LABELS)),
      'wide, one-digit labels': file('t.csv', wideTable(200_000 * scale, [1, 2, 3, 4, 5])),
      ...Object.fromEntries(
        ['argree', 'label-studio', 'xaif', 'brat', 'csv'].map((format) => [format, write(graphs, { format }).files]),
      ),
    };
    for (const [name, files] of Object.entries(inputs)) {
      const megabytes = files.reduce((total, { bytes }) => total + bytes.length, 0) / 1e6;
      const speed = (1000 * megabytes) / median(() => read(files), rounds);
      reading[name] = {
        ...reading[name],
        [`${size}: MB`]: Number(megabytes.toFixed(1)),
        [`${size}: MB/s`]: Math.round(speed),
      };
    }
    const runs = {
      check: () => check(graphs, { profile: 'scientific' }),
      write: () => write(graphs, { format: 'argree' }),
    };
    for (const [name, run] of Object.entries(runs))
      calls[name] = { ...calls[name], [`${100 * scale} documents`]: Math.round(median(run, rounds)) };
  }
  console.log('read');
  console.table(reading);
  console.log('Other calls, median ms');
  console.table(calls);
}
