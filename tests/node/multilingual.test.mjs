import assert from 'node:assert/strict';
import { test } from 'node:test';
import { check, init } from '../../pkg/index.js';
import { loadParser } from '../../pkg/parser.js';
import { argree, assertNear, corpusOf, fixture, folder } from '../support/inputs.mjs';
import { assertMatchesPyTorch } from '../support/pytorch.mjs';

await init();
const parser = await loadParser({ model: 'multilingual' });

/** A claim, a reason, an objection and its rebuttal. */
const ARGUMENTS = {
  en: [
    'The town should close its centre to cars,',
    'because the air would be cleaner.',
    'Of course, shopkeepers fear losing customers.',
    'But people on foot buy more than drivers do.',
  ],
  de: [
    'Die Stadt sollte das Zentrum für Autos sperren,',
    'denn die Luft würde sauberer.',
    'Zwar fürchten die Händler um ihre Kunden.',
    'Aber Fußgänger kaufen mehr als Autofahrer.',
  ],
  ru: [
    'Город должен закрыть центр для машин,',
    'потому что воздух станет чище.',
    'Конечно, торговцы боятся потерять покупателей.',
    'Но пешеходы покупают больше, чем водители.',
  ],
  ja: [
    '市は中心部から車を締め出すべきだ。',
    'なぜなら、空気がきれいになるからだ。',
    '確かに、商店は客が減ることを恐れている。',
    'しかし、歩行者は運転手より多く買い物をする。',
  ],
};
const errors = (text, work) =>
  check(corpusOf(text, work), { profile: 'microtext' }).diagnostics.filter(({ severity }) => severity === 'error');

test("the network matches PyTorch's stored outputs", () =>
  assertMatchesPyTorch((method, ...args) => parser[method](...args), 'multilingual'));

for (const [language, units] of Object.entries(ARGUMENTS)) {
  test(`a plain argument in ${language} has its author's units, claim, reason and objection`, async () => {
    const parsed = await parser.parse(units.join(language === 'ja' ? '' : ' '));
    assert.deepEqual(
      parsed.units.map(({ text, label }) => [text, label]),
      units.map((text, at) => [text, at === 0 ? 'claim' : 'premise']),
    );
    const [reason, objection] = parsed.arguments;
    assert.deepEqual([reason.kind, reason.conclusion, objection.kind], ['support', 'u1', 'attack']);
  });
}

test('greetings are no units', async () => {
  const { units } = await parser.parse(`Good evening, everyone. ${ARGUMENTS.en.join(' ')} Many thanks.`);
  assert.deepEqual(
    units.map(({ text }) => text),
    ARGUMENTS.en,
  );
});

test('a text of any layout is one tree', async () => {
  const [{ text: essay }] = fixture('tests/fixtures/homework.json').documents;
  const all = Object.values(ARGUMENTS);
  for (const text of [
    '',
    'Yes.',
    essay,
    essay.repeat(3),
    all.flat().join('\n'),
    all
      .map((own) => own.join(' '))
      .join('\n\n')
      .repeat(4),
    all.flat().join(' ').repeat(9),
  ])
    assert.deepEqual(errors(text, await parser.parse(text)), [], text);
  await assert.rejects(parser.parse('Τα αυτοκίνητα πρέπει να φύγουν.'), {
    message: /another script.*trained on its language/,
  });
});

test("a link's schemes are ranked, and a group's probability is that of its schemes", async () => {
  const text = ARGUMENTS.en.join(' ');
  const [, { schemes, groups }] = await parser.suggest(corpusOf(text, await parser.parse(text)).documents[0]);
  const sum = (choices) => choices.reduce((total, { probability }) => total + probability, 0);
  const practical = schemes.filter(({ value }) => /Consequences|Practical/.test(value));
  assert.equal(groups[0].value, 'Practical');
  assertNear(groups[0].probability, sum(practical), 1e-3);
  assertNear(sum(schemes), 1, 1e-2);
});

test("a corpus with other labels is scored by each unit's place in the graph", async () => {
  const text = ARGUMENTS.en.join(' ');
  const work = { ...(await parser.parse(text)), annotator: 'a', role: 'human' };
  work.units.forEach((unit, at) => (unit.label = at === 2 ? 'opp' : 'pro'));
  // The parser then has two of the three links, and eight of the nine other pairs.
  const last = work.arguments.at(-1);
  last.conclusion = last.conclusion === 'u2' ? 'u1' : 'u2';
  const path = folder({ 'cars.json': corpusOf(text, work) });
  const scores = JSON.parse(argree('evaluate', path, '--model', 'multilingual', '--json').stdout);
  assertNear(scores.link, (2 / 3 + 8 / 9) / 2, 1e-9);
  assert.deepEqual([scores.linkType, scores.unitType, scores.unitF1], [1, 1, 1]);
});
