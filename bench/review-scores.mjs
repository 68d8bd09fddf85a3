// `node bench/review-scores.mjs TASK FOLDER [--development]`: the review assistant's scores, beside their baselines.
// `links` takes a folder of papers from S2ORC or GROBID, `papers` one of papers in Markdown, and `scisumm` that corpus.
import { readFileSync } from 'node:fs';
import * as review from '../pkg/review.js';
import { filesUnder, random } from '../tests/support/inputs.mjs';
import { collectionOf, markdownPapers, titleKey, topics } from '../train/review/corpora.mjs';

const [task, folder, flag] = process.argv.slice(2);
const sum = (values) => values.reduce((a, b) => a + b, 0);
const mean = (values) => Number((sum(values) / values.length).toFixed(3));
const pairsOf = (list) => list.flatMap((a, at) => list.slice(at + 1).map((b) => [a, b]));

function links() {
  const rows = {};
  for (const file of filesUnder(folder, /\.json$/)) {
    const [paper] = review.readPapers([file]).papers;
    const keys = (citations) => new Set(citations.map(({ passage, reference }) => `${passage} ${reference}`));
    const [theirs, ours] = [keys(paper.citations), keys(review.linkCitations(paper))];
    rows[file.name.slice(-28)] = {
      theirs: theirs.size,
      ours: ours.size,
      both: [...ours].filter((key) => theirs.has(key)).length,
    };
  }
  const [theirs, ours, both] = ['theirs', 'ours', 'both'].map((name) =>
    sum(Object.values(rows).map((row) => row[name])),
  );
  console.log('Pairs of a paragraph and a reference that it cites');
  console.table({
    ...rows,
    all: { theirs, ours, both, precision: mean([both / ours]), recall: mean([both / theirs]) },
  });
}

/** Kendall's tau between the order of some things and their keys. A tie counts for nothing. */
const tau = (keys) => sum(pairsOf(keys).map(([a, b]) => Math.sign(b - a) || 0)) / pairsOf(keys).length;

function papers() {
  const [counts, rng, left, scores] = [new Map(), random(1), {}, {}];
  const note = (table, row, column, value) => (((scores[table] ??= {})[row] ??= {})[column] ??= []).push(value);
  for (const { paper } of markdownPapers(folder, ['training']))
    for (const key of new Set(paper.references.map(titleKey))) counts.set(key, (counts.get(key) ?? 0) + 1);
  let used = 0;
  for (const { paper, part, mentions } of markdownPapers(folder, [flag ? 'development' : 'test'], left)) {
    used++;
    const { probabilities } = review.reviewPart(paper);
    const cited = (at) => paper.citations.filter(({ passage }) => passage === at);
    const truth = new Map(part.map(({ index, target }) => [index, target > 0]));
    for (const [name, isReview] of Object.entries({
      argree: (at) => probabilities[at] >= 0.5,
      'any paragraph that cites': (at) => cited(at).length > 0,
      'two citations or more': (at) => cited(at).length > 1,
      'the headings': (at) => truth.get(at),
    })) {
      // Scraps, such as the labels of a chart, would be easy to get right.
      for (const [at, is] of truth)
        if (paper.passages[at].text.length >= 150)
          note('part', name, is ? 'review' : 'other', Number(isReview(at) === is));
      note(
        'part',
        name,
        'coverage',
        new Set(
          [...truth.keys()]
            .filter(isReview)
            .flatMap(cited)
            .map(({ reference }) => reference),
        ).size / paper.references.length,
      );
    }
    for (const [list, table] of [
      [mentions[0], 'review part'],
      [mentions[1], 'related work'],
    ].filter(([own]) => own.length >= 8)) {
      const shuffled = (own) =>
        own
          .map((value) => [rng.below(1e9), value])
          .sort((a, b) => a[0] - b[0])
          .map(([, value]) => value);
      const collection = collectionOf(paper, list);
      const placesIn = (order) => collection.map(({ id }) => order.indexOf(id));
      const { order, ranking, groups } = review.plan(shuffled(collection));
      note('tau', 'the plan', table, tau(placesIn(order)));
      note('tau', 'the ranker alone', table, tau(placesIn(ranking)));
      note(
        'tau',
        'the plan, with counts',
        table,
        tau(placesIn(review.plan(shuffled(collectionOf(paper, list, (key) => counts.get(key) ?? 0))).order)),
      );
      note('tau', 'by year', table, tau(collection.map(({ year }) => year)));
      const groupOf = new Map(
        list.map((reference, at) => [reference, groups.findIndex((group) => group.papers.includes(collection[at].id))]),
      );
      const together = pairsOf(paper.citations.filter(({ reference }) => groupOf.has(reference))).filter(
        ([a, b]) => a.passage === b.passage && a.reference !== b.reference && b.span[0] - a.span[1] < 4,
      );
      const share = (pairs) => sum(pairs.map(([a, b]) => Number(groupOf.get(a) === groupOf.get(b)))) / pairs.length;
      if (together.length === 0) continue;
      note('grouped', 'cited together', table, share(together.map((pair) => pair.map(({ reference }) => reference))));
      note('grouped', 'any two', table, share(pairsOf(list)));
    }
  }
  console.log(`${used} papers; left out:`, left);
  for (const rows of Object.values(scores)) {
    const table = Object.entries(rows).map(([name, row]) => [
      name,
      Object.fromEntries(Object.entries(row).map(([column, values]) => [column, mean(values)])),
    ]);
    for (const [, row] of table) if ('review' in row) row['balanced accuracy'] = mean([row.review, row.other]);
    console.table(Object.fromEntries(table));
  }
}

const wordsOf = (text) => text.toLowerCase().match(/[a-z0-9]+/g) ?? [];

/** A function from a text to its TF-IDF cosine with each of the sentences. */
function tfIdf(sentences) {
  const having = new Map();
  for (const word of sentences.flatMap((own) => [...new Set(wordsOf(own))]))
    having.set(word, (having.get(word) ?? 0) + 1);
  const vector = (text) => {
    const own = new Map();
    for (const word of wordsOf(text).filter((word) => having.has(word)))
      own.set(word, (own.get(word) ?? 0) + Math.log(sentences.length / having.get(word)));
    const length = Math.hypot(...own.values()) || 1;
    return new Map([...own].map(([word, weight]) => [word, weight / length]));
  };
  const vectors = sentences.map(vector);
  return (text) => {
    const own = [...vector(text)];
    return vectors.map((other) => sum(own.map(([word, weight]) => weight * (other.get(word) ?? 0))));
  };
}

const ranked = (scores) => [...scores.keys()].sort((a, b) => scores[b] - scores[a]);
const cut = (text) => text.split(/\s+/).slice(0, 250).join(' ');

/** Mihalcea and Tarau (2004). */
function textRank(sentences) {
  const sets = sentences.map((own) => new Set(wordsOf(own)));
  const weights = sets.map((a) =>
    sets
      .map((b) => (a === b ? 0 : [...a].filter((word) => b.has(word)).length / (Math.log(a.size) + Math.log(b.size))))
      .map((own) => (Number.isFinite(own) ? own : 0)),
  );
  const totals = weights.map((row) => sum(row) || 1);
  let scores = sets.map(() => 1);
  for (let round = 0; round < 40; round++)
    scores = weights.map((row) => 0.15 + 0.85 * sum(row.map((weight, at) => (weight * scores[at]) / totals[at])));
  return cut(
    ranked(scores)
      .map((at) => sentences[at])
      .join(' '),
  );
}

function scisumm() {
  const [left, found, summaries] = [{}, {}, {}];
  for (const { paper, annotations, summaries: references, citing } of topics(
    folder,
    flag ? 'Training' : 'Test',
    left,
  )) {
    const places = paper.passages.flatMap(({ sentences }, passage) =>
      sentences.map(([start]) => `${passage} ${start}`),
    );
    const sentences = paper.passages.flatMap(({ text, sentences }) => sentences.map((span) => text.slice(...span)));
    const [ours, cosines] = [
      review.citedSentences(
        paper,
        annotations.map(({ citance }) => citance),
      ),
      tfIdf(sentences),
    ];
    for (const [at, { citance, cited }] of annotations.entries()) {
      const rankings = {
        argree: ours[at].map(({ passage, span }) => places.indexOf(`${passage} ${span[0]}`)),
        'TF-IDF': ranked(cosines(citance)),
      };
      for (const [name, ranking] of Object.entries(rankings))
        for (const most of [1, 2, 3])
          ((found[name] ??= {})[`top ${most}`] ??= []).push([
            ranking.slice(0, most).filter((own) => cited.includes(own)).length,
            most + cited.length,
          ]);
    }
    if (references.length === 0) continue;
    const others = review.readPapers(
      citing.filter((name) => name.endsWith('.xml')).map((name) => ({ name, bytes: readFileSync(name) })),
      { known: [paper] },
    );
    others.problems.forEach(({ cause, skipped }) =>
      (left[`citing, ${skipped ? 'left out' : 'kept'}: ${cause.split(/[:;]/)[0]}`] ??= []).push(1),
    );
    const [alone, cited] = [[paper], others.papers].map((own) =>
      review.summarise(review.prompts(own, { paper: paper.id })[0]),
    );
    const score = (text) => review.rouge(text, references);
    const best = cited.candidates.map(score).sort((a, b) => b.rouge2.f1 - a.rouge2.f1)[0];
    for (const [name, own] of Object.entries({
      'top-1, with citing papers': score(cited.summary),
      'top-1, the paper alone': score(alone.summary),
      'top-3 (an oracle)': best,
      'the first 250 words': score(cut(sentences.join(' '))),
      'the same, with the title': score(cut([paper.title, ...sentences].join(' '))),
      TextRank: score(textRank(sentences)),
    }))
      (summaries[name] ??= []).push(own);
  }
  console.log(
    'Faults in the corpus:',
    Object.fromEntries(Object.entries(left).map(([cause, own]) => [cause, own.length ?? own])),
  );
  const mapped = (object, change) =>
    Object.fromEntries(Object.entries(object).map(([name, own]) => [name, change(own)]));
  console.log(`Cited sentences: micro F1 over ${found.argree['top 1'].length} annotations`);
  console.table(
    mapped(found, (row) =>
      mapped(row, (own) => mean([(2 * sum(own.map(([both]) => both))) / sum(own.map(([, all]) => all))])),
    ),
  );
  const of = (all, name, part) => mean(all.map((own) => own[name][part]));
  console.table(
    mapped(summaries, (all) => ({
      'R-1 recall': of(all, 'rouge1', 'recall'),
      'R-2 recall': of(all, 'rouge2', 'recall'),
      'R-2 F1': of(all, 'rouge2', 'f1'),
      'R-L F1': of(all, 'rougeL', 'f1'),
    })),
  );
}

await review.init();
({ links, papers, scisumm })[task]();
