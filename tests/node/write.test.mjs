import assert from 'node:assert/strict';
import { test } from 'node:test';
import { check, init, read, write } from '../../pkg/index.js';
import { annotation, corpusOf, random } from '../support/inputs.mjs';
import { asJson, shapeOf } from '../support/reading.mjs';

await init();

const WORDS = [
  '🌿',
  'кот',
  '車は',
  '"so"',
  '=1+1',
  "'@x",
  'a,b;',
  '<b>',
  '&amp;',
  '\\n',
  'tab\there',
  'end.\r\n',
  'line\n',
];

/** A corpus with only the features that are asked for. */
function randomCorpus(rng, has) {
  const maybe = (feature, value) => (has.includes(feature) && rng.below(2) ? value : undefined);
  const document = (number) => {
    const words = rng.list(12, (index) => `w${number}x${index}${rng.pick(WORDS)}z `);
    const edge = (word) => words.slice(0, word).join('').length;
    const annotate = (annotator) => {
      const units = rng.list(rng.below(5), (index) => {
        const [start, end] = [edge(3 * index), edge(3 * index + 1 + rng.below(3)) - 1];
        const label = has.includes('labels') ? rng.pick(['Claim', 'Довод', '-x']) : undefined;
        return {
          id: `u${index}`,
          start,
          end,
          label,
          attributes: maybe('attributes', { Stance: 'For', Hedged: true, Why: 'not so sure' }),
          confidence: maybe('confidence', 0.25),
        };
      });
      const links = units.slice(1).map(({ id }, index) => ({
        id: `r${index}`,
        premises: [id, ...(index > 0 ? (maybe('linked', ['u1']) ?? []) : [])],
        conclusion: (index > 0 ? maybe('linked', 'r0') : undefined) ?? 'u0',
        ...rng.pick([
          { kind: 'support' },
          { kind: 'attack' },
          { kind: 'other' },
          { kind: 'support', scheme: 'Expert Opinion' },
        ]),
      }));
      return { annotator, role: maybe('roles', 'gold'), seconds: maybe('seconds', 1.5), units, arguments: links };
    };
    return {
      id: `d${number}`,
      text: words.join(''),
      title: maybe('meta', '=title'),
      meta: maybe('meta', { round: 2 }),
      annotations: ['p', 'кью'].map(annotate),
    };
  };
  const ratings = rng.list(has.includes('ratings') ? 5 : 0, (index) => ({
    item: `i${index}`,
    annotator: '+p',
    label: rng.pick(['=a', 'b, c', 'Да']),
    role: maybe('roles', 'gold'),
    seconds: maybe('seconds', 2),
  }));
  return asJson({ documents: rng.list(1 + rng.below(3), document), ratings });
}

/** Without what a format may add or rename: ids, quotes, fragments at line breaks, and labels of relations. */
function essence({ documents, ratings }) {
  const work = ({ units, arguments: links, ...rest }) => {
    const number = (id) => [...units, ...links].findIndex((node) => node.id === id);
    return {
      ...rest,
      units: units.map(({ start, end, label, attributes, confidence }) => ({
        start,
        end,
        label,
        attributes,
        confidence,
      })),
      links: links.map(({ premises, conclusion, kind, scheme }) => [
        premises.map(number),
        number(conclusion),
        kind,
        scheme,
      ]),
    };
  };
  return {
    ratings,
    documents: documents.map((document) => ({ ...document, annotations: document.annotations.map(work) })),
  };
}

const EVERYTHING = ['labels', 'attributes', 'confidence', 'linked', 'roles', 'seconds', 'meta', 'ratings'];

for (const [format, has] of Object.entries({
  argree: EVERYTHING,
  csv: EVERYTHING,
  brat: ['labels', 'attributes'],
  'label-studio': ['labels', 'confidence', 'seconds', 'meta'],
  aif: ['linked'],
  xaif: ['linked'],
})) {
  test(`${format}: writing and reading back loses nothing that the format can hold`, () => {
    for (let seed = 0; seed < 60; seed++) {
      const corpus = randomCorpus(random(seed), has);
      const { files, notes } = write(corpus, { format });
      const again = read(files);
      assert.deepEqual(essence(asJson(again)), essence(corpus), `seed ${seed}`);
      assert.deepEqual(
        check(again).diagnostics.filter(({ severity }) => severity === 'error'),
        [],
      );
      assert.deepEqual(
        notes.filter((note) => format !== 'aif' || !note.includes('offsets')),
        [],
      );
    }
  });
}

const TEXT = 'Cars go. They "pollute". =Noise\\ hurts.';
const RICH = corpusOf(TEXT, {
  ...annotation(
    TEXT,
    {
      a: { start: 0, end: 8, label: 'Major claim' },
      b: 'They "pollute".',
      c: '=Noise\\ hurts.',
      d: { text: 'Unsaid', implicit: true },
    },
    ['b c > a', 'd ! r1', 'c ! r1'],
  ),
  role: 'gold',
});
const text = (format, index = 0, corpus = RICH) => Buffer.from(write(corpus, { format }).files[index].bytes).toString();

test('writing says what the target cannot hold', () => {
  const { files, notes } = write(RICH, { format: 'brat' });
  for (const lost of [/role/, /without offsets.*: 1/, /linked premises.*: 1/, /Undercuts.*: 2/, /became “_”/])
    assert.match(notes.join('\n'), lost);
  assert.deepEqual(shapeOf(read(files).documents[0].annotations[0]).links, [
    '25-39 attack 9-24',
    '25-39 support 0-8',
    '9-24 support 0-8',
  ]);
  assert.match(write(RICH, { format: 'aif' }).notes.join('\n'), /label is left out: 1/);
});

test("users' text stays text in CSV and DOT, and their ids stay inside the folder", () => {
  assert.match(text('csv', 1), /,'=Noise/);
  assert.match(
    text('dot'),
    /u1 \[label="b\\nThey \\"pollute\\"\."\];\n {2}u2 \[label="c\\n=Noise\\\\ hurts\."\].*a1 -> a0/s,
  );
  const documents = ['../x', 'a/b', 'A_b', 'CON'].map((id) => ({
    id,
    text: id,
    annotations: [{ annotator: '..', units: [] }],
  }));
  const { files } = write({ documents }, { format: 'brat' });
  assert.ok(files.every(({ name }) => /^_\/[^/.][^/]*$/.test(name)));
  assert.equal(new Set(files.map(({ name }) => name.toLowerCase())).size, 8);
});

test('predictions are written as such, and are not read as work', () => {
  const [task] = JSON.parse(text('label-studio-predictions'));
  assert.deepEqual(
    [task.annotations, task.predictions[0].model_version, task.predictions[0].result.length],
    [undefined, 'a', 6],
  );
  assert.deepEqual(read(write(RICH, { format: 'label-studio-predictions' }).files).documents[0].annotations, []);
});

test('write refuses what read would refuse', () => {
  const [work] = RICH.documents[0].annotations;
  assert.throws(() => write(corpusOf(TEXT, work, { ...work, units: [] }), { format: 'argree' }), {
    code: 'conflicting-input',
  });
  assert.throws(() => write(corpusOf('x'.repeat(10_000_001)), { format: 'argree' }), { code: 'limit-exceeded' });
  assert.throws(() => write(RICH, { format: 'docx' }), { code: 'invalid-argument', message: /brat/ });
});
