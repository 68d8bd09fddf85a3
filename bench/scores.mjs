// `node bench/scores.mjs ASPECT MODEL PATH...`: a model's scores on some annotations, under several conditions.
//   layout    as they are; without titles; as one paragraph; and without the words that introduce units
//   backends  each back end and build in Chromium, then Node and Firefox
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadParser } from '../pkg/parser.js';
import { launchChromium } from '../scripts/browser.mjs';
import { root } from '../scripts/run.mjs';
import { firefoxVersion, inFirefox } from '../tests/support/firefox.mjs';
import { serve } from '../tests/support/server.mjs';

const [aspect, model, ...paths] = process.argv.slice(2);
const command = [join(root, 'pkg/cli.js'), 'convert', ...paths, '--to', 'argree'];
const corpus = JSON.parse(execFileSync(process.execPath, command, { maxBuffer: 2 ** 28 }));
const parser = await loadParser({ model });

/** The document without some ranges of its text, which are in order and outside its units. */
function without(document, cuts) {
  const moved = (at) => at - cuts.reduce((sum, [start, end]) => sum + (end <= at ? end - start : 0), 0);
  const text = cuts.reduceRight((text, [start, end]) => text.slice(0, start) + text.slice(end), document.text);
  const move = (unit) => ({ ...unit, start: moved(unit.start), end: moved(unit.end) });
  return {
    ...document,
    text,
    annotations: document.annotations.map((own) => ({ ...own, units: own.units.map(move) })),
  };
}

const untitled = (document) => without(document, [[0, /^.*\n\n|^/.exec(document.text)[0].length]]);
const LAYOUTS = {
  'as they are': (document) => document,
  'without a title': untitled,
  'one paragraph, with a title': (own) => ({ ...own, text: own.text.replace(/(?<!\n)\n(?!\n)/g, ' ') }),
  'one paragraph, without': (own) => ({ ...untitled(own), text: untitled(own).text.replaceAll('\n', ' ') }),
  'without connectives': (document) => {
    const units = document.annotations[0].units.toSorted((a, b) => a.start - b.start);
    const marker = ({ start }, at) => {
      const before = document.text.slice(units[at - 1]?.end ?? 0, start);
      return [start - before.split(/[.!?]["”]?\s+|\n|^[,;:]?\s+/).at(-1).length, start];
    };
    const bare = without(document, units.map(marker));
    // The splitters need sentences to begin with capitals.
    return { ...bare, text: bare.text.replace(/(?<=[.!?]\s+|\n)[a-z]/g, (letter) => letter.toUpperCase()) };
  },
};

const rows = {};
if (aspect === 'layout') {
  for (const [name, change] of Object.entries(LAYOUTS))
    rows[name] = await parser.evaluate({ documents: corpus.documents.map(change) });
} else {
  mkdirSync(join(root, 'target/bench'), { recursive: true });
  cpSync(model, join(root, 'target/bench/model'), { recursive: true });
  writeFileSync(join(root, 'target/bench/corpus.json'), JSON.stringify(corpus));
  const [browser, origin] = await Promise.all([launchChromium(), serve(root)]);
  const page = await browser.newPage();
  await page.goto(origin);
  for (const options of [{ backend: 'cpu' }, { backend: 'cpu', relaxedSimd: false }, { backend: 'webgpu' }]) {
    const [device, scores] = await page.evaluate(
      async (options) => (await import('/bench/scores-page.mjs')).score(options),
      options,
    );
    rows[`Chromium, ${device}`] = scores;
  }
  await browser.close();
  rows[`Node, ${parser.device}`] = await parser.evaluate(corpus);
  if (firefoxVersion) {
    const [device, scores] = await inFirefox('/bench/scores-page.mjs', 'score', { backend: 'cpu' });
    rows[`Firefox, ${device}`] = scores;
  }
}
const percent = ([name, score]) =>
  name === 'documents' || score === null ? [] : [[name, Number((100 * score).toFixed(1))]];
console.table(
  Object.fromEntries(
    Object.entries(rows).map(([name, row]) => [name, Object.fromEntries(Object.entries(row).flatMap(percent))]),
  ),
);
