// The plan, the prompters, ROUGE and the export.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import * as review from '../../pkg/review.js';
import { argree, assertNear, files, folder, random } from '../support/inputs.mjs';
import { BIBTEX, TITLE, generatedPapers, prose } from '../support/papers.mjs';

await review.init();

const CITING = `# Strips of flowers in orchards\n\n## Introduction\n\nHedges were shown to hold four times as many nests as fences [1]. Flowers have been studied far less often.\n\n## References\n\n[1] B. Elm. ${TITLE}. Made-up Letters, 2019.`;
const CONTENTS = { 'c.bib': BIBTEX, 'hedges.md': prose(), 'strips.md': CITING };
const { papers } = review.readPapers(files(CONTENTS));
const [prompts] = review.prompts(papers, { paper: 'hedges' });
const generated = review.readPapers(files(generatedPapers(25))).papers;
const FINDING = 'We found that hedges held four times as many nests as fences.';
const everyPrompt = ({ phrases, citing, cited, salient, aspects }) =>
  [phrases, citing, cited, salient, ...Object.values(aspects)].flat();

test('the plan groups by topic, whatever the ids and the order given', () => {
  const titles = (own) =>
    review.plan(own).groups.map((group) => group.papers.map((id) => own.find((paper) => paper.id === id).title));
  const renamed = random(3)
    .shuffled(generated)
    .map((paper, at) => ({ ...paper, id: `n${at}` }));
  assert.deepEqual(titles(renamed), titles(generated));

  const records = [
    'Nests of wild bees',
    'Sorting long lists',
    'Wild bees and their nests',
    'Long lists and their sorting',
  ];
  const { groups } = review.plan(records.map((title, at) => ({ id: String(at), title })));
  assert.deepEqual(groups.map((group) => group.papers.sort().join()).sort(), ['0,2', '1,3']);
  assert.deepEqual(review.plan([]).order, []);
});

test('the review part does not depend on what the headings say', () => {
  const [paper] = generated;
  const renamed = (heading) => heading?.replace(/ .*/, ' Bees');
  const passages = paper.passages.map((own) => ({
    ...own,
    section: renamed(own.section),
    within: renamed(own.within),
  }));
  assert.deepEqual(review.reviewPart({ ...paper, passages }), review.reviewPart(paper));
});

test('every prompt is a quotation from the place that it names', () => {
  for (const own of [papers, generated]) {
    const all = review.prompts(own).flatMap(everyPrompt);
    assert.ok(all.length > 20);
    for (const { text, paper, passage, span } of all)
      assert.equal(own.find(({ id }) => id === paper).passages[passage].text.slice(...span), text);
  }
});

test('the prompters find what others say, what that speaks of, the key phrases and the aspects', () => {
  assert.match(prompts.citing[0].text, /^Hedges were shown/);
  assert.equal(review.citedSentences(papers[3], [prompts.citing[0].text])[0][0].text, FINDING);
  assert.ok(prompts.phrases.slice(0, 5).some(({ text }) => /nesting sites/i.test(text)));
  assert.deepEqual(
    [prompts.aspects.result[0].text, prompts.aspects.idea[0].text.slice(0, 10)],
    [FINDING, 'We propose'],
  );
});

test('what is written, even in other words, is not suggested again', () => {
  const offered = (draft) => review.suggest(prompts, { draft }).cited.map(({ text }) => text);
  assert.ok(offered('Bees matter.').includes(FINDING));
  for (const draft of [FINDING, 'As many as four times the nests of fences are held by hedges.'])
    assert.ok(!offered(draft).includes(FINDING), draft);
});

test('a summary keeps to its length, and is the first of three', () => {
  const { summary, candidates } = review.summarise(review.prompts(generated)[0], { words: 100 });
  assert.deepEqual([candidates[0], new Set(candidates).size], [summary, 3]);
  for (const own of candidates) assert.ok(own.split(' ').length > 50 && own.split(' ').length <= 100);
});

test('ROUGE equals rouge-score 0.1.2, and counts Russian words and Japanese characters', () => {
  for (const [candidate, reference, expected] of [
    [
      'Hedges hold four times as many nests as fences do.',
      'Fences hold fewer nests; hedges hold 4 times as many (p<0.05).',
      [0.7, 0.538461538, 0.608695652, 0.333333333, 0.25, 0.285714286, 0.5, 0.384615385, 0.434782609],
    ],
    [
      "The bees' well-known dance isn't e-mail_like, 3.5% say.",
      'the BEES dance: well known, is not e mail like; 3 5',
      [0.769230769, 0.833333333, 0.8, 0.5, 0.545454545, 0.52173913, 0.692307692, 0.75, 0.72],
    ],
    ['a a a b', 'a b a b a', [1, 0.8, 0.888888889, 0.333333333, 0.25, 0.285714286, 0.75, 0.6, 0.666666667]],
    ['...', 'Some words.', Array(9).fill(0)],
    // Counted by hand.
    [
      'Пчёлы любят старые изгороди.',
      'пчёлы любят цветы',
      [2 / 4, 2 / 3, 4 / 7, 1 / 3, 1 / 2, 2 / 5, 2 / 4, 2 / 3, 4 / 7],
    ],
    ['蜂は飛ぶ。', '蜂は歌', [2 / 4, 2 / 3, 4 / 7, 1 / 3, 1 / 2, 2 / 5, 2 / 4, 2 / 3, 4 / 7]],
  ])
    Object.values(review.rouge(candidate, reference))
      .flatMap(Object.values)
      .forEach((own, at) => assertNear(own, expected[at], 1e-8, candidate));
});

test('a quotation is marked until it is reworded, and the export says what is uncovered', () => {
  const quotations = [{ paper: 'hedges', text: FINDING }];
  const state = (text) => review.inspectDraft({ text, quotations }, papers);
  assert.deepEqual(state(`😀 ${FINDING}`).verbatim, [[3, 2 + FINDING.length]]);
  const { verbatim, uncovered, unknown } = state('Hedges beat fences fourfold [@hedges; @oak].');
  assert.deepEqual([verbatim, uncovered, unknown], [[], ['alder', 'birch', 'cedar', 'strips'], ['oak']]);

  const draft = { text: `# Bees & \\input{x}\n\n${FINDING} So 5% gain [@alder].`, quotations };
  const [markdown, latex] = ['markdown', 'latex'].map((format) => review.writeReview(draft, papers, { format }));
  const text = ({ bytes }) => Buffer.from(bytes).toString();
  assert.ok(text(markdown.files[0]).includes(`“${FINDING.slice(0, -1)}” [@hedges]. So 5% gain [@alder].`));
  assert.match(
    text(latex.files[0]),
    /\\section\{Bees \\& \\textbackslash\{\}input\\\{x\\\}\}\n\n``We found.*fences'' \\cite\{hedges\}\. So 5\\% gain \\cite\{alder\}/,
  );
  assert.deepEqual(
    review.readPapers([latex.files[1]]).papers.map(({ id, title }) => [id, title]),
    [
      ['alder', papers[0].title],
      ['hedges', TITLE],
    ],
  );
  assert.match(latex.notes[0], /^Not cited: birch/);
});

test('the commands give what the calls give', () => {
  const [given, own] = [
    folder(CONTENTS),
    folder({ 'a.txt': 'a a a b', 'b.txt': 'a b a b a', 'draft.md': `${FINDING}\n` }),
  ];
  const json = (...args) => JSON.parse(argree('review', ...args, '--json').stdout);
  assert.deepEqual(json('plan', given), review.plan(papers));
  assert.deepEqual(json('rouge', join(own, 'a.txt'), join(own, 'b.txt')), review.rouge('a a a b', 'a b a b a'));
  assert.match(
    argree('review', 'suggest', join(given, 'hedges.md'), join(given, 'strips.md')).stdout,
    /What others say\n +“Hedges were shown.*\(strips, Introduction, paragraph 1\)/,
  );
  assert.equal(argree('review', 'export', join(own, 'draft.md'), given, '--out', own).status, 0);
  assert.match(readFileSync(join(own, 'review.md'), 'utf8'), /“We found.*” \[@hedges\]/);
  assert.match(argree('review', 'export', join(own, 'review.md'), given, '--out', own).stderr, /one of the inputs/);
  assert.equal(argree('review', 'plan', folder({ 'empty.md': '' })).status, 2);
});
