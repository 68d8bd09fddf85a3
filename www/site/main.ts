// The viewer's page: the first screen, the progress of opening, and the opened study.
import { type TemplateResult, html, nothing, render } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { messageOf } from '../api/errors.js';
import { language } from '../viewer/language.js';
import type { Tab } from '../viewer/viewer.js';
import { say } from '../viewer/words.js';
import { mountChrome } from './chrome.js';
import { settingsForm } from './data.js';
import { type Named, onDrop } from './dropped.js';
import { type Kept, startView, studyQuery } from './start.js';
import { inputAt } from './study/inputs.js';
import { type Input, type Opened, Unread, openStudy, titleOf } from './study/opening.js';
import { keptStudies } from './storage/store.js';
import { Work } from './storage/work.js';
import { guard } from './storage/warnings.js';
import type { Decision } from './study/saved.js';
import { tabsOf } from './tabs.js';
import { tell } from './words.js';

const BROKEN = 'Skipped as broken: ';

let current: { opened: Opened; work: Work<Decision>; tabs: Record<string, Tab> } | undefined;
let running: { controller: AbortController; words: string; share?: number | undefined } | undefined;
let problem: unknown;
let kept: Kept = [];

/** `address` is the page's query once the study is open, without the part that names the kept copy. */
async function open(input: Promise<Input | undefined>, address: string, hash = location.hash): Promise<void> {
  running?.controller.abort();
  const own = (running = { controller: new AbortController(), words: tell('understanding') });
  problem = undefined;
  draw();
  try {
    const given = await input;
    const report = (words: string, share?: number) => void (Object.assign(own, { words, share }), draw());
    if (given) adopt(await openStudy(given, own.controller.signal, report), address, hash);
  } catch (error) {
    if (!own.controller.signal.aborted) problem = error;
  }
  if (running === own) running = undefined;
  draw();
}

function adopt(opened: Opened, address: string, hash: string): void {
  const { checksum, decisions } = opened.facts;
  const same = current?.work.scope === checksum ? current.work : undefined;
  if (!same && current?.work.unsaved.size && !confirm(tell('leave'))) return opened.stop();
  const work = Object.assign(same ?? new Work(checksum, decisions), { study: opened.saved });
  void work.refresh();
  current?.opened.stop();
  current = {
    opened,
    work,
    tabs: tabsOf(opened, work, (changes) => reopen(opened.saved, changes, location.search, '')),
  };
  const query = new URLSearchParams(address);
  // What a site publishes may change, and is fetched anew.
  if (!query.has('data')) query.set('study', studyQuery(checksum));
  history.replaceState(null, '', `?${query}${hash}`);
  document.title = `${opened.saved.title} · argree`;
}

function reopen(
  before: Input,
  changes: Partial<Input> | Promise<Partial<Input>>,
  address: string,
  hash?: string,
): void {
  void open(
    Promise.resolve(changes).then((own) => ({ ...before, ...own })),
    address,
    hash,
  );
}

function openFiles(files: Named[] | Promise<Named[]>): void {
  void open(
    Promise.resolve(files).then((own) => ({ title: titleOf(own), files: own })),
    '',
    current ? '' : location.hash,
  );
}

async function listKept(): Promise<void> {
  kept = await keptStudies().catch(() => []);
  draw();
}

function studyView({ opened, tabs }: NonNullable<typeof current>): TemplateResult {
  const { documents, items, annotators, notes } = opened.facts.inspection;
  const counts = { documents, items, annotators: annotators.filter(({ role }) => role === 'human').length };
  const facts = Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(([name, count]) => tell('facts', say(name as keyof typeof counts), count));
  const broken = notes
    .filter((note) => note.startsWith(BROKEN))
    .map((note) => html`<li>${note.slice(BROKEN.length)}</li>`);
  return html`<div class="heading study">
      <span class="row"
        ><h1>${opened.saved.title}</h1>
        <span class="quiet">${facts.join(' · ')}</span></span
      >
      <a href="index.html">${tell('close')}</a>
    </div>
    ${
      broken.length > 0
        ? html`<div class="card problem broken" role="alert" tabindex="0">
            ${tell('broken')}
            <ul lang="en">
              ${broken}
            </ul>
          </div>`
        : nothing
    }
    ${keyed(`${language()} ${opened.saved.opened}`, html`<argree-viewer .source=${opened.remote} .tabs=${tabs}></argree-viewer>`)}`;
}

function problemView(): TemplateResult | typeof nothing {
  if (problem === undefined) return nothing;
  const unread =
    problem instanceof Unread && (problem.columns.length > 0 || /encoding/.test(problem.message)) ? problem : undefined;
  const isShown = unread && unread.input.files !== current?.opened.saved.files;
  return html`<p class="card problem" role="alert">${messageOf(problem).replace(/ Name them with --columns.*/, '')}</p>
    ${isShown ? settingsForm(unread.input.settings ?? {}, unread.columns, (changes) => reopen(unread.input, changes, '')) : nothing}`;
}

function draw(): void {
  const progress =
    running &&
    html`<div class="card row progress">
      <progress aria-label=${running.words} value=${running.share ?? nothing}></progress>
      <span role="status">${running.words}</span>
      <button @click=${cancel}>${tell('cancel')}</button>
    </div>`;
  const page = current ? studyView(current) : startView(kept, openFiles, () => void listKept());
  render([progress ?? nothing, problemView(), page], document.querySelector('main')!);
}

function cancel(): void {
  running?.controller.abort();
  running = undefined;
  draw();
}

mountChrome('index.html', () => {
  void current?.opened.remote.setLocale(language());
  draw();
});
onDrop(openFiles);
guard(() => current?.work);
if (location.search) void open(inputAt(new URLSearchParams(location.search)), location.search);
void listKept();
