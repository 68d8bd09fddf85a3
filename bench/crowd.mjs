// Merging ratings beside crowd-kit, through the JavaScript API in Node; and how soon a task can be used.
import { crowd, init, read } from '../pkg/index.js';
import { random } from '../tests/support/inputs.mjs';
import { ratedColumns, ratingsOf, treeDocument } from '../tests/support/simulation.mjs';
import { median, race, withPeers } from './peers.mjs';

async function merging(ask) {
  const columns = ratedColumns(random(21), { items: 100_000, annotators: 2000, each: 5, labels: 5 });
  const rows = ratingsOf(columns);
  const table = ['item,annotator,label', ...rows.ratings.map(Object.values)].join('\n');
  const [corpus, results] = [read([{ name: 't.csv', bytes: Buffer.from(table) }]), {}];
  for (const method of ['dawid-skene', 'mace']) {
    const run = (input) => () => crowd(input, { method, iterations: 20 });
    const { value, ms } = await ask('crowdkit', { ...columns, method, iterations: 20, rounds: 3 });
    const same = run(corpus)().labels.filter(({ label }, item) => label === value[item]).length / value.length;
    results[`${method}, from read`] = { ...race(median(run(corpus), 7), ms), 'same labels': same };
    results[`${method}, from rows`] = race(median(run(rows), 7), ms);
  }
  results['pooled, until it settles'] = { 'argree, ms': Math.round(median(() => crowd(corpus), 3)) };
  console.log('500,000 labels, 20 iterations, with the workers assessed');
  console.table(results);
}

/** From adding the script to a fresh page until the frame after its text is drawn. */
async function starting(page) {
  const [{ text }, results] = [treeDocument(random(22), 'd', 40), {}];
  for (const mode of ['sentences', 'spans']) {
    const times = [];
    for (let round = 0; round < 9; round++) {
      const fresh = await page.context().browser().newPage();
      await fresh.goto(page.url());
      const time = async ([text, mode]) => {
        document.body.append('The page has text of its own, so its font is loaded.');
        const element = document.body.appendChild(document.createElement('argree-task'));
        for (const [name, value] of Object.entries({ text, mode, profile: 'debate' }))
          element.setAttribute(name, value);
        const source = await (await fetch('/pkg/argree-task.js')).text();
        await new Promise((resolve) => setTimeout(resolve, 300));
        const started = performance.now();
        document.head.append(Object.assign(document.createElement('script'), { text: source }));
        await element.ready;
        await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
        return performance.now() - started;
      };
      times.push(await fresh.evaluate(time, [text, mode]));
      await fresh.close();
    }
    times.sort((a, b) => a - b);
    results[mode] = { 'median, ms': Math.round(times[4]), 'slowest, ms': Math.round(times[8]) };
  }
  console.log('<argree-task> with 40 sentences, from its script having loaded until it is drawn');
  console.table(results);
}

export async function benchCrowd(page) {
  await init();
  await starting(page);
  await withPeers(merging);
}
