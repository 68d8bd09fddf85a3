// How plain data reaches wasm: as the bytes of its JSON, which the engine makes faster than wasm could read objects.

const encoder = new TextEncoder();

/** In JSON, NaN would pass for a missing value; and Rust has no lone surrogates. */
function strict(_key: string, value: unknown): unknown {
  if (typeof value === 'number' && !Number.isFinite(value)) return 'not a finite number';
  return typeof value === 'string' ? value.replace(/\p{Surrogate}/gu, '\uFFFD') : value;
}

/** Called by the Rust bindings. */
export function jsonBytes(value: unknown): Uint8Array {
  const json = (JSON.stringify(value) as string | undefined) ?? 'null';
  const isDoubtful = value !== undefined && (json.includes('null') || json.includes('\\ud'));
  return encoder.encode(isDoubtful ? JSON.stringify(value, strict) : json);
}
