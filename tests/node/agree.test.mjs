import assert from 'node:assert/strict';
import { test } from 'node:test';
import { agree, init, read } from '../../pkg/index.js';
import { annotation, corpusOf, files, random } from '../support/inputs.mjs';
import { naiveAgreement } from '../support/naive-agreement.mjs';

await init();

/** Few words of equal length and overlapping spans, so that nesting and ties are common. */
function randomCorpus(rng) {
  const document = (id) => {
    const words = rng.list(7, () => rng.pick(['cat ', 'dog, ', '“owl” ', 'кот. ', '🙂a ', '— ']));
    const edge = (word) => words.slice(0, word).join('').length;
    const annotate = (annotator) => {
      const units = rng.list(rng.below(7), (index) => {
        const first = rng.below(7);
        return {
          id: `u${index}`,
          start: edge(first),
          end: edge(first + 1 + rng.below(3)),
          label: rng.pick(['claim', 'premise', 'premise', 'main', undefined]),
        };
      });
      const links = rng.list(units.length > 1 ? rng.below(9) : 0, (index) => ({
        id: `r${index}`,
        premises: rng
          .shuffled(units)
          .slice(0, 1 + rng.below(2))
          .map(({ id }) => id),
        conclusion: index > 0 && rng.below(5) === 0 ? `r${rng.below(index)}` : rng.pick(units).id,
        kind: rng.pick(['support', 'support', 'attack', 'other']),
        label: rng.pick(['cites', 'explains', undefined]),
        scheme: rng.pick(['Expert Opinion', 'Argument from expertopinion', 'Sign', 'Default Inference', undefined]),
      }));
      return { annotator, role: rng.below(8) === 0 ? 'gold' : 'human', units, arguments: links };
    };
    return {
      id: `d${id}`,
      text: words.join(''),
      annotations: rng.shuffled(['p', 'q', 'r', 's']).slice(rng.below(4)).map(annotate),
    };
  };
  return { format: 'argree/1', documents: rng.list(1 + rng.below(3), document) };
}

test('the eight measures equal a naive implementation on random graphs', () => {
  const defined = {};
  const measures = ['units', 'links.jaccard', 'links.dice', 'kinds.match', 'relations.match', 'schemes.match', 'main'];
  for (let seed = 0; seed < 400; seed++) {
    const corpus = randomCorpus(random(seed));
    const [profile, mainLabel] = seed % 2 ? ['scientific', 'main'] : ['basic'];
    const expected = naiveAgreement(corpus, mainLabel);
    for (const [name, { value }] of Object.entries(agree(corpus, { profile, measures }).measures)) {
      assert.equal(value?.toFixed(10), expected(name)?.toFixed(10), `${name}, seed ${seed}`);
      defined[name] = (defined[name] ?? 0) + Number(value > 0 && value < 1);
    }
  }
  assert.equal(Object.values(defined).filter((count) => count >= 20).length, 8, JSON.stringify(defined));
});

test('nothing depends on the order of units, arguments, annotators or files', () => {
  for (let seed = 0; seed < 150; seed++) {
    const rng = random(seed);
    const corpus = randomCorpus(rng);
    const parts = corpus.documents.flatMap((document) =>
      document.annotations.map((work) => {
        const shuffled = { ...work, units: rng.shuffled(work.units), arguments: rng.shuffled(work.arguments) };
        return { format: 'argree/1', documents: [{ ...document, annotations: [shuffled] }] };
      }),
    );
    const scattered = files(Object.fromEntries(rng.shuffled(parts).map((part, index) => [`${index}.json`, part])));
    assert.deepEqual(agree(read(scattered)), agree(corpus), `seed ${seed}`);
  }
});

const TEXT = 'Cars should go. They pollute. They are loud. They pollute.';
const pair = (a, b, options) =>
  agree(corpusOf(TEXT, annotation(TEXT, ...a), { ...annotation(TEXT, ...b), annotator: 'b' }), options).measures;

test("Pimenov's counts give 63% as Jaccard and 77% as Dice", () => {
  // The paper has 917 units, of which 210 are unmatched; one fewer makes the matched ones pair up.
  const text = 'word '.repeat(563);
  const units = (from, to) =>
    Object.fromEntries(Array.from({ length: to - from }, (_, i) => [`u${i}`, [5 * (from + i), 5 * (from + i) + 4]]));
  const { measures } = agree(
    corpusOf(text, annotation(text, units(0, 458)), annotation(text, units(105, 563), [], 'b')),
  );
  assert.deepEqual(
    [measures['units.jaccard'].value.toFixed(2), measures['units.dice'].value.toFixed(2)],
    ['0.63', '0.77'],
  );
});

test('offsets keep a repeated sentence apart, and text stands in where there are none', () => {
  assert.equal(pair([{ a: [16, 29] }], [{ a: [45, 58] }])['units.jaccard'].value, 0);
  assert.equal(pair([{ a: [16, 29] }], [{ a: { text: 'they  POLLUTE' } }])['units.jaccard'].value, 1);
});

test('a unit in the gap of a discontinuous one does not match it', () => {
  const split = {
    start: 0,
    end: 44,
    fragments: [
      [0, 15],
      [30, 44],
    ],
  };
  assert.equal(pair([{ a: split }], [{ a: [16, 29] }])['units.jaccard'].value, 0);
  assert.equal(pair([{ a: split }], [{ a: [30, 44] }])['units.jaccard'].value, 1);
});

test('the alignment may be exact, or need a ratio', () => {
  const matched = (b, alignment) => pair([{ a: 'Cars should go.' }], [{ a: b }], { alignment })['units.jaccard'].value;
  assert.deepEqual([matched('Cars should go', 'exact'), matched('should go', 'exact')], [1, 0]);
  assert.deepEqual([matched('should go. They', 0.45), matched('should go. They', 0.46)], [1, 0]);
  assert.throws(() => matched('Cars', 2), { code: 'invalid-argument' });
});

test('“found nothing” counts, “did not do it” does not, and an undefined figure says why', () => {
  assert.equal(pair([{ a: 'Cars' }], [{}])['units.jaccard'].value, 0);
  assert.deepEqual(pair([{}], [{}])['units.jaccard'], {
    value: null,
    reason: 'neither annotator marked a unit',
    n: 0,
    undefined: 1,
  });
  const alone = agree(corpusOf(TEXT, annotation(TEXT, { a: 'Cars' })));
  assert.match(alone.measures['units.dice'].reason, /two human annotators/);
  assert.match(alone.warnings[0], /Left out.*: d\./);
});

test('bad calls give coded errors, and the next call works', () => {
  const work = annotation(TEXT, { a: 'Cars' });
  assert.throws(() => agree(corpusOf(TEXT, work, work)), { code: 'conflicting-input' });
  assert.throws(() => agree({}, { measures: ['link.jaccard'] }), {
    code: 'invalid-argument',
    message: /links\.jaccard/,
  });
  assert.throws(() => agree(corpusOf(TEXT, { ...work, units: [{ id: 'a', start: NaN }] })), {
    message: /units\[0\]\.start/,
  });
  assert.throws(() => agree(null), { code: 'invalid-argument' });
  assert.deepEqual(Object.keys(agree({}, { measures: ['main.match'] }).measures), ['main.match']);
});
