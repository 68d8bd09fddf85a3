import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { argreeError } from '../api/errors.js';
import { type AgreeOptions, type AlignmentRule, agree, report, snapshot } from '../api/index.js';
import { reportPage } from '../viewer/report-page.js';
import { type Command, READING, type Values } from './command.js';
import { jsonOf, listOf, numberOf, profileOf, readAnnotations, titleOf } from './inputs.js';
import { deliver, reportFormat, save } from './outputs.js';
import { printJson, printRemarks, showProgress } from './print.js';

export function alignmentOf({ alignment }: Values): AlignmentRule | undefined {
  return Number.isNaN(Number(alignment)) ? (alignment as AlignmentRule | undefined) : Number(alignment);
}

function options(values: Values): AgreeOptions {
  const { items, level, weights, distance } = values as AgreeOptions;
  const isNamed = distance === undefined || distance === 'jaccard' || distance === 'masi';
  return {
    profile: profileOf(values),
    measures: listOf(values.measure),
    alignment: alignmentOf(values),
    items,
    level,
    weights,
    order: listOf(values.order),
    distance: isNamed ? distance : (jsonOf(values.distance ?? '') as AgreeOptions['distance']),
    annotators: listOf(values.annotators),
    exclude: listOf(values.exclude),
    by: values.by,
    resamples: numberOf('resamples', values.resamples),
    seed: numberOf('seed', values.seed),
  };
}

export const agreeCommand: Command = {
  name: 'agree',
  summary: 'Measure how far annotators agree on labels, spans and graphs, and say why they differ.',
  options: [
    ...(['measure', 'level', 'order', 'distance', 'weights', 'items', 'alignment'] as const),
    ...(['annotators', 'exclude', 'against', 'by', 'resamples', 'seed', 'to', 'out', 'html', 'no-texts'] as const),
    ...READING,
  ],
  async run(paths, values) {
    const format = reportFormat(values);
    if (values.against && values.by !== undefined)
      throw argreeError('invalid-argument', 'give --against or --by, not both');
    const corpus = await readAnnotations(paths, values);
    const against = values.against && (await readAnnotations(values.against, values));
    showProgress('Measuring agreement');
    const result = agree(corpus, { ...options(values), against });
    printRemarks('note', [...new Set([...(corpus.notes ?? []), ...(against?.notes ?? [])])]);
    if (values.html !== undefined) {
      showProgress('Making the viewer');
      const whole = snapshot(corpus, {
        ...options(values),
        against,
        title: titleOf(paths),
        texts: !values['no-texts'],
      });
      const bytes = reportPage(readFileSync(new URL('./site/report.html', import.meta.url), 'utf8'), whole);
      save([{ name: basename(values.html), bytes }], values.html);
    }
    if (values.json) return printJson(result);
    if (format === 'csv' || values.out !== undefined) printRemarks('warning', result.warnings);
    deliver(report(result, { format }).files, values.out);
  },
};
