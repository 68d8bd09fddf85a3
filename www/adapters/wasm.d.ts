// webpack inlines an imported binary.
declare module '*.wasm' {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
declare module '*.wasm.gz' {
  const base64: string;
  export default base64;
}
