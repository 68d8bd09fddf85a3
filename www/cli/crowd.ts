import { argreeError } from '../api/errors.js';
import { type Corpus, type CrowdOptions, type TaskOptions, crowd, report, tasks, write } from '../api/index.js';
import { alignmentOf } from './agree.js';
import { type Command, READING, type Values } from './command.js';
import { listOf, numberOf, profileOf, readAnnotations, readPaths } from './inputs.js';
import { deliver, reportFormat, save } from './outputs.js';
import { print, printJson, printRemarks, showProgress } from './print.js';

/** Questions are seldom laid out as the results are. */
async function questionsAt(paths: string[] | undefined, values: Values): Promise<Corpus | undefined> {
  return paths && readAnnotations(paths, { ...values, format: undefined, columns: undefined });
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
    const [format, corpus] = [reportFormat(values), await readAnnotations(paths, values)];
    const gold = await questionsAt(values.gold, values);
    showProgress('Merging');
    const { method, items, level } = values as CrowdOptions;
    const result = crowd(corpus, {
      profile: profileOf(values),
      method,
      items,
      level,
      alignment: alignmentOf(values),
      minVotes: numberOf('min-votes', values['min-votes']),
      gold,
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
      save(write(own, { format: 'argree' }).files, out);
    }
    if (values.json) return printJson(result);
    if (format === 'csv' || values.out !== undefined) printRemarks('warning', result.warnings);
    deliver(report(result, { format }).files, values.out);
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
    const corpus = await readPaths(paths, values);
    const { files, notes } = tasks(corpus, {
      platform: values.to as TaskOptions['platform'],
      mode: values.mode as TaskOptions['mode'],
      profile: profileOf(values),
      perTask: numberOf('per-task', values['per-task']),
      givenUnits: values['given-units'],
      seed: numberOf('seed', values.seed),
      gold: await questionsAt(values.gold, values),
      practice: await questionsAt(values.practice, values),
    });
    printRemarks('note', [...(corpus.notes ?? []), ...notes]);
    if (values.out !== undefined) save(files, values.out);
    else if (files.length > 1)
      throw argreeError('invalid-argument', `this makes ${files.length} files; name a folder with --out`);
    else print(files[0]?.bytes ?? '');
  },
};
