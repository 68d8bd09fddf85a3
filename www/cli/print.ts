// Output for terminals and for programs.

/** Users' text must not steer the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, ' ');
}

let hasProgress = false;

/** One line on a terminal, which whatever is printed next replaces. Without words, it is just cleared. */
export function showProgress(doing?: string): void {
  if (!process.stderr.isTTY || (doing === undefined && !hasProgress)) return;
  hasProgress = doing !== undefined;
  process.stderr.write(`\r\x1b[K${hasProgress ? `${doing}…` : ''}`);
}

export function print(output: string | Uint8Array): void {
  showProgress();
  process.stdout.write(output);
}

export function printJson(value: unknown): void {
  print(`${JSON.stringify(value, null, process.stdout.isTTY ? 2 : undefined)}\n`);
}

export function printLines(lines: string[]): void {
  print(`${lines.map(printable).join('\n')}\n`);
}

/** Remarks go to standard error, so that the output proper can be piped. */
export function printRemarks(kind: string, remarks: string[] = []): void {
  showProgress();
  for (const remark of remarks) console.error(`${kind}: ${printable(remark)}`);
}

/** Some documents, with a count of those that are done. */
export function* withProgress<T>(doing: string, documents: T[]): Generator<T> {
  for (const [at, document] of documents.entries()) {
    showProgress(`${doing} document ${at + 1} of ${documents.length}`);
    yield document;
  }
}

/** Aligned lines. Columns of figures are set flush right. */
export function table(rows: string[][]): string[] {
  const columns = (rows[0] ?? []).map((_, column) => ({
    width: rows.reduce((width, row) => Math.max(width, row[column]?.length ?? 0), 0),
    numeric: rows.slice(1).every((row) => /^[-–\d.]*$/.test(row[column] ?? '')),
  }));
  const line = (row: string[]) =>
    columns.map(({ width, numeric }, column) => (row[column] ?? '')[numeric ? 'padStart' : 'padEnd'](width));
  return rows.map((row) => line(row).join('  ').trimEnd());
}
