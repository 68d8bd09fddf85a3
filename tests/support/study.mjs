// A small crowd study, from the task file to the consensus.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { annotation, argree, folder } from './inputs.mjs';

const TEST = 'Hello. Parks should stay open at night. People work late.';
const labelled = (quote, label) => ({ start: TEST.indexOf(quote), end: TEST.indexOf(quote) + quote.length, label });
const ANSWER = annotation(TEST, {
  c: labelled('Parks should stay open at night.', 'claim'),
  p: labelled('People work late.', 'premise'),
});

/** What each worker marks. The third gets the test question wrong. */
export const MARKS = {
  w1: { 'Buses should': 'claim', 'They cost': 'premise', 'Parks should': 'claim', 'People work': 'premise' },
  w2: {
    'Buses should': 'claim',
    'They cost': 'premise',
    'Thank you': 'premise',
    'Parks should': 'claim',
    'People work': 'premise',
  },
  w3: { 'Buses should': 'claim', 'They cost': 'claim', Hello: 'claim' },
};

/** A folder with a text, a test question and the task file that `argree tasks` makes of them. */
export function prepare(...options) {
  const path = folder({
    'buses.txt': '🚌 Buses should be "free" </script>. They cost ${little}, & help.\nThank you.',
    'gold.json': { documents: [{ id: 'parks', text: TEST, annotations: [ANSWER] }] },
  });
  const made = argree(
    'tasks',
    join(path, 'buses.txt'),
    '--gold',
    join(path, 'gold.json'),
    '--profile',
    'debate',
    '--out',
    path,
    ...options,
  );
  assert.equal(made.status, 0, made.stderr);
  return path;
}

/** Does both texts of the task in a page or a frame. */
export async function work(scope, marks) {
  for (const isLast of [false, true]) {
    await scope.getByText(`Text ${isLast ? 2 : 1} of 2`, { exact: true }).waitFor();
    for (const [start, label] of Object.entries(marks)) {
      const sentence = scope.getByRole('option').filter({ hasText: start });
      if ((await sentence.count()) === 0) continue;
      await scope.getByRole('radio', { name: label }).check();
      await sentence.locator('.piece').click();
    }
    if (!isLast) await scope.getByRole('button', { name: 'Next text' }).click();
  }
}

/** `results` is the path of the three workers' answers. */
export function assertMerged(results, path) {
  const merged = argree('crowd', results, '--gold', join(path, 'gold.json'), '--profile', 'debate', '--json');
  const { consensus, workers } = JSON.parse(merged.stdout || assert.fail(merged.stderr));
  const { text, annotations } = consensus.documents.find(({ id }) => id === 'buses');
  assert.deepEqual(
    annotations[0].units.map(({ start, end, label }) => [text.slice(start, end), label]),
    [
      ['🚌 Buses should be "free" </script>.', 'claim'],
      ['They cost ${little}, & help.', 'premise'],
    ],
  );
  assert.deepEqual(
    workers.map(({ gold, proposal }) => [gold.value, proposal]),
    [
      [1, 'accept'],
      [1, 'accept'],
      [0, 'review'],
    ],
  );
  assert.ok(workers.every(({ seconds }) => seconds >= 0));
}
