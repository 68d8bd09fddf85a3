// `npm run bench [-- NAME...]`: every benchmark, or the named ones.
import { existsSync, readFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { ensureBrowser, launchChromium } from '../scripts/browser.mjs';
import { root } from '../scripts/run.mjs';
import { serve } from '../tests/support/server.mjs';
import { benchAgreement } from './agreement.mjs';
import { benchCrowd } from './crowd.mjs';
import { benchEncoder, benchGpu, benchParser } from './encoder.mjs';
import { benchEdges, benchEverything } from './everything.mjs';
import { benchReview } from './review.mjs';
import { benchValidator } from './validator.mjs';
import { benchViewer } from './viewer.mjs';

const BENCHMARKS = {
  agreement: benchAgreement,
  crowd: benchCrowd,
  edges: benchEdges,
  encoder: benchEncoder,
  everything: benchEverything,
  gpu: benchGpu,
  parser: benchParser,
  review: benchReview,
  validator: benchValidator,
  viewer: benchViewer,
};

ensureBrowser();
const browser = await launchChromium();
const flags = existsSync('/proc/cpuinfo') ? readFileSync('/proc/cpuinfo', 'utf8') : undefined;
const vnni = flags === undefined ? 'VNNI unknown' : /avx(512)?_vnni/.test(flags) ? 'with VNNI' : 'without VNNI';
console.log(`${cpus()[0].model}, ${vnni}; Chromium ${browser.version()}; Node ${process.version}`);
const page = await browser.newPage();
await page.goto(await serve(root));
const names = process.argv.slice(2);
for (const [name, bench] of Object.entries(BENCHMARKS))
  if (names.length === 0 || names.includes(name)) await bench(page);
await browser.close();
