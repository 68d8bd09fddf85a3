import type { ErrorCode } from '../generated/argree.js';

/** What every call throws. The message begins with the file and line, where there are any. */
export interface ArgreeError extends Error {
  code: ErrorCode;
  file?: string;
  line?: number;
}

export function argreeError(code: ErrorCode, cause: string, file?: string): ArgreeError {
  const error = new Error(file === undefined ? cause : `${file}: ${cause}`);
  return Object.assign(error, { name: 'ArgreeError', code }, file === undefined ? {} : { file });
}

export function isArgreeError(error: unknown): error is ArgreeError {
  return error instanceof Error && error.name === 'ArgreeError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
