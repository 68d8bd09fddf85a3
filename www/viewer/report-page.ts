// A snapshot as one HTML file, which holds its own script and makes no request.
import type { Snapshot } from '../api/snapshot.js';

/** `template` is the package's `site/report.html`. */
export function reportPage(template: string, snapshot: Snapshot): Uint8Array<ArrayBuffer> {
  // Without a "<", nothing in the data can end its element.
  const data = JSON.stringify(snapshot).replaceAll('<', '\\u003c');
  return new TextEncoder().encode(template.replace('"SNAPSHOT"', () => data));
}
