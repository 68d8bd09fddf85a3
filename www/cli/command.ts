// What a command is, and every option that commands have.
import type { parseArgs } from 'node:util';

export const OPTIONS = {
  alignment: {
    type: 'string',
    value: 'RULE',
    help: 'containment (default), exact, or a least ratio of intersection to union',
  },
  backend: { type: 'string', value: 'NAME', help: 'auto (default), cpu or webgpu' },
  format: { type: 'string', value: 'NAME', help: 'read every file in this format, whatever it looks like' },
  'given-units': { type: 'boolean', value: '', help: 'keep the annotated units; predict only labels and links' },
  help: { type: 'boolean', short: 'h', value: '', help: 'show this' },
  json: { type: 'boolean', value: '', help: 'print the object that the API returns' },
  labels: { type: 'string', value: 'NAME,...', help: 'the labels to learn, in order' },
  measure: { type: 'string', multiple: true, value: 'NAME,...', help: 'only these measures' },
  model: { type: 'string', value: 'NAME|DIR', help: 'essay (default), or a folder with a manifest.json' },
  port: { type: 'string', value: 'N', help: 'default: the PORT variable, else 8080 or a free one' },
  profile: { type: 'string', value: 'NAME', help: 'basic (default) or scientific' },
  to: { type: 'string', value: 'FORMAT', help: 'argree' },
  vocabulary: { type: 'string', value: 'FILE', help: 'WordPiece tokens, one on each line' },
} as const;

export type Values = ReturnType<typeof parseArgs<{ options: typeof OPTIONS; allowPositionals: true }>>['values'];

export interface Command {
  name: string;
  summary: string;
  options: (keyof typeof OPTIONS)[];
  run(paths: string[], values: Values): Promise<void>;
}

/** The options of every command that reads paths. */
export const READING = ['profile', 'format', 'json'] as const;

export function help({ name, summary, options }: Command): string {
  const lines = options.map(
    (option) => `  ${`--${option} ${OPTIONS[option].value}`.padEnd(24)}${OPTIONS[option].help}`,
  );
  return [
    `Usage: argree ${name}${options.includes('format') ? ' PATH...' : ''} [OPTIONS]`,
    '',
    summary,
    '',
    ...lines,
  ].join('\n');
}
