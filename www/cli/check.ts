import { argreeError } from '../api/errors.js';
import {
  type CheckOptions,
  type Corpus,
  type Diagnostic,
  type InputFile,
  type Stage,
  check,
  fix,
  write,
} from '../api/index.js';
import { counted } from '../api/wording.js';
import { type Command, READING, type Values } from './command.js';
import { loadFiles, numberOf, profileOf, readAnnotations } from './inputs.js';
import { save } from './outputs.js';
import { load } from './parse.js';
import { printJson, printLines, printRemarks, showProgress, withProgress } from './print.js';

/** The copy is brat if the input was and brat holds all of it; else it is argree JSON, which holds everything. */
function fixedCopy(original: Corpus, options: CheckOptions, inputs: InputFile[], out: string | undefined): Corpus {
  if (out === undefined)
    throw argreeError('invalid-argument', '--fix never changes its input; name a folder with --out');
  const { corpus, fixed } = fix(original, options);
  const asBrat = inputs.some(({ name }) => name.endsWith('.ann')) ? write(corpus, { format: 'brat' }) : undefined;
  save(asBrat?.notes.length === 0 ? asBrat.files : write(corpus, { format: 'argree' }).files, out);
  printRemarks('note', [`${counted(fixed, 'finding')} fixed, in ${out}. What follows is what is left.`]);
  return corpus;
}

/** The parser's hints follow each annotation's own findings. */
async function withOpinions(findings: Diagnostic[], { documents = [] }: Corpus, values: Values): Promise<Diagnostic[]> {
  const [parser, options] = [
    await load(values),
    { locale: values.locale, threshold: numberOf('threshold', values.threshold) },
  ];
  const byWork = new Map<string, Diagnostic[]>();
  const listOf = (document: string, annotator: string) => byWork.get(JSON.stringify([document, annotator]));
  for (const { id, annotations = [] } of documents)
    for (const { annotator } of annotations) byWork.set(JSON.stringify([id, annotator]), []);
  const add = (finding: Diagnostic) => listOf(finding.document, finding.annotator)?.push(finding);
  findings.forEach(add);
  for (const document of withProgress('Parsing', documents))
    (await parser.secondOpinion(document, options)).diagnostics.forEach(add);
  return [...byWork.values()].flat();
}

export const checkCommand: Command = {
  name: 'check',
  summary: 'Find faults in annotations. Exits 1 if there is an error.',
  options: ['stage', 'locale', 'fix', 'out', 'model', 'threshold', 'backend', ...READING],
  help: { model: "add a parser's second opinion: essay, multilingual, or a folder with a manifest.json" },
  async run(paths, values) {
    const inputs = await loadFiles(paths);
    const original = await readAnnotations(paths, values, inputs);
    const options = { profile: profileOf(values), stage: values.stage as Stage | undefined, locale: values.locale };
    const corpus = values.fix ? fixedCopy(original, options, inputs, values.out) : original;
    showProgress('Checking');
    const report = check(corpus, options);
    if (values.model !== undefined) report.diagnostics = await withOpinions(report.diagnostics, corpus, values);
    const count = (severity: string) => report.diagnostics.filter((finding) => finding.severity === severity).length;
    process.exitCode = count('error') > 0 ? 1 : 0;
    printRemarks('note', corpus.notes);
    if (values.json) return printJson(report);

    const lines: string[] = [];
    let heading = '';
    for (const { document, annotator, severity, rule, units, arguments: links, message, fix } of report.diagnostics) {
      if (heading !== `${document}, by ${annotator}`) lines.push('', (heading = `${document}, by ${annotator}`));
      lines.push(`  ${severity} ${rule} ${[...links, ...units].slice(0, 8).join(' ')}`, `    ${message}`);
      if (fix) lines.push(`    ${fix.safety} fix: ${fix.title}`);
    }
    const annotations = corpus.documents?.flatMap((document) => document.annotations ?? []).length ?? 0;
    const totals = ['error', 'warning', 'hint'].map((severity) => counted(count(severity), severity));
    if (report.accepted) totals.push(`${report.accepted.length} accepted`);
    printLines([...lines, '', `${counted(annotations, 'annotation')}: ${totals.join(', ')}.`].slice(1));
  },
};
