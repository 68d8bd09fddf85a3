// `argree`: reading, checking and comparing annotations.
export * from './calls.js';
export { isArgreeError } from './errors.js';
export { type Snapshot, type SnapshotOptions, snapshot } from './snapshot.js';
export type * from './types.js';
