import { argreeError } from '../api/errors.js';
import { type Command, READING } from './command.js';
import { readPaths } from './inputs.js';
import { printJson } from './print.js';

export const convertCommand: Command = {
  name: 'convert',
  summary: 'Print what was read as argree JSON.',
  options: [...READING, 'to'],
  async run(paths, values) {
    if (values.to !== 'argree') throw argreeError('invalid-argument', 'name a format with --to; choose from argree');
    printJson(await readPaths(paths, values));
  },
};
