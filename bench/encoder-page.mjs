// Runs in the page: our parser and onnxruntime-web take turns on the same tokens.

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function ours(options, entry = 'parser') {
  return (await import(`../pkg/${entry}.js`)).loadParser({ backend: 'cpu', ...options });
}

/** A function from sequences to the last one's vectors. */
async function theirs(graph, { threads = 1, provider = 'wasm' } = {}) {
  const ort = await import(`../node_modules/onnxruntime-web/dist/ort.${provider}.min.mjs`);
  ort.env.wasm.numThreads = threads;
  const settings = { executionProviders: [provider], graphOptimizationLevel: 'all', logSeverityLevel: 3 };
  const session = await ort.InferenceSession.create(graph, settings);
  const tensor = (values) => new ort.Tensor('int64', BigInt64Array.from(values, BigInt), [1, values.length]);
  return async (sequences) => {
    let outputs;
    for (const ids of sequences)
      outputs = await session.run({ tokens: tensor(ids), positions: tensor([...ids.keys()]) });
    return Object.values(outputs)[0].data;
  };
}

/** Each runner's median ms. The first rounds warm the engines up. */
async function inTurns(runners, rounds, warming = 4) {
  const times = Object.values(runners).map(() => []);
  for (let round = -warming; round < rounds; round++) {
    for (const [index, run] of Object.values(runners).entries()) {
      const started = performance.now();
      await run(round);
      if (round >= 0) times[index].push(performance.now() - started);
    }
  }
  return Object.fromEntries(Object.keys(runners).map((name, index) => [name, median(times[index])]));
}

/** For each job, each encoder's time. `text` is the job named essay, which is also parsed whole. */
export async function timeEncoders({ graphs, jobs, text }, settings = {}) {
  const isGpu = settings.provider === 'webgpu';
  const [encoders, parsers, rows] = [{}, {}, {}];
  for (const options of isGpu ? [{ backend: 'webgpu' }] : [{}, { relaxedSimd: false }]) {
    const parser = await ours(options);
    encoders[`argree, ${parser.device}`] = parser.encode;
    parsers[`argree, ${parser.device}`] = () => parser.parse(text, { cache: false });
  }
  for (const [name, graph] of Object.entries(graphs))
    encoders[`onnxruntime-web, ${name}`] = await theirs(graph, settings);
  for (const [job, sequences] of Object.entries(jobs)) {
    const runners = Object.fromEntries(Object.entries(encoders).map(([name, run]) => [name, () => run(sequences)]));
    const rounds = Math.ceil(Math.max(9, 3200 / sequences.flat().length));
    rows[job] = await (isGpu ? inTurns(runners, 1, 1) : inTurns(runners, rounds));
    if (job === 'essay' && !isGpu)
      rows['essay, from text to graph'] = await inTurns({ ...runners, ...parsers }, rounds);
  }
  return rows;
}

export async function timeEdits({ text }) {
  const [whole, alone] = [await ours(), await ours()];
  const lines = text.split('\n');
  const edited = (round) => lines[3].replace(/\.$/, ` in ${round + 100} schools.`);
  const linked = { id: 'essay', text, annotations: [await whole.parse(text)] };
  return inTurns(
    {
      'after an edit': (round) => whole.parse(lines.with(3, edited(round)).join('\n')),
      'that paragraph alone': (round) => alone.parse([lines[0], edited(round)].join('\n'), { cache: false }),
      'suggestions after a change of links': () => whole.suggest(linked),
    },
    60,
  );
}

/** The longest that the page's event loop waits: while the model loads, in the first parse, and in later, long ones. */
export async function longestStalls({ text }, entry) {
  await import(`../pkg/${entry}.js`);
  const stall = async (work) => {
    let [last, longest] = [performance.now(), 0];
    const tick = () => ([longest, last] = [Math.max(longest, performance.now() - last), performance.now()]);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => port2.postMessage(tick());
    port2.postMessage(0);
    await work();
    port1.close();
    return tick()[0];
  };
  let parser;
  return {
    loading: await stall(async () => (parser = await ours({}, entry))),
    'first parse': await stall(() => parser.parse(text)),
    'ten essays': await stall(() => parser.parse(`${text}\n`.repeat(10), { cache: false })),
    'one long paragraph': await stall(() => parser.parse(text.replaceAll('\n', ' ').repeat(4), { cache: false })),
  };
}

/** From a page with no script to the first result. */
export async function coldStart({ graphs, jobs, text }, graph) {
  const started = performance.now();
  await (graph ? (await theirs(graphs[graph]))(jobs.essay) : (await ours()).parse(text));
  return performance.now() - started;
}

/** The size of the wasm memory, in MB, after some of a thousand parses of different texts. */
export async function memoryOverParses({ text }) {
  const { instantiate } = WebAssembly;
  let memory;
  WebAssembly.instantiate = async (...args) => {
    const made = await instantiate(...args);
    memory = made.instance.exports.memory;
    return made;
  };
  const [parser, sizes] = [await ours(), {}];
  for (let parse = 1; parse <= 1000; parse++) {
    await parser.parse(text.replace(/\s/, ` ${parse} `));
    if ([1, 10, 100, 1000].includes(parse)) sizes[parse] = memory.buffer.byteLength / 1e6;
  }
  return sizes;
}
