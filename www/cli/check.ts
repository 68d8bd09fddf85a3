import { check } from '../api/index.js';
import { counted } from '../api/wording.js';
import { type Command, READING } from './command.js';
import { readAnnotations } from './inputs.js';
import { printJson, printLines, printRemarks } from './print.js';

export const checkCommand: Command = {
  name: 'check',
  summary: 'Find faults in annotations. Exits 1 if there is an error.',
  options: [...READING],
  async run(paths, values) {
    const corpus = await readAnnotations(paths, values);
    const report = check(corpus, { profile: values.profile });
    const count = (severity: string) => report.diagnostics.filter((finding) => finding.severity === severity).length;
    process.exitCode = count('error') > 0 ? 1 : 0;
    printRemarks('note', corpus.notes);
    if (values.json) return printJson(report);

    const lines: string[] = [];
    let heading = '';
    for (const { document, annotator, severity, rule, units, arguments: links, message } of report.diagnostics) {
      if (heading !== `${document}, by ${annotator}`) lines.push('', (heading = `${document}, by ${annotator}`));
      lines.push(`  ${severity} ${rule} ${[...links, ...units].slice(0, 8).join(' ')}`, `    ${message}`);
    }
    const annotations = corpus.documents?.flatMap((document) => document.annotations ?? []).length ?? 0;
    const totals = ['error', 'warning', 'hint'].map((severity) => counted(count(severity), severity));
    printLines([...lines, '', `${counted(annotations, 'annotation')}: ${totals.join(', ')}.`].slice(1));
  },
};
