// Small inputs, written inline.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { root } from '../../scripts/run.mjs';

/** `{ name: content }` as the files that `read` takes. Content is text, bytes, or a value to write as JSON. */
export function files(contents) {
  const bytes = (content) =>
    content instanceof Uint8Array
      ? content
      : Buffer.from(typeof content === 'string' ? content : JSON.stringify(content));
  return Object.entries(contents).map(([name, content]) => ({ name, bytes: bytes(content) }));
}

/** The same, in a temporary folder. */
export function folder(contents) {
  const path = mkdtempSync(join(tmpdir(), 'argree-'));
  process.setMaxListeners(0).on('exit', () => rmSync(path, { recursive: true }));
  for (const { name, bytes } of files(contents)) {
    mkdirSync(dirname(join(path, name)), { recursive: true });
    writeFileSync(join(path, name), bytes);
  }
  return path;
}

/** The files under a folder whose relative paths match. */
export function filesUnder(path, pattern = /./) {
  const paths = readdirSync(path, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const names = paths
    .map((entry) => relative(path, join(entry.parentPath, entry.name)))
    .filter((name) => pattern.test(name));
  return names.map((name) => ({ name, bytes: readFileSync(join(path, name)) }));
}

export function fixture(path) {
  return JSON.parse(readFileSync(join(root, path), 'utf8'));
}

export function argree(...args) {
  return spawnSync(process.execPath, [join(root, 'pkg/cli.js'), ...args], { encoding: 'utf8', maxBuffer: 2 ** 28 });
}

/**
 * An annotation in short: `units` maps ids to quotes of `text`, spans or fields, and a link such as `'a b > c'` is a
 * support from a and b to c, with `!` for an attack. Arguments are numbered r1, r2, ….
 */
export function annotation(text, units, links = [], annotator = 'a') {
  const place = (unit) => {
    if (typeof unit === 'string') return { start: text.indexOf(unit), end: text.indexOf(unit) + unit.length };
    return Array.isArray(unit) ? { start: unit[0], end: unit[1] } : unit;
  };
  const argument = (link, index) => {
    const [arrow, fields] = [link].flat();
    const [, premises, sign, conclusion] = /^(.*?) ?([>!]) (.*)$/.exec(arrow);
    return {
      id: `r${index + 1}`,
      premises: premises.split(' ').filter(Boolean),
      conclusion,
      kind: sign === '>' ? 'support' : 'attack',
      ...fields,
    };
  };
  return {
    annotator,
    units: Object.entries(units).map(([id, unit]) => ({ id, ...place(unit) })),
    arguments: links.map(argument),
  };
}

export function corpusOf(text, ...annotations) {
  return { format: 'argree/1', documents: [{ id: 'd', text, annotations }] };
}

/** A seeded generator (a 32-bit xorshift). */
export function random(seed) {
  let state = Math.imul(seed + 1, 2654435761) || 1;
  const below = (bound) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return Math.floor(((state >>> 0) / 2 ** 32) * bound);
  };
  const shuffled = (values) =>
    values
      .map((value) => [below(1e9), value])
      .sort((a, b) => a[0] - b[0])
      .map(([, value]) => value);
  return {
    below,
    shuffled,
    chance: (probability) => below(1e6) < 1e6 * probability,
    pick: (values) => values[below(values.length)],
    list: (length, make) => Array.from({ length }, (_, index) => make(index)),
  };
}

export function assertNear(actual, expected, tolerance = 1e-9, what = '') {
  assert.ok(
    typeof actual === 'number' && Math.abs(actual - expected) <= tolerance,
    `${what} is ${actual}, not ${expected}`,
  );
}

/** A corpus of ratings from a row for each item, with a label or null for each annotator. */
export function rated(rows) {
  return {
    ratings: rows.flatMap((row, item) =>
      row.map((label, annotator) => ({ item: `i${item}`, annotator: `a${annotator}`, label })),
    ),
  };
}

/** The rows of a two annotators' table of counts. */
export function crossed(table, names = table.map((_, index) => index)) {
  return table.flatMap((row, a) => row.flatMap((count, b) => Array(count).fill([names[a], names[b]])));
}

/** One text of `length` letters, with a list of [start, end, label] for each annotator. */
export function marked(length, annotators) {
  const work = (spans, index) => ({
    annotator: `a${index}`,
    units: spans.map(([start, end, label], at) => ({ id: `u${at}`, start, end, label })),
  });
  return corpusOf('x'.repeat(length), ...annotators.map(work));
}
