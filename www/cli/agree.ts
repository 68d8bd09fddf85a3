import { type AlignmentRule, type Measures, agree } from '../api/index.js';
import { figure } from '../api/wording.js';
import { type Command, READING } from './command.js';
import { profileOf, readAnnotations } from './inputs.js';
import { printJson, printLines, printRemarks, table } from './print.js';

export const agreeCommand: Command = {
  name: 'agree',
  summary: 'Measure how far annotators agree on units, links and schemes.',
  options: [...READING, 'measure', 'alignment'],
  async run(paths, values) {
    const corpus = await readAnnotations(paths, values);
    const ratio = Number(values.alignment);
    const report = agree(corpus, {
      profile: profileOf(values),
      measures: values.measure?.flatMap((names) => names.split(',')).map((name) => name.trim()),
      alignment: Number.isNaN(ratio) ? (values.alignment as AlignmentRule | undefined) : ratio,
    });
    printRemarks('note', corpus.notes);
    if (values.json) return printJson(report);

    printRemarks('warning', report.warnings);
    const measures = Object.entries(report.measures);
    const overall = measures.map(([name, { value, min, max, n, reason }]) => [
      name,
      figure(value),
      figure(min),
      figure(max),
      String(n),
      reason ?? '',
    ]);
    const defined = measures.filter(([, { value }]) => value !== null).map(([name]) => name);
    const breakdown = (title: string, rows: [string, Measures][]) => {
      const cells = rows.map(([name, measures]) => [
        name,
        ...defined.map((measure) => figure(measures[measure]?.value)),
      ]);
      return rows.length > 1 ? [...table([[title, ...defined], ...cells]), ''] : [];
    };
    printLines([
      ...table([['measure', 'mean', 'min', 'max', 'documents', ''], ...overall]),
      '',
      ...breakdown(
        'document',
        report.documents.map(({ id, measures }) => [id, measures]),
      ),
      ...breakdown(
        'pair',
        report.pairs.map(({ annotators, measures }) => [annotators.join(' and '), measures]),
      ),
      report.alignment,
    ]);
  },
};
