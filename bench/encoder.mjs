// The CPU encoder beside onnxruntime-web: the same int8 weights, one thread, one Chromium page.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../scripts/run.mjs';
import { encoderGraph } from './onnx.mjs';

const LENGTHS = [32, 128, 512];

export async function benchEncoder(page) {
  const model = join(root, 'models/essay');
  const graphs = { 'standard operators': '/target/bench/standard.onnx', 'fused operators': '/target/bench/fused.onnx' };
  mkdirSync(join(root, 'target/bench'), { recursive: true });
  for (const path of Object.values(graphs))
    writeFileSync(join(root, path), encoderGraph(model, path.includes('fused')));
  const { tokens } = JSON.parse(readFileSync(join(model, 'pytorch-outputs.json')));
  const rows = await page.evaluate(
    async (args) => (await import('/bench/encoder-page.mjs')).timeEncoders(...args),
    [graphs, tokens, LENGTHS],
  );

  const cells = (values, digits) =>
    Object.fromEntries(LENGTHS.map((length, index) => [`${length} tokens`, Number(values[index].toFixed(digits))]));
  const [ours, peers] = [true, false].map((own) => rows.filter(({ name }) => name.startsWith('argree') === own));
  const speedUp = ({ times }) => times.map((time, index) => Math.min(...peers.map((peer) => peer.times[index])) / time);
  console.log('The encoder, median ms');
  console.table(
    Object.fromEntries(
      rows.map(({ name, times, cosine }) => [
        name,
        { ...cells(times, 1), 'cosine to the first': Number(cosine.toFixed(4)) },
      ]),
    ),
  );
  console.log("Times as fast as onnxruntime-web's faster graph");
  console.table(Object.fromEntries(ours.map((row) => [row.name, cells(speedUp(row), 2)])));
}
