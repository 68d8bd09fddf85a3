// The viewer in Chromium: from choosing files to the overview, then each view, with the page's longest task.
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { init, write } from '../pkg/index.js';
import { drop } from '../tests/support/dropping.mjs';
import { folder, random } from '../tests/support/inputs.mjs';
import { ratedColumns, study } from '../tests/support/simulation.mjs';

function inputs() {
  const corpus = study(random(11), { documents: 1000, size: 20, annotators: [...'abcde'], noise: 0.15 });
  const long = study(random(12), { documents: 2, size: 2000, annotators: [...'abcde'], noise: 0.15 });
  const brat = Object.fromEntries(write(corpus, { format: 'brat' }).files.map(({ name, bytes }) => [name, bytes]));
  const table = (count) => {
    const { items, annotators, values } = ratedColumns(random(13), {
      items: count / 5,
      annotators: 500,
      each: 5,
      labels: 4,
    });
    return `item,annotator,label\n${Array.from(items, (item, row) => `i${item},w${annotators[row]},l${values[row]}`).join('\n')}`;
  };
  const file = (name, content) => join(folder({ [name]: content }), name);
  return {
    '2 documents × 5': file('few.json', { documents: corpus.documents.slice(0, 2) }),
    '100 documents × 5': file('usual.json', { documents: corpus.documents.slice(0, 100) }),
    '1,000 documents × 5, JSON': file('study.json', corpus),
    'the same, brat in a zip': file('study.zip', zipSync(brat)),
    'the same, a brat folder': folder(brat),
    '2 documents of 2,000 units × 5': file('long.json', long),
    '500,000 ratings, CSV': file('table.csv', table(500_000)),
    '10 million ratings': file('table.csv', table(10_000_000)),
  };
}

const VIEWS = {
  examples: ['view=examples', '.examples li'],
  document: ['view=document', '.lane'],
  graphs: ['view=document&display=beside', '.wire'],
  items: ['view=items', '.votes'],
  crowd: ['view=crowd', 'argree-crowd'],
  adjudicate: ['view=adjudicate', '.choice, td button'],
};

/** Resolves once something is drawn. Playwright's own waiting would itself be the page's longest task. */
function drawn(selector) {
  const has = (root) =>
    root.querySelector(selector) ||
    [...root.querySelectorAll('*')].some(({ shadowRoot }) => shadowRoot && has(shadowRoot));
  return new Promise((resolve) => {
    const look = () => (has(document) ? requestAnimationFrame(() => setTimeout(resolve)) : setTimeout(look, 15));
    look();
  });
}

export async function benchViewer(blank) {
  await init();
  const rows = {};
  for (const [name, path] of Object.entries(inputs())) {
    const page = await blank.context().browser().newPage();
    await page.goto(new URL('/pkg/site/index.html', blank.url()).href);
    const timed = async (act, selector) => {
      const started = performance.now();
      await act();
      await page.evaluate(drawn, selector);
      return Math.round(performance.now() - started);
    };
    await page.evaluate(() => {
      globalThis.longest = 0;
      const note = (tasks) =>
        tasks.getEntries().forEach(({ duration }) => (globalThis.longest = Math.max(globalThis.longest, duration)));
      new PerformanceObserver(note).observe({ type: 'longtask' });
    });
    const row = (rows[name] = { open: await timed(() => drop(page, path), '[data-measure]') });
    for (const [view, [hash, selector]] of Object.entries(VIEWS)) {
      const applies = ['crowd', 'adjudicate'].includes(view) || (view === 'items') === name.includes('ratings');
      if (applies) row[view] = await timed(() => page.evaluate((hash) => (location.hash = hash), hash), selector);
    }
    await page.waitForTimeout(300);
    row['longest task'] = (await page.evaluate(() => globalThis.longest)) || 'under 50';
    await page.close();
  }
  console.log('Milliseconds to the first drawing of each view, in a new page');
  console.table(rows);
}
