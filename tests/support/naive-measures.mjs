// Span measures and links.alpha straight from their definitions: character by character, and pair by pair.

const sum = (values, of = (value) => value) => values.reduce((total, value) => total + of(value), 0);
const orderedPairs = (values) => values.flatMap((a, i) => values.filter((_, j) => i !== j).map((b) => [a, b]));
const length = ({ start, end }) => end - start;

/** Krippendorff's 2004 alpha on one text, where no annotator's spans overlap. */
export function unitizingAlpha({ text, annotations }, labels) {
  const [L, m] = [text.length, annotations.length];
  const terms = labels.map((label) => {
    const own = annotations.map(({ units }) =>
      units.filter((unit) => unit.label === label).sort((a, b) => a.start - b.start),
    );
    const difference = ([first, second]) =>
      sum(first, (a) => {
        const met = second.filter((b) => a.start < b.end && b.start < a.end);
        return met.length > 0 ? sum(met, (b) => (a.start - b.start) ** 2 + (a.end - b.end) ** 2) / 2 : length(a) ** 2;
      });
    const gaps = own.flatMap((spans) =>
      [...spans, { start: L }].map(({ start }, at) => start - (spans[at - 1]?.end ?? 0)),
    );
    const lengths = own.flat().map(length);
    const chance = (l) =>
      ((lengths.length - 1) / 3) * (2 * l ** 3 - 3 * l ** 2 + l) + l ** 2 * sum(gaps, (g) => Math.max(0, g - l + 1));
    return [
      (2 * sum(orderedPairs(own), difference)) / (m * (m - 1) * L ** 2),
      ((2 / L) * sum(lengths, chance)) / (m * L * (m * L - 1) - sum(lengths, (l) => l * (l - 1))),
    ];
  });
  return 1 - sum(terms, ([observed]) => observed) / sum(terms, ([, expected]) => expected);
}

/** u-alpha, or with `isBinary` its form for marked against unmarked, over several texts. */
export function uAlpha(documents, isBinary) {
  const [sizes, name] = [{}, (unit) => (unit ? (isBinary ? 'marked' : unit.label) : 'gap')];
  let [observed, own] = [0, 0];
  for (const { text, annotations } of documents) {
    for (let at = 0; at < text.length; at++) {
      const units = annotations.map(({ units }) => units.find(({ start, end }) => start <= at && at < end));
      observed += orderedPairs(units.map(name)).filter(([a, b]) => a !== b).length / (units.length - 1);
      own += sum(units, (unit) => (unit ? length(unit) : 1));
      for (const value of units.map(name)) sizes[value] = (sizes[value] ?? 0) + 1;
    }
  }
  const n = sum(Object.values(sizes));
  return 1 - (observed * (n - own / n)) / sum(orderedPairs(Object.values(sizes)), ([a, b]) => a * b);
}

/** For annotators who share their units, `u0`, `u1` and so on in text order. */
export function linksAlpha(documents) {
  const items = documents.flatMap(({ annotations }) =>
    annotations[0].units.map(({ id }, position) => {
      const targets = (work) =>
        work.arguments
          .filter(({ premises }) => premises.includes(id))
          .map(({ conclusion }) => conclusion.slice(1) - position);
      return { position, values: annotations.map((work) => [...new Set(targets(work))].sort().join()) };
    }),
  );
  const observed = sum(
    items,
    ({ values }) => orderedPairs(values).filter(([a, b]) => a !== b).length / (values.length - 1),
  );
  const expected = sum(items, (item) => {
    const others = items.filter((other) => other !== item);
    const peers = others.filter(({ position }) => position === item.position);
    const pool = (peers.length > 0 ? peers : others).flatMap(({ values }) => values);
    return sum(item.values, (value) => pool.filter((other) => other !== value).length / pool.length);
  });
  return 1 - observed / expected;
}
