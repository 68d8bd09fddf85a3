import { inspect } from '../api/index.js';
import { counted } from '../api/wording.js';
import { type Command, READING } from './command.js';
import { loadFiles, readOptions } from './inputs.js';
import { printJson, printLines, table } from './print.js';

const MOST_ROWS = 20;

/** A table with a blank line after it; nothing if it has no rows. */
function section(header: string[], rows: (string | number)[][]): string[] {
  if (rows.length === 0) return [];
  const more = rows.length > MOST_ROWS ? [`… and ${rows.length - MOST_ROWS} more; --json lists all`] : [];
  return [...table([header, ...rows.slice(0, MOST_ROWS).map((row) => row.map(String))]), ...more, ''];
}

const byCount = (counts: Record<string, number>) => Object.entries(counts).sort((a, b) => b[1] - a[1]);

export const inspectCommand: Command = {
  name: 'inspect',
  summary: 'Show what is understood of some files, and what is left out.',
  options: [...READING],
  async run(paths, values) {
    const found = inspect(await loadFiles(paths), readOptions(values));
    if (values.json) return printJson(found);
    const formats: Record<string, number> = {};
    for (const { format } of found.files) formats[format] = (formats[format] ?? 0) + 1;
    const people = found.annotators.map(({ name, role, documents, units, arguments: links, ratings }) => [
      name,
      role,
      documents,
      units,
      links,
      ratings,
    ]);
    printLines([
      `${counted(found.documents, 'document')}, ${found.sharedDocuments} with several annotators; ${counted(found.items, 'rated item')}.`,
      '',
      ...section(['format', 'files'], byCount(formats)),
      ...section(['annotator', 'role', 'documents', 'units', 'arguments', 'ratings'], people),
      ...section(['label', 'uses'], byCount(found.labels)),
      ...section(['relation', 'uses'], byCount(found.relations)),
      ...found.notes,
    ]);
  },
};
