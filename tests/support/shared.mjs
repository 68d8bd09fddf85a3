// The public corpora and sample exports, which are not part of the project.
import { execFileSync } from 'node:child_process';
import { join, resolve } from 'node:path';
import { root } from '../../scripts/run.mjs';
import { folder } from './inputs.mjs';

export const shared = (path) => join(resolve(root, process.env.ARGREE_SHARED ?? '../shared'), path);

/** An archive's files, in a temporary folder. */
export function unpacked(path) {
  const target = folder({});
  execFileSync('tar', ['-xf', shared(path), '-C', target]);
  return target;
}

export const annotationsOf = ({ documents }) => documents.flatMap(({ annotations }) => annotations);
export const unitsOf = (corpus) => annotationsOf(corpus).flatMap(({ units }) => units);
export const argumentsOf = (corpus) => annotationsOf(corpus).flatMap((work) => work.arguments);

/** How often each value occurs. */
export function tally(values) {
  const counts = {};
  for (const value of values) counts[value] = (counts[value] ?? 0) + 1;
  return counts;
}
