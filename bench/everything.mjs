// Every call and command at three sizes; then starting, and refusing. `ONLY` is a pattern for the jobs to run.
import { spawnSync } from 'node:child_process';
import { root } from '../scripts/run.mjs';
import { PAST_LIMITS } from '../tests/support/limits.mjs';
import { JOBS } from './jobs.mjs';
import { median } from './peers.mjs';

const node = (...args) => spawnSync(process.execPath, args, { cwd: root, encoding: 'utf8' });

export function benchEverything() {
  for (const [group, jobs] of Object.entries(JOBS)) {
    const rows = {};
    for (const name of Object.keys(jobs).filter((name) =>
      new RegExp(process.env.ONLY ?? '').test(`${group}: ${name}`),
    )) {
      const { status, stdout, stderr } = node('bench/job.mjs', group, name);
      if (status === 0) rows[name] = JSON.parse(stdout);
      else console.error(`${name}: ${/^\w*Error.*/m.exec(stderr)?.[0] ?? stderr}`);
    }
    if (Object.keys(rows).length === 0) continue;
    console.log(`${group}; ms`);
    console.table(rows, ['small', 'usual', '10×', 'growth', '10×, first', 'crossing, %', 'wasm, MB', 'peak, MB']);
  }
}

export async function benchEdges() {
  const rows = {
    'bare Node': median(() => node('--eval', ''), 21),
    'argree check, on a small file': median(() => node('pkg/cli.js', 'check', 'tests/fixtures/homework.json'), 21),
  };
  for (const [limit, prepare] of Object.entries(PAST_LIMITS)) {
    const call = await prepare();
    const started = performance.now();
    await (async () => call())().catch(() => (rows[`refusing past ${limit}`] = performance.now() - started));
  }
  console.table(Object.fromEntries(Object.entries(rows).map(([name, ms]) => [name, { ms: Math.round(ms) }])));
}
