// Timing, for this package and for the Python peers.
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { ensurePython } from '../scripts/python.mjs';
import { root } from '../scripts/run.mjs';

/** The median time in ms. */
export function median(run, rounds) {
  const times = Array.from({ length: rounds }, () => {
    const started = performance.now();
    run();
    return performance.now() - started;
  });
  return times.sort((a, b) => a - b)[rounds >> 1];
}

/** Runs `use` with a function that asks peers.py for a job's `value` and `ms`. `PYTHON` names a Python that has them. */
export async function withPeers(use) {
  const python = process.env.PYTHON ?? ensurePython('bench/peers.txt');
  const child = spawn(python, ['-W', 'ignore', 'bench/peers.py'], { cwd: root, stdio: ['pipe', 'pipe', 'inherit'] });
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  const plain = (_, value) => (ArrayBuffer.isView(value) ? [...value] : value);
  await use(async (job, request) => {
    child.stdin.write(`${JSON.stringify({ job, ...request }, plain)}\n`);
    return JSON.parse((await answers.next()).value);
  }).finally(() => child.stdin.end());
}

export function race(ours, theirs) {
  return {
    'argree, ms': Number(ours.toPrecision(3)),
    'peer, ms': Number(theirs.toPrecision(3)),
    lead: `${(theirs / ours).toFixed(1)}×`,
  };
}
