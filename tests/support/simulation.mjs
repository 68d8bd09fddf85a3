// Made-up annotators.

/**
 * Three columns of ratings, item by item. Each of an item's `each` raters gives its true label with the probability
 * `skill`, and otherwise guesses; so every chance-corrected coefficient is about the square of that.
 */
export function ratedColumns(rng, { items, annotators, each = annotators, labels, skill = 0.7 }) {
  const columns = { items: [], annotators: [], values: [] };
  for (let item = 0; item < items; item++) {
    const [truth, raters] = [rng.below(labels), new Set()];
    while (raters.size < each) raters.add(each === annotators ? raters.size : rng.below(annotators));
    for (const annotator of raters) {
      columns.items.push(item);
      columns.annotators.push(annotator);
      columns.values.push(rng.chance(skill) ? truth : rng.below(labels));
    }
  }
  return Object.fromEntries(Object.entries(columns).map(([name, column]) => [name, Uint32Array.from(column)]));
}

export function ratingsOf({ items, annotators, values }) {
  return {
    ratings: Array.from(items, (item, row) => ({
      item: `i${item}`,
      annotator: `a${annotators[row]}`,
      label: values[row],
    })),
  };
}

/** A text of sentences in paragraphs of five, with a tree over them in which each unit serves a close earlier one. */
export function treeDocument(rng, id, size) {
  const words = () => rng.list(5 + rng.below(8), () => rng.below(1e7).toString(36)).join(' ');
  const sentences = rng.list(size, (index) => `So ${words()}.${index % 5 === 4 ? '\n' : ' '}`);
  let end = 0;
  const units = sentences.map(({ length }, index) => ({
    id: `u${index}`,
    start: end,
    end: (end += length) - 1,
    label: rng.pick(LABELS),
  }));
  const links = units.slice(1).map((_, index) => link(rng, index + 1));
  return { id, text: sentences.join(''), annotations: [{ annotator: 'truth', units, arguments: links }] };
}

const LABELS = ['claim', 'premise', 'example'];
const SCHEMES = ['Example', 'Sign', 'Expert Opinion', 'Cause to Effect'];

function link(rng, from) {
  const to = Math.max(0, from - 1 - (rng.chance(0.6) ? 0 : rng.below(4)));
  return {
    id: `r${from}`,
    premises: [`u${from}`],
    conclusion: `u${to}`,
    kind: rng.chance(0.7) ? 'support' : 'attack',
    scheme: rng.pick(SCHEMES),
  };
}

/** A copy of a tree document's annotation, in which each label and each link is drawn anew with the probability `noise`. */
export function noisyCopy(rng, { units, arguments: links }, annotator, noise, dropped = noise / 4) {
  const moved = (unit) => (rng.chance(noise) ? { ...unit, start: unit.start + 3 } : unit);
  const kept = units
    .filter(() => !rng.chance(dropped))
    .map((unit) => moved(rng.chance(noise) ? { ...unit, label: rng.pick(LABELS) } : unit));
  const ids = new Set(kept.map(({ id }) => id));
  const drawn = links.map((own, index) => (rng.chance(noise) ? link(rng, index + 1) : own));
  return {
    annotator,
    units: kept,
    arguments: drawn.filter(({ premises, conclusion }) => ids.has(premises[0]) && ids.has(conclusion)),
  };
}

export function study(rng, { documents, size, annotators = ['p', 'q'], noise }) {
  const document = (index) => {
    const { annotations, ...rest } = treeDocument(rng, `d${index}`, size);
    return { ...rest, annotations: annotators.map((name) => noisyCopy(rng, annotations[0], name, noise)) };
  };
  return { documents: rng.list(documents, document) };
}

/** An annotation's links as `{ from, to, kind }` between indexes of its units; an undercut leads to a first premise. */
export function linksOf({ units, arguments: all }) {
  const index = (id) => units.findIndex((unit) => unit.id === id);
  const target = (id) =>
    index(id) >= 0 ? index(id) : Math.min(...all.find((link) => link.id === id).premises.map(index));
  return all.flatMap(({ premises, conclusion, kind }) =>
    premises.map((id) => ({ from: index(id), to: target(conclusion), kind })),
  );
}

/** How each careless worker picks a target: anyhow, always the first unit, or rightly three times in ten. */
const CARELESS = [
  (rng, count) => rng.below(count),
  () => 0,
  (rng, count, right) => (rng.chance(0.3) ? right : rng.below(count)),
];

/**
 * Ten workers' annotations of a document that has one true annotation. w0 to w2 are careless. The others redraw 10% to
 * 34% of the links, miss 1 unit in 25, and start 1 in 10 a word late. Units keep their ids.
 */
export function crowdOn(rng, { annotations: [truth], ...document }) {
  const annotate = (worker) => {
    const late = (unit) => unit.start + (document.text.slice(unit.start, unit.start + 12).indexOf(' ') + 1);
    const move = (unit) =>
      unit.end - unit.start > 30 && rng.chance(0.1)
        ? { ...unit, start: late(unit), text: undefined, fragments: undefined }
        : unit;
    const units = truth.units.map((unit) => (rng.chance(0.04) ? undefined : move(unit)));
    const pick =
      CARELESS[worker] ?? ((rng, count, right) => (rng.chance(0.1 + 0.04 * (worker - 3)) ? rng.below(count) : right));
    const links = linksOf(truth).map((link) => ({ ...link, to: pick(rng, units.length, link.to) }));
    const drawn = links.filter(({ from, to }) => from !== to && units[from] && units[to]);
    const argument = ({ from, to, kind }, at) => ({
      id: `link${at}`,
      premises: [units[from].id],
      conclusion: units[to].id,
      kind,
    });
    return { annotator: `w${worker}`, units: units.filter(Boolean), arguments: drawn.map(argument) };
  };
  return { ...document, annotations: rng.list(10, annotate) };
}

/** Link F1 of the consensus, of the best worker and of each unit's most voted target; and whether each worker is flagged. */
export function judgeCrowd(result, documents, truths) {
  const keys = (work, truth) => {
    const shared = (a, b) =>
      a.start === undefined
        ? Number(a.text === b.text)
        : (Math.min(a.end, b.end) - Math.max(a.start, b.start)) / (Math.max(a.end, b.end) - Math.min(a.start, b.start));
    const place = (at) => truth.units.findIndex((unit) => shared(work.units[at], unit) > 0.6);
    return [...new Set(linksOf(work).map(({ from, to }) => `${place(from)}>${place(to)}`))];
  };
  const f1 = (keysOf) => {
    const pairs = truths.map(({ annotations: [truth] }, at) => [keysOf(at, truth), keys(truth, truth)]);
    const total = (count) => pairs.reduce((sum, pair) => sum + count(...pair), 0);
    return (2 * total((a, b) => a.filter((key) => b.includes(key)).length)) / total((a, b) => a.length + b.length);
  };
  const vote = (at, truth) => {
    const votes = documents[at].annotations.flatMap((work) => keys(work, truth));
    const count = (key) => votes.filter((other) => other === key).length;
    const ranked = [...new Set(votes)].sort((a, b) => count(b) - count(a));
    const top = (key) => ranked.find((other) => other.split('>')[0] === key.split('>')[0]) === key;
    return ranked.filter((key) => count(key) > 5 || (top(key) && count(key) > 2));
  };
  return {
    consensus: f1((at, truth) => keys(result.consensus.documents[at].annotations[0], truth)),
    vote: f1(vote),
    best: Math.max(
      ...result.workers.map((_, worker) => f1((at, truth) => keys(documents[at].annotations[worker], truth))),
    ),
    flagged: result.workers.map(({ flags }) => flags.length > 0),
  };
}
