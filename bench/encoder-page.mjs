// Runs in the page: our CPU encoder and onnxruntime-web take turns on the same tokens.
import * as ort from '../node_modules/onnxruntime-web/dist/ort.wasm.min.mjs';
import { loadParser } from '../pkg/parser.js';

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

function cosine(a, b) {
  const dot = (x, y) => x.reduce((sum, value, index) => sum + value * y[index], 0);
  return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
}

export async function timeEncoders(graphs, tokens, lengths) {
  ort.env.wasm.numThreads = 1;
  const runners = {};
  for (const relaxedSimd of [true, false]) {
    const parser = await loadParser({ backend: 'cpu', relaxedSimd });
    runners[`argree, ${parser.device}`] = (ids) => parser.encode([ids]);
  }
  for (const [name, url] of Object.entries(graphs)) {
    const session = await ort.InferenceSession.create(url, {
      executionProviders: ['wasm'],
      graphOptimizationLevel: 'all',
    });
    const tensor = (values) => new ort.Tensor('int64', BigInt64Array.from(values, BigInt), [1, values.length]);
    runners[`onnxruntime-web, ${name}`] = async (ids) => {
      return Object.values(await session.run({ tokens: tensor(ids), positions: tensor([...ids.keys()]) }))[0].data;
    };
  }
  const rows = Object.keys(runners).map((name) => ({ name, times: [] }));
  for (const length of lengths) {
    const ids = Array.from({ length }, (_, index) => tokens[index % tokens.length]);
    const times = rows.map(() => []);
    // The first rounds warm the engines up.
    for (let round = -4; round < Math.max(9, 3200 / length); round++) {
      for (const [index, run] of Object.values(runners).entries()) {
        const started = performance.now();
        const vectors = await run(ids);
        if (round >= 0) times[index].push(performance.now() - started);
        rows[index].vectors = vectors;
      }
    }
    rows.forEach((row, index) => row.times.push(median(times[index])));
  }
  return rows.map(({ name, times, vectors }) => ({ name, times, cosine: cosine(vectors, rows[0].vectors) }));
}
