// Output for terminals and for programs.

/** Users' text must not steer the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, ' ');
}

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value, null, process.stdout.isTTY ? 2 : undefined));
}

export function printLines(lines: string[]): void {
  console.log(lines.map(printable).join('\n'));
}

/** Remarks go to standard error, so that the output proper can be piped. */
export function printRemarks(kind: string, remarks: string[] = []): void {
  for (const remark of remarks) console.error(`${kind}: ${printable(remark)}`);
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
