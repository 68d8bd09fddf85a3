// The review page in Chromium, with 50 papers; and ROUGE beside rouge-score.
import { init, rouge } from '../pkg/review.js';
import { folder } from '../tests/support/inputs.mjs';
import { generatedPapers } from '../tests/support/papers.mjs';
import { drop } from '../tests/support/dropping.mjs';
import { median, race, withPeers } from './peers.mjs';

/** In the page: from choosing each paper to the frame after its suggestions are there. */
async function choices() {
  const [times, main] = [[], document.querySelector('main')];
  for (const paper of [...main.querySelectorAll('.paper')].reverse()) {
    const started = performance.now();
    paper.click();
    while (!main.querySelector('.suggestions'))
      await new Promise((resolve) => new MutationObserver(resolve).observe(main, { childList: true, subtree: true }));
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    times.push(performance.now() - started);
  }
  return times.sort((a, b) => a - b);
}

export async function benchReview(blank) {
  const rows = {};
  for (const count of [5, 50, 500]) {
    const [page, papers] = [await blank.context().browser().newPage(), generatedPapers(count, 74)];
    await page.goto(new URL('/pkg/site/review.html', blank.url()).href);
    const [path, started] = [folder(papers), performance.now()];
    await drop(page, path);
    await page.locator('.suggestions').waitFor({ timeout: 120_000 });
    const opening = Math.round(performance.now() - started);
    await page.getByRole('textbox').fill(papers['paper-0.md'].slice(0, 20_000));
    await page.waitForTimeout(500);
    const times = await page.evaluate(choices);
    rows[`${count} papers`] = {
      opening,
      'suggestions, median': Math.round(times[count >> 1]),
      longest: Math.round(times.at(-1)),
    };
    await page.close();
  }
  console.log('The review page, ms, with a draft of 3,000 words');
  console.table(rows);

  await init();
  const [a, b] = Object.values(generatedPapers(2, 75)).map((text) => text.slice(0, 1600));
  await withPeers(async (ask) => {
    const { value, ms } = await ask('rouge', { candidate: a, reference: b, rounds: 21 });
    const ours = Object.values(rouge(a, b)).flatMap(Object.values);
    const difference = Math.max(...ours.map((own, at) => Math.abs(own - value[at])));
    console.table({
      'ROUGE, 250 words': {
        ...race(
          median(() => rouge(a, b), 201),
          ms,
        ),
        difference,
      },
    });
  });
}
