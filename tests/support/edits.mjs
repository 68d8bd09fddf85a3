// Ways to plant one disagreement in a graph. Each takes a copy of an annotation and gives it changed, or nothing if the
// graph has no place for it.

/** Arguments with one premise and a unit as conclusion, that nothing undercuts and no other argument doubles. */
function simpleLinks({ units, arguments: links }) {
  const isAlone = (link) =>
    links.every(
      (other) => other === link || (other.conclusion !== link.id && !other.premises.includes(link.premises[0])),
    );
  return links.filter(
    (link) => link.premises.length === 1 && units.some(({ id }) => id === link.conclusion) && isAlone(link),
  );
}

const onward = ({ arguments: links }, id) => links.filter(({ premises }) => premises.includes(id));
const inward = ({ arguments: links }, id) => links.filter(({ conclusion }) => conclusion === id);
const unitOf = ({ units }, id) => units.find((unit) => unit.id === id);

function without(work, id) {
  for (const link of work.arguments) link.premises = link.premises.filter((premise) => premise !== id);
  const links = work.arguments.filter(({ premises, conclusion }) => conclusion !== id && premises.length > 0);
  return Object.assign(work, { units: work.units.filter((unit) => unit.id !== id), arguments: links });
}

/** Picks a simple link that fits, and changes it. */
const onLink = (fits, change) => (work, rng, text) => {
  const link = rng.pick(simpleLinks(work).filter((link) => fits(link, work, text)));
  return link && (change(link, work, rng, text), work);
};
const any = () => true;
const isLeaf = ({ premises }, work) => inward(work, premises[0]).length === 0;
const next = ({ conclusion }, work) => simpleLinks(work).find(({ premises }) => premises[0] === conclusion);
const sibling = (link, work) =>
  simpleLinks(work).find((other) => other !== link && other.conclusion === link.conclusion && other.kind === link.kind);

/** Units that are no sibling, grandparent or premise of a link's premise. */
function strangers({ premises: [premise], conclusion }, work) {
  // An undercut links to the premises of the argument that it attacks.
  const targets = (id) =>
    onward(work, id).flatMap(
      (link) => work.arguments.find((own) => own.id === link.conclusion)?.premises ?? link.conclusion,
    );
  const near = [premise, conclusion, ...targets(conclusion)];
  return work.units.filter(
    ({ id }) => !near.includes(id) && !targets(id).some((target) => [premise, conclusion].includes(target)),
  );
}

/** The offsets of the spaces between the words of a link's premise. */
function spaces({ premises }, work, text) {
  const { start, end } = unitOf(work, premises[0]);
  return start === undefined
    ? []
    : [...text.slice(start, end).matchAll(/(?<=\w) (?=\w)/g)].map(({ index }) => start + index);
}

export const EDITS = {
  reversed: onLink(
    (link, work) => !onward(work, link.conclusion).some(({ conclusion }) => conclusion === link.premises[0]),
    (link) => ([link.premises, link.conclusion] = [[link.conclusion], link.premises[0]]),
  ),
  'intermediate-unit': onLink(next, (link, work) => {
    const [middle, target] = [link.conclusion, next(link, work).conclusion];
    inward(work, middle).forEach((own) => (own.conclusion = target));
    without(work, middle);
  }),
  'serial-vs-parallel': onLink(next, (link, work) => (link.conclusion = next(link, work).conclusion)),
  'other-target': onLink(
    (link, work) => strangers(link, work).length > 0,
    (link, work, rng) => (link.conclusion = rng.pick(strangers(link, work)).id),
  ),
  'link-missing': onLink(any, (link, work) => (work.arguments = work.arguments.filter((other) => other !== link))),
  'split-unit': onLink(
    (...own) => spaces(...own).length > 0,
    (link, work, rng, text) => {
      const [unit, cut] = [unitOf(work, link.premises[0]), rng.pick(spaces(link, work, text))];
      const [longer, shorter] = [
        { start: unit.start, end: cut },
        { start: cut + 1, end: unit.end },
      ].sort((a, b) => b.end - b.start - (a.end - a.start));
      Object.assign(unit, longer, { text: undefined });
      work.units.push({ ...unit, ...shorter, id: 'rest' });
    },
  ),
  'boundary-differs': onLink(
    (link, work, text) =>
      spaces(link, work, text).length > 3 && /\w/.test(text.substr(unitOf(work, link.premises[0]).end, 6)),
    (link, work, _, text) => {
      const unit = unitOf(work, link.premises[0]);
      Object.assign(unit, { start: spaces(link, work, text)[0] + 1, end: unit.end + 6, text: undefined });
    },
  ),
  'missed-leaf': onLink(isLeaf, (link, work) => without(work, link.premises[0])),
  'missed-inner': onLink(
    // Removing an argument that is undercut would be a second edit.
    ({ conclusion }, work) =>
      [...inward(work, conclusion), ...onward(work, conclusion)].every(({ id }) => inward(work, id).length === 0),
    (link, work) => without(work, link.conclusion),
  ),
  'label-differs': onLink(any, (link, work) => (unitOf(work, link.premises[0]).label = 'another')),
  'linked-vs-convergent': onLink(sibling, (link, work) => {
    const other = sibling(link, work);
    link.premises.push(...other.premises);
    work.arguments = work.arguments.filter((own) => own !== other);
  }),
  'kind-differs': onLink(any, (link) => (link.kind = link.kind === 'support' ? 'attack' : 'support')),
  'scheme-same-group': onLink(any, (link) => (link.scheme = 'Argument from Sign')),
  'scheme-other-group': onLink(any, (link) => (link.scheme = 'Expert Opinion')),
};

/** How often each edit could be planted, and how often it was found as one disagreement with its cause. */
export function plantAll(agree, documents, rng) {
  const results = {};
  for (const [cause, edit] of Object.entries(EDITS)) {
    const planted = documents.flatMap(({ annotations: [work], ...document }) => {
      const original = {
        annotator: 'a',
        units: work.units,
        arguments: work.arguments.map((link) => ({ ...link, scheme: 'Example' })),
      };
      const edited = edit(structuredClone(original), rng, document.text);
      return edited ? { ...document, annotations: [original, { ...edited, annotator: 'b' }] } : [];
    });
    const found = new Map(planted.map(({ id }) => [id, []]));
    const { disagreements } = agree({ documents: planted }, { measures: [] });
    for (const own of disagreements) if (own.cause !== 'main-differs') found.get(own.document).push(own.cause);
    results[cause] = {
      planted: planted.length,
      right: [...found.values()].filter((causes) => causes.join() === cause).length,
    };
  }
  return results;
}
