// Runs in Node and in the page: times `Validator.check` on plain objects.
import { Validator, init } from '../pkg/check.js';

/** A tree over sentences, five to a paragraph, with most schemes chosen; so there are hints and warnings to word. */
function work(count) {
  const sentences = Array.from(
    { length: count },
    (_, index) => `Statement ${index} bears on the matter in its own way.`,
  );
  const text = sentences.map((sentence, index) => sentence + (index % 5 === 4 ? '\n' : ' ')).join('');
  let end = -1;
  const units = sentences.map(({ length }, index) => ({
    id: `u${index}`,
    start: end + 1,
    end: (end += length + 1),
    label: index === 0 ? 'MajorClaim' : index % 5 ? 'Premise' : 'Claim',
  }));
  const link = ({ id }, index) => ({
    id: `r${index}`,
    premises: [id],
    conclusion: `u${(index + 1) % 5 ? index - (index % 2 && index % 5 ? 1 : 0) : 0}`,
    kind: index % 11 ? 'support' : 'attack',
    scheme: ['Sign', 'Expert Opinion', 'Example', undefined][index % 4],
  });
  return { text, annotation: { annotator: 'a', units, arguments: units.slice(1).map(link) } };
}

function time(rounds, validator, next) {
  const times = Array.from({ length: rounds + 100 }, (_, round) => {
    const annotation = next(round);
    const started = performance.now();
    validator.check(annotation);
    return performance.now() - started;
  });
  const sorted = times.slice(100).sort((a, b) => a - b);
  return [0.5, 0.99].map((share) => sorted[Math.floor(share * rounds)].toFixed(2)).join(' / ');
}

/** The median and the 99th percentile: after one unit's end has moved, and when both lists are new from end to end. */
export async function timeValidator() {
  await init();
  const rows = {};
  for (const profile of ['basic', 'essay', 'scientific']) {
    for (const count of [100, 2000]) {
      const [{ text, annotation }, rounds] = [work(count), count > 100 ? 500 : 3000];
      const validator = new Validator(text, { profile });
      const renamed = JSON.parse(JSON.stringify(annotation).replace(/"u(?=\d)/g, '"v'));
      const edit = (round) => {
        annotation.units[((round >> 1) * 37) % count].end += round % 2 ? 1 : -1;
        return annotation;
      };
      rows[`${profile}, ${count} units`] = {
        'one edit': time(rounds, validator, edit),
        'all new': time(rounds, validator, (round) => (round % 2 ? annotation : renamed)),
        findings: validator.check(annotation).diagnostics.length,
      };
    }
  }
  return rows;
}
