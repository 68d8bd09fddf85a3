// For each of the main limits, a call that is just past it, and the words by which it must be refused.
import { alpha, check, read } from '../../pkg/index.js';
import { loadParser } from '../../pkg/parser.js';
import { plan, rouge } from '../../pkg/review.js';
import { corpusOf, files } from './inputs.mjs';

const reading = (name, content) => {
  const given = files({ [name]: content });
  return () => read(given);
};

/** Each makes its input, and gives the call. */
export const PAST_LIMITS = {
  '256 MB of input': () => reading('a.csv', new Uint8Array(2 ** 28 + 1)),
  '64 MB in one XML file': () => reading('a.xml', `<arggraph>${' '.repeat(2 ** 26)}</arggraph>`),
  '128 levels': () =>
    reading('a.json', `{"documents": [{"id": "d", "meta": {"a": ${'['.repeat(1e6)}${']'.repeat(1e6)}}}]}`),
  '10 million UTF-16 code units': () => () => check(corpusOf('x'.repeat(1e7 + 1))),
  '100,000 units': () => {
    const units = Array.from({ length: 100_001 }, (_, at) => ({ id: `u${at}`, start: 0, end: 1 }));
    return () => check(corpusOf('x', { annotator: 'a', units }));
  },
  '10 million ratings': () =>
    reading(
      'a.csv',
      `item,a,b,c,d,e,f,g,h,i,j\n${Array.from({ length: 1_000_001 }, (_, at) => `i${at},1,2,1,2,1,2,1,2,1,2`).join('\n')}`,
    ),
  '200,000 tokens': async () => {
    const parser = await loadParser({ model: 'tests/stored/model' });
    return () => parser.parse('a '.repeat(200_001));
  },
  '20,000 resamples': () => () =>
    alpha(
      { items: Uint32Array.of(0), annotators: Uint32Array.of(0), values: Uint32Array.of(0) },
      { resamples: 20_001 },
    ),
  '2,000 papers': () => () => plan(Array.from({ length: 2001 }, (_, at) => ({ id: `p${at}` }))),
  '50,000 words': () => () => rouge('a '.repeat(50_001), 'a'),
};
