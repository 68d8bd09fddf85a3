import { argreeError } from '../api/errors.js';
import { init } from '../api/index.js';
import type { Command } from './command.js';
import { profileOf } from './inputs.js';

export const profileCommand: Command = {
  name: 'profile',
  summary: "Print a profile as JSON, from brat's annotation.conf or a Label Studio configuration.",
  usage: 'FILE',
  options: [],
  async run([path, ...more]) {
    await init();
    const profile = more.length === 0 ? profileOf({ profile: path }) : undefined;
    if (typeof profile !== 'object') throw argreeError('invalid-argument', 'name one file: argree profile FILE');
    console.log(JSON.stringify(profile, null, 2));
  },
};
