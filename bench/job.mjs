// `node bench/job.mjs GROUP NAME`: times one job at each size, in a process of its own for the sake of its peak memory.
import { wasmBytes } from '../tests/support/memory.mjs';

const { JOBS } = await import('./jobs.mjs');
const [group, name] = process.argv.slice(2);

async function once(run) {
  const started = performance.now();
  await run();
  return performance.now() - started;
}

/** The median of three runs, or of as many as fit in a third of a second. */
async function timed(run) {
  const [times, begun] = [[], performance.now()];
  while (times.length < 3 || performance.now() - begun < 330) times.push(await once(run));
  return times.sort((a, b) => a - b)[times.length >> 1];
}

/** In: a call whose options are refused, which is after its input has crossed. Out: the result to JSON and back. */
async function crossing(call, args) {
  const result = call(...args);
  const plain = (_, value) => (ArrayBuffer.isView(value) ? 0 : value);
  const bare = JSON.parse(JSON.stringify(result, plain));
  const refused = () =>
    new Promise(() =>
      call(...args.slice(0, -1), { draft: 7, paper: 7, mode: 7, format: 7, profile: 7, level: 7 }),
    ).catch(() => 0);
  return (await timed(refused)) + (await timed(() => JSON.parse(JSON.stringify(bare))));
}

const row = {};
for (const [size, scale] of Object.entries({ small: 0.02, usual: 1, '10×': 10 })) {
  const [call, ...args] = await JOBS[group][name](scale);
  row['10×, first'] = Math.round(await once(() => call(...args)));
  row[size] = Number((await timed(() => call(...args))).toPrecision(3));
  if (size === 'usual' && args.length > 1 && args.at(-1).constructor === Object)
    row['crossing, %'] = Math.min(100, Math.round((100 * (await crossing(call, args))) / row.usual));
  row['peak, MB'] = Math.round((call.peakKilobytes ?? process.resourceUsage().maxRSS) / 1024);
}
console.log(
  JSON.stringify({ ...row, growth: Number((row['10×'] / row.usual).toFixed(1)), 'wasm, MB': wasmBytes() >> 20 }),
);
