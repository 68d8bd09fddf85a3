// Watches the memory of every wasm module that is instantiated after this one is imported.
const memories = [];
const { instantiate } = WebAssembly;
WebAssembly.instantiate = async (...args) => {
  const made = await instantiate(...args);
  memories.push((made.instance ?? made).exports.memory);
  return made;
};

/** A module's memory never shrinks, so this is also the peak. */
export const wasmBytes = () => memories.reduce((total, { buffer }) => total + buffer.byteLength, 0);
