// The command line: finds the command, and turns errors into messages and exit codes.
import { parseArgs } from 'node:util';
import { argreeError, isArgreeError, messageOf } from '../api/errors.js';
import { agreeCommand } from './agree.js';
import { checkCommand } from './check.js';
import { type Command, OPTIONS, help } from './command.js';
import { convertCommand } from './convert.js';
import { crowdCommand, tasksCommand } from './crowd.js';
import { inspectCommand } from './inspect.js';
import { profileCommand } from './profile.js';
import { evaluateCommand, examplesCommand, parseCommand } from './parse.js';
import { printable, showProgress } from './print.js';
import { reviewCommand } from './review.js';
import { viewCommand } from './view.js';

const COMMANDS = [
  inspectCommand,
  checkCommand,
  agreeCommand,
  tasksCommand,
  crowdCommand,
  convertCommand,
  profileCommand,
  parseCommand,
  evaluateCommand,
  examplesCommand,
  reviewCommand,
  viewCommand,
];

function usage(): string {
  const lines = COMMANDS.map(({ name, summary }) => `  ${name.padEnd(10)}${summary}`);
  return [
    'Usage: argree COMMAND PATH... [OPTIONS]',
    '',
    ...lines,
    '',
    'A path is a file, a folder or a zip. For options: argree COMMAND --help',
  ].join('\n');
}

function parse(command: Command, args: string[]) {
  try {
    const parsed = parseArgs({ args, options: OPTIONS, allowPositionals: true });
    const foreign = Object.keys(parsed.values).find((name) => ![...command.options, 'help'].includes(name));
    if (foreign !== undefined) throw new Error(`${command.name} has no option --${foreign}`);
    return parsed;
  } catch (error) {
    throw argreeError(
      'invalid-argument',
      `${messageOf(error).split('. ')[0] ?? ''}; see argree ${command.name} --help`,
    );
  }
}

async function main([name, ...args]: string[]): Promise<void> {
  const command = COMMANDS.find((command) => command.name === name);
  if (name === '--help' || name === '-h' || name === 'help') return console.log(usage());
  if (!command) {
    console.error(name === undefined ? usage() : `argree: unknown command “${name}”\n\n${usage()}`);
    process.exitCode = 2;
    return;
  }
  const { values, positionals } = parse(command, args);
  if (values.help) console.log(help(command));
  else await command.run(positionals, values).finally(showProgress);
}

// A reader that has had enough, such as `head`, is no error.
process.stdout.on('error', (error: NodeJS.ErrnoException) =>
  process.exit(error.code === 'EPIPE' ? process.exitCode : 2),
);

await main(process.argv.slice(2)).catch((error: unknown) => {
  console.error(
    isArgreeError(error) ? `argree: ${error.message.split('\n').map(printable).join('\n')} [${error.code}]` : error,
  );
  process.exitCode = 2;
});
