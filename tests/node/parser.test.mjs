import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Validator, check, init } from '../../pkg/index.js';
import { loadParser } from '../../pkg/parser.js';
import { argree, assertNear, corpusOf, fixture, folder } from '../support/inputs.mjs';
import { assertKernelsMatchTwins, assertMatchesPyTorch } from '../support/pytorch.mjs';

await init();
const parser = await loadParser();
const call = (method, ...args) => parser[method](...args);
const [essay] = fixture('tests/fixtures/homework.json').documents;

/** Sound links, at most one from each unit, and no root but the main thesis. */
function assertTree(text, annotation) {
  const faults = check(corpusOf(text, annotation), { profile: 'scientific' }).diagnostics;
  assert.deepEqual(
    faults.filter(({ rule, severity }) => severity === 'error' && rule !== 'multiple-main'),
    [],
  );
  const linked = annotation.arguments.flatMap(({ premises }) => premises);
  const roots = annotation.units.filter(({ id }) => !linked.includes(id));
  assert.equal(linked.length + roots.length, annotation.units.length);
  assert.ok(roots.length === 1 || roots.every(({ label }) => label === 'MajorClaim'));
}

test('in Node, auto takes the CPU, and webgpu is refused', async () => {
  assert.deepEqual([parser.backend, parser.info.encoder.layers, parser.info.encoder.hidden], ['cpu', 9, 384]);
  await assert.rejects(loadParser({ backend: 'webgpu' }), { code: 'backend-unavailable' });
});

test('the kernels match their twins', () => assertKernelsMatchTwins(call));

test("the network matches PyTorch's stored outputs", () => assertMatchesPyTorch(call));

test('raw text parses to a tree with most of the units that its author meant', async () => {
  const parsed = await parser.parse(essay.text);
  assertTree(essay.text, parsed);
  const found = essay.annotations[0].units.filter((meant) =>
    parsed.units.some(({ start, end }) => start === meant.start && end === meant.end),
  );
  assert.ok(found.length >= 6, `found ${found.length} of 9`);
  assert.equal(parsed.role, 'model');
});

test('given units keep their ids and places, whatever their order and labels', async () => {
  const { units } = essay.annotations[0];
  const shuffled = {
    ...essay,
    annotations: [{ annotator: 'x', units: units.toReversed().map((unit) => ({ ...unit, label: 'X' })) }],
  };
  const [parsed, again] = await Promise.all(
    [essay, shuffled].map((document) => parser.parse(document, { givenUnits: true })),
  );
  assertTree(essay.text, parsed);
  assert.deepEqual(
    parsed.units.map(({ id, start, end }) => [id, start, end]),
    units.map(({ id, start, end }) => [id, start, end]),
  );
  assert.deepEqual(again, { ...parsed, units: parsed.units.toReversed() });
});

test('a paragraph longer than the window is parsed whole', async () => {
  const paragraph = `${essay.text.split('\n')[3]} `;
  const text = paragraph.repeat(25);
  const parsed = await parser.parse(text);
  assertTree(text, parsed);
  assert.equal(new Set(parsed.units.map(({ start }) => Math.floor(start / paragraph.length))).size, 25);
});

test('offsets are UTF-16, and odd texts parse', async () => {
  for (const text of ['', ' \n ', '.', '\ud800', '🙂'.repeat(600)])
    assert.ok(Array.isArray((await parser.parse(text)).units));
  const text = essay.text.replace('Homework', '🙂 Homework').replaceAll('\n', '\r\n');
  const { units } = await parser.parse(text);
  assert.deepEqual(
    units.map(({ start, end }) => text.slice(start, end)),
    units.map((unit) => unit.text),
  );
  await assert.rejects(parser.parse('a '.repeat(200_001)), { code: 'limit-exceeded', message: /200,000 tokens/ });
  await assert.rejects(parser.parse(7), { code: 'invalid-argument' });
  await assert.rejects(parser.parse('A text.', { signal: AbortSignal.abort() }), { name: 'AbortError' });
});

test('any part of an essay parses to a graph that the essay profile accepts', async () => {
  const sentences = essay.text.match(/[^.\n]+\.\s*/g);
  for (const length of [1, 2, 4]) {
    for (let start = 0; start < sentences.length; start += 2) {
      const text = sentences.slice(start, start + length).join('');
      const { diagnostics } = check(corpusOf(text, await parser.parse(text)), { profile: 'essay' });
      assert.deepEqual(
        diagnostics.filter(({ severity }) => severity === 'error'),
        [],
        text,
      );
    }
  }
});

test('a text in another script is refused, but a quotation in one is not', async () => {
  await assert.rejects(parser.parse('Машины нужно запретить (see page 2).'), {
    code: 'invalid-argument',
    message: /Cyrillic.*knows only: en\. Use the model multilingual/,
  });
  await assert.rejects(parser.parse('車は禁止すべきだ。'), { message: /Japanese/ });
  assert.ok(await parser.parse('Cars should go, or as they say, “пора”.'));
});

test('suggestions are ranked probabilities, whose best agree with the parse', async () => {
  const [suggestions, parsed] = [await parser.suggest(essay), await parser.parse(essay, { givenUnits: true })];
  assert.equal(suggestions.length, parsed.units.length);
  for (const { unit, ...rankings } of suggestions) {
    assert.deepEqual([rankings.schemes, rankings.groups], [[], []]);
    for (const ranking of [rankings.labels, rankings.targets, rankings.kinds]) {
      assertNear(
        ranking.reduce((sum, { probability }) => sum + probability, 0),
        1,
        1e-3,
      );
      assert.deepEqual(
        ranking,
        ranking.toSorted((a, b) => b.probability - a.probability),
      );
    }
    const { label, confidence } = parsed.units.find(({ id }) => id === unit);
    assert.equal(rankings.labels.find(({ value }) => value === label).probability, confidence);
  }
});

test('completing keeps what was decided, even against the parser, and adds the rest', async () => {
  const [{ units }] = essay.annotations;
  const parsed = await parser.parse(essay, { givenUnits: true });
  const bare = units.map((unit) => ({ ...unit, label: undefined, attributes: undefined }));
  const completed = (work) => parser.complete({ ...essay, annotations: [{ annotator: 'a', ...work }] });
  assert.deepEqual(await completed({ units: bare }), parsed);

  const isPremise = ({ premises: [id] }) => parsed.units.some((unit) => unit.id === id && unit.label === 'Premise');
  const link = parsed.arguments.find(isPremise);
  const turned = { id: 'r1', premises: [link.conclusion], conclusion: link.premises[0], kind: 'attack' };
  const whole = await completed({ units: bare, arguments: [turned] });
  assert.deepEqual(whole.arguments[0], turned);
  assert.equal(whole.units.find(({ id }) => id === link.conclusion).label, 'Premise');
  const { diagnostics } = check(corpusOf(essay.text, whole), { profile: 'essay' });
  assert.deepEqual(
    diagnostics.filter(({ severity }) => severity === 'error'),
    [],
  );
  assert.deepEqual(await completed(whole), whole);
});

test('what is remembered of earlier texts never changes a result', async () => {
  const [fresh, lines] = [await loadParser(), essay.text.split('\n')];
  const texts = [
    essay.text,
    lines.with(3, `${lines[3]} That is plain.`).join('\n'),
    lines.with(0, 'Homework is a blessing').join('\n'),
    lines.toSpliced(-2).join('\n'),
    lines.toSpliced(3, 0, lines[3], lines[3]).join('\n'),
    essay.text.replace('. ', '.  '),
    `${essay.text}\n`.repeat(12),
    essay.text,
  ];
  for (const text of texts) {
    const parsed = await parser.parse(text);
    assert.deepEqual(parsed, await fresh.parse(text, { cache: false }));
    const given = corpusOf(text, { ...parsed, units: parsed.units.slice(1), arguments: [] }).documents[0];
    assert.deepEqual(await parser.suggest(given), await fresh.suggest(given, { cache: false }));
  }
  fresh.dispose();
});

test('a parse can be cancelled midway without a worker, and loading tells its progress', async () => {
  const progress = [];
  const own = await loadParser({ onProgress: (step) => progress.push(step) });
  const total = own.info.weights.bytes;
  assert.ok(progress.length > 1);
  assert.deepEqual(progress.at(-1), { loaded: total, total });
  const long = Array.from({ length: 300 }, (_, number) => `${number}. ${essay.text}`).join('\n');
  await assert.rejects(own.parse(long, { signal: AbortSignal.timeout(30) }), { name: 'TimeoutError' });
  assert.deepEqual(await own.parse(essay.text), await parser.parse(essay.text));
  await assert.rejects(loadParser({ signal: AbortSignal.timeout(5) }), { name: 'TimeoutError' });
  own.dispose();
});

test('an essay whose paragraphs were run together gets most of its breaks back, and no others', async () => {
  const [title, ...body] = [
    'Should towns plant more trees?',
    'Many towns are short of money, and people argue about how the rest should be spent. Some would repair the roads before anything else. In my opinion, planting trees along the streets is one of the best uses of public funds.',
    'First of all, trees keep a town cool in summer. Their leaves shade the pavement and the walls of houses, so families need less air conditioning. For example, my own street is several degrees cooler than the bare square next to it. As a result, old people can still go out for a walk at noon.',
    'Secondly, green streets are good for business. Visitors stay longer where they can sit in the shade, and they spend more in cafes and shops. Houses on such streets also sell for higher prices, which brings the council more tax.',
    'Admittedly, trees need care, and their roots can damage pipes. However, these costs are small when the right species are chosen, and volunteers are usually glad to water the young plants.',
    'In conclusion, although trees are not free to keep, they make a town cooler and richer. I firmly believe that every council should plant more of them.',
  ];
  const [apart, together] = await Promise.all(['\n', ' '].map((gap) => parser.logits(`${title}\n\n${body.join(gap)}`)));
  const breaks = (paragraphs, words = 0) => paragraphs.slice(0, -1).map(({ tags }) => (words += tags.length));
  assert.ok(breaks(together).length >= 3 && breaks(together).every((word) => breaks(apart).includes(word)));
});

test("the second opinion finds a change to the parser's own reading, and its fix undoes it", async () => {
  const own = { ...(await parser.parse(essay.text)), annotator: 'a', role: 'human' };
  const opinionOn = async (work, options) =>
    (await parser.secondOpinion(corpusOf(essay.text, work).documents[0], options)).diagnostics;
  assert.deepEqual(await opinionOn(own), []);
  const isLeaf = ({ premises: [id] }) =>
    own.units.some((unit) => unit.id === id && unit.label === 'Premise') &&
    own.arguments.every(({ conclusion }) => conclusion !== id);
  const [surest] = own.arguments.filter(isLeaf).sort((a, b) => b.confidence - a.confidence);
  const changes = {
    'model-label': (link, unit) => (unit.label = 'MajorClaim'),
    'model-target': (link) => (link.conclusion = own.units.find(({ label }) => label === 'MajorClaim').id),
    'model-reversed': (link) => ([link.premises, link.conclusion] = [[link.conclusion], link.premises[0]]),
    'model-kind': (link) => (link.kind = 'attack'),
  };
  const [validator, shape] = [
    new Validator(essay.text),
    ({ units, arguments: links }) => [
      units.map(({ label }) => label),
      links.map((link) => [link.premises, link.conclusion, link.kind]),
    ],
  ];
  for (const [rule, change] of Object.entries(changes)) {
    const work = structuredClone(own);
    change(
      work.arguments.find(({ id }) => id === surest.id),
      work.units.find(({ id }) => id === surest.premises[0]),
    );
    const finding = (await opinionOn(work)).find((found) => found.rule === rule);
    assert.deepEqual(shape(validator.applyFix(work, finding.fix)), shape(own), rule);
    assert.ok(!(await opinionOn(validator.accept(work, finding, 'meant'))).some((found) => found.rule === rule));
  }
  const lacking = validator.applyFix(own, {
    title: '',
    safety: 'unsafe',
    edits: [{ action: 'removeUnit', id: surest.premises[0] }],
  });
  const [missed] = await opinionOn(lacking, { locale: 'ru' });
  assert.match(missed.message, /^Парсер выделил бы «.*» как Premise/);
  assert.deepEqual(
    validator
      .applyFix(lacking, missed.fix)
      .units.map(({ start }) => start)
      .sort(),
    own.units.map(({ start }) => start).sort(),
  );

  const path = folder({ 'essay.json': corpusOf(essay.text, lacking) });
  assert.match(argree('check', path, '--model', 'essay').stdout, /hint model-missed-unit.*\n.*The parser would mark/);
  assert.doesNotMatch(argree('check', path).stdout, /model-/);
});

test('a missing or damaged model is named with the cause, and the next one loads', async () => {
  const manifest = fixture('models/essay/manifest.json');
  const weights = readFileSync(new URL('../../models/essay/weights.safetensors', import.meta.url));
  const flipped = Buffer.from(weights).fill(7, 1e6, 1e6 + 4);
  const junk = Buffer.from('junk');
  const vouching = {
    ...manifest,
    weights: { ...manifest.weights, bytes: 4, sha256: createHash('sha256').update(junk).digest('hex') },
  };
  for (const [json, bytes, code, message] of [
    [undefined, junk, 'missing-file', /manifest\.json/],
    ['{"format":', junk, 'invalid-model', /manifest\.json/],
    [manifest, undefined, 'missing-file', /weights\.safetensors/],
    [manifest, weights.subarray(0, 1000), 'invalid-model', /weights\.safetensors.*1000 bytes/],
    [manifest, flipped, 'invalid-model', /weights\.safetensors.*checksum/],
    [vouching, junk, 'invalid-model', /not a safetensors file/],
    [{ ...manifest, encoder: { ...manifest.encoder, layers: 10 } }, weights, 'invalid-model', /layers\.9.*missing/],
    [{ ...manifest, encoder: { ...manifest.encoder, layers: 8 } }, weights, 'invalid-model', /more layers/],
  ]) {
    const model = folder({ ...(json && { 'manifest.json': json }), ...(bytes && { 'weights.safetensors': bytes }) });
    await assert.rejects(loadParser({ model }), { code, message });
  }
  const next = await loadParser({ model: folder({ 'manifest.json': manifest, 'weights.safetensors': weights }) });
  const pending = next.parse(essay.text);
  next.dispose();
  assert.deepEqual(await pending, await parser.parse(essay.text));
  await assert.rejects(next.parse('A text.'), { message: /disposed/ });
});
