// Published known answers, and figures of real corpora.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { agree, alpha, init, read } from '../../pkg/index.js';
import { annotation, argree, assertNear, corpusOf, crossed, filesUnder, marked, rated } from '../support/inputs.mjs';
import { shared } from '../support/shared.mjs';

await init();
const reference = (name) => JSON.parse(readFileSync(shared(`reference/${name}.json`), 'utf8'));
const measure = (corpus, name, options) => agree(corpus, { measures: [name], ...options }).measures[name];

function assertKnown(actual, { published, tolerance, recomputed }, what) {
  assertNear(actual, recomputed, 1e-9, what);
  assertNear(actual, published, tolerance, what);
}

test("Krippendorff's alpha at each level, from ratings and from columns", () => {
  for (const { items, alpha: known } of ['alpha_krippendorff_2011', 'alpha_hayes_krippendorff_2007'].map(reference)) {
    const cells = items.flatMap((row, item) => row.map((value, annotator) => [item, annotator, value ?? NaN]));
    const column = (Type, at) => Type.from(cells, (cell) => cell[at]);
    const columns = {
      items: column(Uint32Array, 0),
      annotators: column(Uint32Array, 1),
      values: column(Float64Array, 2),
    };
    for (const [level, expected] of Object.entries(known))
      for (const { value } of [measure(rated(items), 'labels.alpha', { level }), alpha(columns, { level })])
        assertKnown(value, expected, level);
  }
});

test("Artstein and Poesio's, Cohen's and Fleiss' examples", () => {
  const names = {
    observed: 'percent',
    bennett_s: 'bennett',
    scott_pi: 'scott',
    cohen_kappa: 'cohen',
    alpha_nominal: 'alpha',
    alpha_weighted: 'alpha',
    kappa_weighted: 'weighted-cohen',
  };
  const { table, observed, cohen_kappa } = reference('kappa_cohen_1960');
  for (const own of [
    ...reference('coding_artstein_poesio_2008').cases,
    { table, expected: { observed, cohen_kappa } },
  ]) {
    const byName = (values, of) => Object.fromEntries(values.map((value, at) => [own.categories[at], of(value)]));
    for (const [name, expected] of Object.entries(own.expected)) {
      const distance = name.endsWith('weighted') ? byName(own.distances, (row) => byName(row, Number)) : undefined;
      assertKnown(
        measure(rated(crossed(own.table, own.categories)), `labels.${names[name]}`, { distance }).value,
        expected,
        name,
      );
    }
  }
  const fleiss = reference('kappa_fleiss_1971');
  const found = measure(
    rated(fleiss.counts.map((row) => row.flatMap((count, label) => Array(count).fill(label)))),
    'labels.fleiss',
  );
  assertKnown(found.value, fleiss.kappa);
  assertKnown(1 - found.observed, fleiss.observed);
  assertKnown(1 - found.expected, fleiss.chance);
  fleiss.kappa_per_category.forEach((expected, label) => assertKnown(found.byLabel[label].value, expected));
});

test("Gwet's coefficients, with their standard errors", () => {
  for (const { items, table, expected: all } of reference('gwet_2014_standard_errors').cases) {
    const rows = items ?? crossed(table);
    for (const expected of all) {
      const found = measure(rated(rows), `labels.${expected.measure.split(' ')[0].toLowerCase()}`, {
        level: 'interval',
      });
      assertKnown(found.value, expected.value);
      assertKnown(1 - found.observed, expected.observed);
      assertKnown(1 - found.expected, expected.chance);
      // For a table of two annotators, the source divides the variance by n² in place of n (n − 1).
      assertKnown(found.standardError * (table ? Math.sqrt(1 - 1 / rows.length) : 1), expected.standard_error);
    }
  }
});

test('alpha for unitizing', () => {
  const early = reference('unitizing_krippendorff_1995');
  const stretched = (times) =>
    marked(
      24 * times,
      early.annotators.map((spans) => spans.map(([start, end, label]) => [start * times, end * times, label])),
    );
  const [plain, long] = [1, 50_000].map((times) => measure(stretched(times), 'spans.alpha').byLabel);
  for (const [label, known] of Object.entries(early.per_label)) {
    assertKnown(plain[label].observed, known.observed);
    assertNear(plain[label].expected, known.expected_recomputed);
    assertNear(plain[label].value, known.alpha_recomputed);
    assertKnown(long[label].expected, known.all_offsets_times_50000.expected);
    assertKnown(long[label].value, known.all_offsets_times_50000.alpha);
  }
  const {
    continuum: [from, to],
    annotators,
    per_label,
    alpha: overall,
  } = reference('unitizing_krippendorff_2004');
  const found = measure(
    marked(
      to - from,
      annotators.map((spans) => spans.map(([start, end, label]) => [start - from, end - from, label])),
    ),
    'spans.alpha',
  );
  assertKnown(found.value, overall);
  for (const [label, known] of Object.entries(per_label))
    for (const [field, name] of Object.entries({ observed: 'observed', expected: 'expected', value: 'alpha' }))
      assertKnown(found.byLabel[label][field], known[name]);
});

test('the u-alpha family', () => {
  const figure = reference('unitizing_u_alpha_2019');
  for (const known of [figure, figure.other_transcription]) {
    const { measures } = agree(marked(60, known.annotators));
    assertKnown(measures['spans.u-alpha'].value, known.u_alpha);
    assertKnown(measures['spans.u-alpha-binary'].value, known.binary_u_alpha);
    assertNear(measures['spans.cu-alpha'].value, known.cu_alpha_union_variant_recomputed);
  }
  const { byLabel } = measure(marked(60, figure.annotators), 'spans.cu-alpha');
  for (const [label, value] of Object.entries(figure.per_label_alpha_recomputed)) {
    if (value === null) assert.equal(byLabel[label].value, null);
    else assertNear(byLabel[label].value, value);
    assertNear(byLabel[label].coverage, figure.per_label_coverage_recomputed[label]);
  }
});

test("gamma's dissimilarity, best disorder and value", () => {
  const { positional_dissimilarity, annotators, cases } = reference('gamma_mathet_2015');
  for (const { a, b, ...known } of positional_dissimilarity) {
    // So light a weight keeps the two spans together, and their disorder is then their dissimilarity.
    const { observed } = measure(marked(60, [[a], [b]]), 'spans.gamma', { gamma: { positionWeight: 0.01 } });
    assertKnown(100 * observed, known);
  }
  for (const { position_weight: positionWeight, best_disorder, gamma_range_quoted_shift_sampler: range } of cases) {
    const { observed, value } = measure(marked(60, annotators), 'spans.gamma', {
      gamma: { positionWeight, samples: 1000 },
    });
    assertNear(observed, best_disorder);
    if (range) assert.ok(range[0] <= value && value <= range[1], `gamma is ${value}`);
  }
});

test("segmentation similarity and Kirschner's measure", () => {
  const { segmentation_similarity, kirschner } = reference('graphs_cass_kirschner');
  const text = 'word '.repeat(11);
  const segments = (lengths, name, end = 0) =>
    annotation(text, { ...lengths.map((words) => [end, (end += 5 * words)]) }, [], name);
  for (const { a, b, s } of segmentation_similarity.cases)
    assertNear(measure(corpusOf(text, segments(a, 'a'), segments(b, 'b')), 'spans.segmentation').value, s);
  const graph = (edges, name) =>
    annotation(
      'abcd',
      { a: 'a', b: 'b', c: 'c', d: 'd' },
      edges.map((edge) => edge.join(' > ')),
      name,
    );
  const corpus = corpusOf('abcd', graph(kirschner.edges_a, 'a'), graph(kirschner.edges_b, 'b'));
  assertNear(measure(corpus, 'graph.kirschner').value, kirschner.mean);
  assertNear(measure(corpus, 'graph.kirschner-harmonic').value, kirschner.harmonic_mean);
});

const agreed = (path, ...options) =>
  JSON.parse(argree('agree', shared(`corpora/${path}`), '--json', ...options).stdout);

test("SciARG's kappas and links.alpha, and alpha on Snow's rte", () => {
  const file = 'iaa-sciarg-cl/test-all-annotators.tsv';
  const kappas = ({ pairs }) => pairs.map(({ measures }) => measures['labels.cohen'].value.toFixed(3)).join(' ');
  const known = {
    aty: '0.769 0.777 0.771',
    afu: '0.758 0.804 0.805',
    parent_pos: '0.744 0.638 0.782',
    main_unit: '0.875 0.917 0.958',
  };
  for (const [column, expected] of Object.entries(known))
    assert.equal(
      kappas(agreed(file, '--columns', `item=doc_id+adu_pos,annotator=annotator,label=${column}`)),
      expected,
    );
  const asGraphs = agreed(file);
  assert.equal(kappas(asGraphs), known.aty);
  assertNear(asGraphs.measures['links.alpha'].value, 0.672, 5e-4);
  assertNear(agreed('crowd-snow2008/rte.standardized.tsv').measures['labels.alpha'].value, 0.2414787661);
});

/** Cohen's kappa for each ECHR judgment and pair: ALKASI's six pairs, then PERUS and TALMANE. */
function echrKappas(map, options, asCorpus = (document) => ({ documents: [document] })) {
  const { documents } = read(filesUnder(shared('corpora/iaa-echr/annotation')), { map });
  return ['ALKASI', 'PERUS', 'TALMANE'].flatMap((name) => {
    const { pairs } = agree(asCorpus(documents.find(({ id }) => id.includes(name))), {
      measures: ['labels.cohen'],
      ...options,
    });
    return pairs.map(({ measures }) => measures['labels.cohen'].value);
  });
}

/** Ratings of each match of a pattern, with the label of any unit that touches it. */
const touching =
  (pattern) =>
  ({ text, annotations }) => ({
    ratings: [...text.matchAll(pattern)].flatMap(({ index, 0: { length } }) =>
      annotations.map(({ annotator, units }) => {
        const touches = (unit) =>
          (unit.fragments ?? [[unit.start, unit.end]]).some(([start, end]) => start < index + length && index < end);
        return { item: index, annotator, label: units.find(touches)?.label ?? 'none' };
      }),
    ),
  });

test("the ECHR authors' kappas, as their notebook prints them for each judgment and pair", (t) => {
  const marked = { claim: 'x', 'major-claim': 'x', premise: 'x' };
  const assertClose = (found, expected, tolerance) => {
    t.diagnostic(found.map((value, at) => `${value.toFixed(3)} (${(value - expected[at]).toFixed(3)})`).join(' '));
    expected.forEach((value, at) => assertNear(found[at], value, tolerance));
  };
  for (const [map, expected] of [
    [marked, [0.719, 0.766, 0.652, 0.841, 0.599, 0.706, 0.743, 0.564]],
    [{}, [0.6, 0.694, 0.527, 0.732, 0.458, 0.566, 0.565, 0.484]],
    [{ 'major-claim': 'claim' }, [0.603, 0.701, 0.561, 0.726, 0.498, 0.611, 0.645, 0.511]],
  ]) {
    assertClose(echrKappas(map, { items: 'words' }), expected, 0.031);
    // Their tokens include punctuation marks.
    assertClose(echrKappas(map, {}, touching(/[\p{L}\d’“”/-]+(?:\.\w+)*|\S/gu)), expected, 0.013);
  }
  // Their sentence holds a component if any of its tokens does, and a paragraph's number is a sentence.
  assertClose(
    echrKappas(marked, {}, touching(/\S.*?(?:(?<!\b(?:v|no|nos))[.?!](?=\s)|$)/gm)),
    [0.827, 0.844, 0.77, 0.904, 0.789, 0.77, 0.788, 0.713],
    0.05,
  );
});
