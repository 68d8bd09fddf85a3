// A model's encoder as an ONNX graph with the very same int8 weights, for onnxruntime to run.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import proto from 'onnx-proto';

const { ModelProto, TensorProto, AttributeProto } = proto.onnx;
const { FLOAT, INT8, INT64 } = TensorProto.DataType;
const MICROSOFT = 'com.microsoft';

export function readTensors(file) {
  const bytes = readFileSync(file);
  const start = 8 + Number(bytes.readBigUInt64LE(0));
  const header = JSON.parse(bytes.subarray(8, start));
  return (name) => ({
    dims: header[name].shape,
    rawData: bytes.subarray(...header[name].data_offsets.map((at) => start + at)),
  });
}

class Graph {
  node = [];
  initializer = [];

  constant(dataType, { dims, rawData }) {
    const name = `constant${this.initializer.length}`;
    this.initializer.push({ name, dataType, dims, rawData });
    return name;
  }

  scalar(value) {
    return this.constant(FLOAT, { dims: [], rawData: new Uint8Array(Float32Array.of(value).buffer) });
  }

  integers(...values) {
    return this.constant(INT64, {
      dims: [values.length],
      rawData: new Uint8Array(BigInt64Array.from(values, BigInt).buffer),
    });
  }

  /** Adds an operator, and gives its output's name; or their names, if `outputs` asks for several. */
  op(opType, input, { domain, outputs, ...attributes } = {}) {
    const output = Array.from({ length: outputs ?? 1 }, (_, index) => `value${this.node.length}.${index}`);
    const attribute = Object.entries(attributes).map(([name, value]) => {
      const [type, field] = Array.isArray(value)
        ? ['INTS', 'ints']
        : Number.isInteger(value)
          ? ['INT', 'i']
          : ['FLOAT', 'f'];
      return { name, type: AttributeProto.AttributeType[type], [field]: value };
    });
    this.node.push({ name: output[0], opType, domain, input, output, attribute });
    return outputs ? output : output[0];
  }
}

function transposed({ dims: [rows, columns], rawData }) {
  const values = new Uint8Array(rawData.length);
  for (let index = 0; index < values.length; index++)
    values[(index % columns) * rows + Math.floor(index / columns)] = rawData[index];
  return { dims: [columns, rows], rawData: values };
}

/** A table of 4-bit entries as one of bytes. */
function widened({ dims: [rows, bytes], rawData }, width) {
  const entry = (_, index) => {
    const [row, column] = [Math.floor(index / width), index % width];
    return ((rawData[row * bytes + (column % bytes)] >> (column < bytes ? 0 : 4)) & 15) - 8;
  };
  return { dims: [rows, width], rawData: bytes === width ? rawData : Uint8Array.from({ length: rows * width }, entry) };
}

/**
 * With `fused`, the graph uses onnxruntime's own transformer operators, as its optimiser script would leave it.
 * Without, it uses standard operators, as `quantize_dynamic` leaves an export, and is optimised when it loads.
 */
export function encoderGraph(folder, fused) {
  const { encoder, weights } = JSON.parse(readFileSync(join(folder, 'manifest.json')));
  const tensor = readTensors(join(folder, weights.file));
  const g = new Graph();
  const floats = (name) => g.constant(FLOAT, tensor(name));
  const size = encoder.hidden / encoder.heads;

  function lookUp(name, ids) {
    const rows = g.op(
      'Cast',
      [g.op('Gather', [g.constant(INT8, widened(tensor(`${name}.weight`), encoder.hidden)), ids])],
      { to: FLOAT },
    );
    return g.op('Mul', [rows, g.op('Unsqueeze', [g.op('Gather', [floats(`${name}.scale`), ids]), g.integers(2)])]);
  }

  function linear(name, x) {
    const matrix = g.constant(INT8, transposed(tensor(`${name}.weight`)));
    const [scales, bias] = [floats(`${name}.scale`), floats(`${name}.bias`)];
    if (fused) return g.op('DynamicQuantizeMatMul', [x, matrix, scales, '', bias], { domain: MICROSOFT });
    const [rounded, scale, zero] = g.op('DynamicQuantizeLinear', [x], { outputs: 3 });
    const sums = g.op('Cast', [g.op('MatMulInteger', [rounded, matrix, zero])], { to: FLOAT });
    return g.op('Add', [g.op('Mul', [sums, g.op('Mul', [scale, scales])]), bias]);
  }

  function addNorm(name, x, addend) {
    const [parameters, epsilon] = [[floats(`${name}.weight`), floats(`${name}.bias`)], 1e-12];
    if (fused) return g.op('SkipLayerNormalization', [x, addend, ...parameters], { domain: MICROSOFT, epsilon });
    return g.op('LayerNormalization', [g.op('Add', [x, addend]), ...parameters], { epsilon });
  }

  function attention(qkv) {
    const parts = g.op('Split', [qkv], { axis: 2, outputs: 3 });
    if (fused) return g.op('MultiHeadAttention', parts, { domain: MICROSOFT, num_heads: encoder.heads });
    const byHead = (part, perm) =>
      g.op('Transpose', [g.op('Reshape', [part, g.integers(0, 0, encoder.heads, size)])], { perm });
    const scores = g.op('Div', [
      g.op('MatMul', [byHead(parts[0], [0, 2, 1, 3]), byHead(parts[1], [0, 2, 3, 1])]),
      g.scalar(Math.sqrt(size)),
    ]);
    const mixed = g.op('MatMul', [g.op('Softmax', [scores]), byHead(parts[2], [0, 2, 1, 3])]);
    return g.op('Reshape', [g.op('Transpose', [mixed], { perm: [0, 2, 1, 3] }), g.integers(0, 0, encoder.hidden)]);
  }

  function gelu(x) {
    if (fused) return g.op('Gelu', [x], { domain: MICROSOFT });
    const share = g.op('Add', [g.op('Erf', [g.op('Div', [x, g.scalar(Math.SQRT2)])]), g.scalar(1)]);
    return g.op('Mul', [g.op('Mul', [x, share]), g.scalar(0.5)]);
  }

  let x = addNorm('encoder.norm', lookUp('encoder.tokens', 'tokens'), lookUp('encoder.positions', 'positions'));
  for (let layer = 0; layer < encoder.layers; layer++) {
    const name = (part) => `encoder.layers.${layer}.${part}`;
    x = addNorm(name('mix_norm'), x, linear(name('mix'), attention(linear(name('qkv'), x))));
    x = addNorm(name('down_norm'), x, linear(name('down'), gelu(linear(name('up'), x))));
  }
  const value = (name, elemType, ...more) => {
    return {
      name,
      type: { tensorType: { elemType, shape: { dim: [{ dimValue: 1 }, { dimParam: 'length' }, ...more] } } },
    };
  };
  const ends = {
    input: [value('tokens', INT64), value('positions', INT64)],
    output: [value(x, FLOAT, { dimValue: encoder.hidden })],
  };
  const opsetImport = [{ version: 17 }, { domain: MICROSOFT, version: 1 }];
  return ModelProto.encode({ irVersion: 8, opsetImport, graph: { name: 'encoder', ...g, ...ends } }).finish();
}
