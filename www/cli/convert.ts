import { argreeError } from '../api/errors.js';
import { write } from '../api/index.js';
import { type Command, READING } from './command.js';
import { readPaths } from './inputs.js';
import { save } from './outputs.js';
import { print, printRemarks, showProgress } from './print.js';

export const convertCommand: Command = {
  name: 'convert',
  summary: 'Write annotations in another format, and say what it cannot hold.',
  options: ['to', 'out', ...READING],
  help: { to: 'argree, brat, aif, xaif, label-studio, label-studio-predictions, csv or dot' },
  async run(paths, values) {
    if (values.to === undefined) throw argreeError('invalid-argument', 'name a format with --to');
    const corpus = await readPaths(paths, values);
    showProgress('Converting');
    const { files, notes } = write(corpus, { format: values.to });
    printRemarks('note', [...(corpus.notes ?? []), ...notes]);
    const [first, second] = files;
    if (!first) throw argreeError('empty-input', `there is nothing that ${values.to} can hold`);
    if (values.out !== undefined) save(files, values.out);
    else if (second)
      throw argreeError('invalid-argument', `this makes ${files.length} files; name a folder with --out`);
    else print(first.bytes);
  },
};
