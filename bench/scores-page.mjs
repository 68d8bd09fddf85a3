// Runs in the page: scores the model on the corpus that scores.mjs has put in place.
import { loadParser } from '../pkg/parser.js';

export async function score(options) {
  const parser = await loadParser({ model: '/target/bench/model', ...options });
  const scores = await parser.evaluate(await (await fetch('/target/bench/corpus.json')).json());
  return [parser.device, scores];
}
