// The three-level measures straight from their definitions, with an exhaustive search for the alignment.

const compare = (a, b) => (a < b ? -1 : a > b ? 1 : 0);
const textOrder = (a, b) =>
  a.start - b.start || a.end - b.end || compare(a.label ?? '', b.label ?? '') || compare(a.id, b.id);
const ratio = (part, whole) => (whole === 0 ? null : part / whole);

function mean(values) {
  const defined = values.filter((value) => value !== null);
  return ratio(
    defined.reduce((sum, value) => sum + value, 0),
    defined.length,
  );
}

function trimmed(text, { start, end }) {
  const [, lead, core] = /^([\s\p{P}]*)(.*?)[\s\p{P}]*$/su.exec(text.slice(start, end));
  return core ? [start + lead.length, start + lead.length + core.length] : [start, end];
}

/** Tries the first unit with each partner in text order and then with none, and keeps the first best result. */
function align(text, [first, ...rest], others) {
  if (!first) return { pairs: [], shared: 0 };
  const options = others.flatMap((other) => {
    const [[a, b], [c, d]] = [trimmed(text, first), trimmed(text, other)];
    if (!((a <= c && d <= b) || (c <= a && b <= d))) return [];
    const { pairs, shared } = align(
      text,
      rest,
      others.filter((unit) => unit !== other),
    );
    return { pairs: [[first.id, other.id], ...pairs], shared: shared + Math.min(b - a, d - c) };
  });
  const better = (x, y) => (y.pairs.length - x.pairs.length || y.shared - x.shared) > 0;
  return [...options, align(text, rest, others)].reduce((best, option) => (better(best, option) ? option : best));
}

function linksOf({ units, arguments: all }) {
  const target = ({ conclusion }) => {
    const attacked = all.find(({ id }) => id === conclusion);
    return attacked ? units.filter(({ id }) => attacked.premises.includes(id)).sort(textOrder)[0].id : conclusion;
  };
  return all.flatMap((argument) => argument.premises.map((from) => ({ from, to: target(argument), argument })));
}

function mainTheses(annotation, mainLabel) {
  const links = linksOf(annotation).filter(({ from, to }) => from !== to);
  const labelled = annotation.units.filter(({ label }) => mainLabel && label === mainLabel);
  const roots = annotation.units.filter(
    ({ id }) => links.some(({ to }) => to === id) && !links.some(({ from }) => from === id),
  );
  return (labelled.length > 0 ? labelled : roots).map(({ id }) => id);
}

function schemeOf({ scheme = '' }) {
  const name = scheme
    .toLowerCase()
    .replace(/^argument from/, '')
    .replaceAll(' ', '');
  return ['', 'defaultinference', 'ra'].includes(name) ? [] : name;
}

function pairMeasures(text, a, b, mainLabel) {
  const toB = new Map(align(text, a.units.toSorted(textOrder), b.units.toSorted(textOrder)).pairs);
  const inB = new Map([...toB.values()].map((id) => [id, id]));
  const keyed = (annotation, ids) => {
    const links = linksOf(annotation).filter(({ from, to }) => ids.has(from) && ids.has(to));
    return links.map(({ from, to, argument }) => ({ key: `${ids.get(from)}>${ids.get(to)}`, argument }));
  };
  const sides = [keyed(a, toB), keyed(b, inB)];
  const [keysA, keysB] = sides.map((links) => [...new Set(links.map(({ key }) => key))]);
  const both = keysA.filter((key) => keysB.includes(key));
  const sameShare = (property) => {
    const values = (key) =>
      sides.map((links) =>
        [...new Set(links.filter((link) => link.key === key).flatMap(({ argument }) => property(argument)))]
          .sort()
          .join(),
      );
    const named = both.map(values).filter(([x, y]) => x && y);
    return ratio(named.filter(([x, y]) => x === y).length, named.length);
  };
  const [mainA, mainB] = [mainTheses(a, mainLabel), mainTheses(b, mainLabel)];
  const mainBoth = mainA.filter((id) => mainB.includes(toB.get(id))).length;
  return {
    'units.jaccard': ratio(toB.size, a.units.length + b.units.length - toB.size),
    'units.dice': ratio(2 * toB.size, a.units.length + b.units.length),
    'links.jaccard': ratio(both.length, new Set([...keysA, ...keysB]).size),
    'links.dice': ratio(2 * both.length, keysA.length + keysB.length),
    'kinds.match': sameShare(({ kind }) => kind),
    'relations.match': sameShare(({ label, kind }) => label ?? kind),
    'schemes.match': sameShare(schemeOf),
    'main.match': ratio(mainBoth, mainA.length + mainB.length - mainBoth),
  };
}

/** A function from a measure's name to its value for the corpus. */
export function naiveAgreement({ documents }, mainLabel) {
  const byDocument = documents.map(({ text, annotations }) => {
    const people = annotations
      .filter(({ role = 'human' }) => role === 'human')
      .sort((a, b) => compare(a.annotator, b.annotator));
    return people.flatMap((a, index) => people.slice(index + 1).map((b) => pairMeasures(text, a, b, mainLabel)));
  });
  return (name) => mean(byDocument.map((pairs) => mean(pairs.map((measures) => measures[name]))));
}
