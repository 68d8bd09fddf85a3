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

export async function timeValidator() {
  await init();
  const rows = {};
  for (const profile of ['essay', 'scientific']) {
    for (const [count, rounds] of [
      [100, 3000],
      [2000, 500],
    ]) {
      const { text, annotation } = work(count);
      const validator = new Validator(text, { profile });
      const times = Array.from({ length: rounds + 100 }, () => {
        const started = performance.now();
        validator.check(annotation);
        return performance.now() - started;
      });
      const sorted = times.slice(100).sort((a, b) => a - b);
      const at = (share) => Number(sorted[Math.floor(share * rounds)].toFixed(2));
      rows[`${profile}, ${count} units`] = {
        median: at(0.5),
        p99: at(0.99),
        findings: validator.check(annotation).diagnostics.length,
      };
    }
  }
  return rows;
}
