import { argreeError } from '../api/errors.js';
import {
  type Corpus,
  type CrowdOptions,
  type InputFile,
  type TaskOptions,
  crowd,
  read,
  report,
  tasks,
  write,
} from '../api/index.js';
import { alignmentOf } from './agree.js';
import { type Command, READING, type Values } from './command.js';
import { listOf, loadFiles, numberOf, profileOf, readAnnotations, readOptions } from './inputs.js';
import { deliver, reportFormat, save } from './outputs.js';
import { printJson, printRemarks } from './print.js';

/** The questions at some paths, whose files join the `inputs`. They are seldom laid out as the results are. */
async function questionsAt(
  paths: string[] | undefined,
  values: Values,
  inputs: InputFile[],
): Promise<Corpus | undefined> {
  if (paths === undefined) return undefined;
  const files = await loadFiles(paths);
  inputs.push(...files);
  return readAnnotations(paths, { ...values, format: undefined, columns: undefined }, files);
}

export const crowdCommand: Command = {
  name: 'crowd',
  summary: "Merge a crowd's work into a consensus, and see whom to trust.",
  options: [
    ...(['method', 'min-votes', 'gold', 'exclude', 'consensus', 'to', 'out', 'questions', 'pick'] as const),
    ...(['pass-mark', 'tolerance', 'items', 'level', 'alignment'] as const),
    ...READING,
  ],
  help: {
    items: 'what to merge: ratings, sentences, spans or graphs; by default, what was done',
    level: 'nominal if numbers are codes, interval if they are a scale',
    alignment: 'for graphs: 0.5 (default) or another least ratio, containment or exact',
  },
  async run(paths, values) {
    const [format, inputs] = [reportFormat(values), await loadFiles(paths)];
    const corpus = await readAnnotations(paths, values, inputs);
    const { method, items, level } = values as CrowdOptions;
    const result = crowd(corpus, {
      profile: profileOf(values),
      method,
      items,
      level,
      alignment: alignmentOf(values),
      minVotes: numberOf('min-votes', values['min-votes']),
      gold: await questionsAt(values.gold, values, inputs),
      exclude: listOf(values.exclude),
      passMark: numberOf('pass-mark', values['pass-mark']),
      tolerance: numberOf('tolerance', values.tolerance),
      pick: numberOf('pick', values.pick) ?? (values.questions === undefined ? undefined : 5),
      assignments: format === 'csv' ? true : undefined,
    });
    printRemarks('note', corpus.notes);
    for (const [out, own] of [
      [values.consensus, result.consensus],
      [values.questions, result.questions],
    ] as const) {
      if (out === undefined) continue;
      if (!own) throw argreeError('invalid-argument', 'test questions are picked from texts, not from ratings');
      save(write(own, { format: 'argree' }).files, out, inputs);
    }
    if (values.json) return printJson(result);
    if (format === 'csv' || values.out !== undefined) printRemarks('warning', result.warnings);
    deliver(report(result, { format }).files, values.out, inputs);
  },
};

export const tasksCommand: Command = {
  name: 'tasks',
  summary: "Turn texts, or a first step's results, into a platform's input file.",
  options: ['mode', 'to', 'out', 'per-task', 'gold', 'practice', 'given-units', 'seed', ...READING.slice(1)],
  help: {
    to: 'turkle (default), toloka, or json for a file for each task',
    gold: 'test questions, which are mixed in without their answers',
    'given-units': 'in the mode graph, keep the annotated units and ask only for links',
  },
  async run(paths, values) {
    const inputs = await loadFiles(paths);
    const corpus = read(inputs, readOptions(values));
    const { files, notes } = tasks(corpus, {
      platform: values.to as TaskOptions['platform'],
      mode: values.mode as TaskOptions['mode'],
      profile: profileOf(values),
      perTask: numberOf('per-task', values['per-task']),
      givenUnits: values['given-units'],
      seed: numberOf('seed', values.seed),
      gold: await questionsAt(values.gold, values, inputs),
      practice: await questionsAt(values.practice, values, inputs),
    });
    printRemarks('note', [...(corpus.notes ?? []), ...notes]);
    if (values.out !== undefined) save(files, values.out, inputs);
    else if (files.length > 1)
      throw argreeError('invalid-argument', `this makes ${files.length} files; name a folder with --out`);
    else process.stdout.write(files[0]?.bytes ?? '');
  },
};
