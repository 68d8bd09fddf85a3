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
