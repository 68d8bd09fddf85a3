import assert from 'node:assert/strict';
import { test } from 'node:test';
import { agree, init, read } from '../../pkg/index.js';
import { plantAll } from '../support/edits.mjs';
import { filesUnder, random } from '../support/inputs.mjs';
import { shared, unpacked } from '../support/shared.mjs';

await init();

for (const [name, path] of Object.entries({
  microtexts: shared('corpora/microtexts/en'),
  'microtexts, part 2': shared('corpora/microtexts-part2/corpus'),
  CDCP: unpacked('corpora/cdcp/cdcp.tar.xz'),
})) {
  test(`an edit planted in the ${name} is one disagreement, with its cause`, (t) => {
    const documents = read(filesUnder(path)).documents.filter(({ annotations }) => annotations?.length);
    const results = Object.entries(plantAll(agree, documents, random(5)));
    t.diagnostic(results.map(([cause, { planted, right }]) => `${cause} ${right}/${planted}`).join(', '));
    for (const [cause, { planted, right }] of results)
      assert.ok(planted >= 40 && right >= 0.98 * planted, `${cause}: ${right} of ${planted}`);
  });
}
