// `node bench/opinion.mjs MODEL FILE.ann...`: how often the second opinion finds one planted change in an essay, and
// how much it says about an untouched one.
import { readFileSync } from 'node:fs';
import { init, read } from '../pkg/index.js';
import { loadParser } from '../pkg/parser.js';
import { random } from '../tests/support/inputs.mjs';

const [model, ...paths] = process.argv.slice(2);
const [parser] = await Promise.all([loadParser({ model }), init()]);
const files = paths
  .flatMap((path) => [path, path.replace(/ann$/, 'txt')])
  .map((name) => ({ name, bytes: readFileSync(name) }));
const { documents } = read(files);
const rng = random(1);

/** Each changes an annotation, and gives whether a finding is about the change. */
const CHANGES = {
  label({ units }) {
    const unit = rng.pick(units);
    unit.label = rng.pick(parser.info.labels.filter(({ name }) => name !== unit.label)).name;
    return (finding) => finding.units[0] === unit.id;
  },
  'target in the paragraph'({ units, arguments: links }, text) {
    const paragraph = (id) => text.slice(0, units.find((unit) => unit.id === id).start).split('\n').length;
    const others = ({ premises: [from], conclusion }) =>
      units.filter(({ id }) => ![from, conclusion].includes(id) && paragraph(id) === paragraph(from));
    const link = rng.pick(links.filter((link) => others(link).length > 0));
    if (link) link.conclusion = rng.pick(others(link)).id;
    return link && ((finding) => finding.arguments.includes(link.id) && finding.rule !== 'model-kind');
  },
  direction({ arguments: links }) {
    const link = rng.pick(links);
    [link.premises, link.conclusion] = [[link.conclusion], link.premises[0]];
    return (finding) => finding.rule !== 'model-kind' && [link.conclusion, ...link.premises].includes(finding.units[0]);
  },
  kind({ arguments: links }) {
    const link = rng.pick(links);
    link.kind = link.kind === 'support' ? 'attack' : 'support';
    return (finding) => finding.rule === 'model-kind' && finding.arguments.includes(link.id);
  },
  'missing leaf'(work) {
    const link = rng.pick(
      work.arguments.filter(({ premises }) => work.arguments.every(({ conclusion }) => conclusion !== premises[0])),
    );
    const { start, end, id } = work.units.find(({ id }) => id === link.premises[0]);
    [work.units, work.arguments] = [
      work.units.filter((unit) => unit.id !== id),
      work.arguments.filter((own) => own !== link),
    ];
    return ({ rule, span }) => rule === 'model-missed-unit' && span[0] < end && start < span[1];
  },
};

// All the versions of an essay go in one call, which parses its bare text once.
const trials = [];
for (const {
  annotations: [original],
  ...document
} of documents) {
  const versions = Object.entries(CHANGES).map(([annotator, change]) => {
    const work = { ...structuredClone(original), annotator };
    return { work, isAbout: change(work, document.text) };
  });
  const all = [{ work: { ...original, annotator: 'untouched' } }, ...versions.filter(({ isAbout }) => isAbout)];
  const { diagnostics } = await parser.secondOpinion(
    { ...document, annotations: all.map(({ work }) => work) },
    { threshold: 0 },
  );
  for (const { work, isAbout } of all)
    trials.push({
      name: work.annotator,
      isAbout,
      found: diagnostics.filter(({ annotator }) => annotator === work.annotator),
    });
}

const row = (threshold) => {
  const mean = (name) => {
    const own = trials.filter((trial) => trial.name === name);
    const scores = own.map(({ found, isAbout }) => {
      const shown = found.filter(({ probability }) => probability >= threshold);
      return isAbout ? Number(shown.slice(0, 3).some(isAbout)) : shown.length;
    });
    return [name, Number((scores.reduce((a, b) => a + b) / own.length).toFixed(2))];
  };
  return [threshold, Object.fromEntries(['untouched', ...Object.keys(CHANGES)].map(mean))];
};
console.log('By threshold: the findings for an untouched essay, and the share of changes among the top three');
console.table(Object.fromEntries([0.5, 0.2, 0.1, 0.05].map(row)));
