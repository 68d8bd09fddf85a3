// The commands that need the parser's binary.
import { argreeError } from '../api/errors.js';
import type { Annotation, Document } from '../api/index.js';
import type { BackendChoice, Parser } from '../api/parser.js';
import { counted, figure } from '../api/wording.js';
import { type Command, READING, type Values } from './command.js';
import { bytesAt, readAnnotations, readPaths } from './inputs.js';
import { printJson, printLines, showProgress, table, withProgress } from './print.js';

export async function load({ model, backend }: Values): Promise<Parser> {
  const { loadParser } = await import('../api/parser.js');
  return loadParser({ model, backend: backend as BackendChoice | undefined });
}

function outline({ text = '' }: Document, { units, arguments: links = [] }: Annotation): string[] {
  const linkFrom = new Map(links.map((link) => [link.premises[0], `${link.kind}s ${link.conclusion}`]));
  const rows = units.map((unit) => [
    unit.id,
    unit.label ?? '',
    linkFrom.get(unit.id) ?? '',
    unit.text ?? text.slice(unit.start, unit.end),
  ]);
  return units.length > 0 ? table([['unit', 'label', 'link', 'text'], ...rows]) : ['No argument was found.'];
}

export const parseCommand: Command = {
  name: 'parse',
  summary: 'Find the argument in each text.',
  options: [...READING, 'model', 'backend', 'given-units', 'complete'],
  async run(paths, values) {
    const [corpus, parser] = await Promise.all([readPaths(paths, values), load(values)]);
    const documents: Document[] = [];
    for (const document of withProgress('Parsing', corpus.documents ?? [])) {
      const annotation = await (values.complete
        ? parser.complete(document)
        : parser.parse(document, { givenUnits: values['given-units'] }));
      documents.push({ ...document, annotations: [annotation] });
      if (!values.json) printLines([document.id, ...outline(document, annotation), '']);
    }
    if (values.json) printJson({ format: corpus.format, documents });
  },
};

export const evaluateCommand: Command = {
  name: 'evaluate',
  summary: 'Score a parser against annotations.',
  options: [...READING, 'model', 'backend'],
  async run(paths, values) {
    const [corpus, parser] = await Promise.all([readAnnotations(paths, values), load(values)]);
    showProgress(`Scoring ${counted(corpus.documents?.length ?? 0, 'document')}`);
    const scores = await parser.evaluate(corpus);
    if (values.json) return printJson(scores);
    const row = (name: string, score: number | null) => [name, figure(score === null ? null : 100 * score, 1)];
    printLines(
      table([
        [counted(scores.documents, 'document'), '%'],
        row('given units: link F1', scores.link),
        row('given units: link type F1', scores.linkType),
        row('given units: unit type F1', scores.unitType),
        row('raw text: units F1', scores.unitF1),
        row('raw text: relations F1', scores.relationF1),
        row('raw text: relations and stances F1', scores.relationF1WithStances),
        row('given units: targets in attack chains', scores.attackChains),
        ...(scores.schemeGroup === null
          ? []
          : [
              row('given links: scheme group', scores.schemeGroup),
              row('the most frequent group', scores.mostFrequentGroup),
            ]),
        row('calibration error', scores.calibrationError),
      ]),
    );
  },
};

export const examplesCommand: Command = {
  name: 'examples',
  summary: 'Print annotations as JSON examples for training a parser.',
  options: [...READING, 'vocabulary', 'connectives'],
  async run(paths, values) {
    const [vocabulary, connectives] = [values.vocabulary, values.connectives].map(
      (file) => file && bytesAt(file).toString(),
    );
    if (!vocabulary) throw argreeError('invalid-argument', 'give --vocabulary');
    const { trainingExamples } = await import('../api/parser.js');
    printJson(await trainingExamples(await readAnnotations(paths, values), vocabulary, connectives));
  },
};
