// A review as the page has it: the saved work, and what the worker says of it.
import { messageOf } from '../../api/errors.js';
import type { Problem } from '../../api/review.js';
import type { Named } from '../dropped.js';
import { startWorker } from '../remote.js';
import { Work } from '../storage/work.js';
import type { Entry, Library, Writing } from './library.js';
import { completed } from './plan.js';
import { word } from './words.js';

const BLANK: Writing = { text: '', quotations: [], groups: [] };
/** The library's limit, applied before anything is read into memory. */
const MOST_BYTES = 256 * 2 ** 20;

/** A PDF becomes the text on its pages. */
async function readable([name, file]: Named, problems: Problem[]): Promise<Named[]> {
  if (!(await file.slice(0, 1024).text()).includes('%PDF-') || /\.zip$/i.test(name)) return [[name, file]];
  try {
    return [[name, await (await import(/* webpackChunkName: "pdf" */ './pdf.js')).pdfPages(file)]];
  } catch (error) {
    problems.push({
      file: name,
      cause: (error as Error).name === 'PasswordException' ? word('locked') : messageOf(error),
      skipped: true,
    });
    return [];
  }
}

export class Session {
  readonly work = new Work<Writing | Blob>('review');
  readonly library = startWorker<Library>('library.js').remote;
  entries: Entry[] = [];
  problems: Problem[] = [];
  failure: string | undefined;
  advice: ReturnType<Library['advise']> | undefined;
  chosen = '';
  isBusy = false;

  /** The papers that the worker has. */
  #loaded: Blob | undefined;
  #last: Promise<unknown>;
  #isAdviceDue = false;
  readonly #draw: () => void;
  readonly #context: () => string;

  constructor(draw: () => void, context: () => string) {
    this.#draw = draw;
    this.#context = context;
    this.work.addEventListener('change', () => this.update());
    this.#last = this.work.refresh();
  }

  get writing(): Writing {
    return (this.work.entries.get('draft') as Writing | undefined) ?? BLANK;
  }

  write(changes: Partial<Writing>): void {
    this.work.set('draft', { ...this.writing, ...changes });
  }

  #inTurn(step: () => Promise<void>): void {
    this.#last = this.#last
      .then(step)
      .catch((error: unknown) => (this.failure = messageOf(error)))
      .then(this.#draw);
  }

  /** Typing asks for advice only as fast as the worker gives it. */
  update(): void {
    this.#draw();
    if (this.#isAdviceDue) return;
    this.#isAdviceDue = true;
    this.#inTurn(async () => {
      this.#isAdviceDue = false;
      const papers = this.work.entries.get('papers') as Blob | undefined;
      if (papers !== this.#loaded) [this.entries, this.#loaded] = [await this.library.load(papers), papers];
      const order = this.writing.groups.flatMap((group) => group.papers);
      if (!order.includes(this.chosen)) this.chosen = order[0] ?? '';
      if (papers) this.advice = await this.library.advise(this.writing, this.chosen, this.#context());
    });
  }

  async #hold({ papers, entries }: { papers: Blob; entries: Entry[] }): Promise<void> {
    [this.#loaded, this.entries] = [papers, entries];
    this.work.set('papers', papers);
    const planned = await this.library.plan();
    this.write({ groups: completed(this.writing.groups, planned) });
  }

  /** In the place of the present review, if the user agrees. */
  replace(writing = BLANK, papers = new Blob(['[]'])): void {
    if (this.writing.text.trim() && !confirm(word('discard'))) return;
    this.problems = [];
    this.work.set('papers', papers);
    this.work.set('draft', writing);
  }

  add(given: Named[] | Promise<Named[]>): void {
    [this.isBusy, this.failure] = [true, undefined];
    this.#draw();
    this.#inTurn(async () => {
      try {
        const [files, unread]: [Named[], Problem[]] = [[], []];
        for (const file of await given) files.push(...(await readable(file, unread)));
        if (files.reduce((total, [, file]) => total + file.size, 0) > MOST_BYTES)
          throw new Error('past the limit of 256 MB of input in one call');
        const { problems, writing, papers, entries } = await this.library.add(files);
        if (writing) return this.replace(writing, papers);
        this.problems = [...unread, ...problems];
        await this.#hold({ papers, entries });
      } finally {
        this.isBusy = false;
      }
    });
  }

  remove(id: string): void {
    this.#inTurn(async () => this.#hold(await this.library.remove(id)));
  }

  replan(): void {
    this.#inTurn(async () => this.write({ groups: await this.library.plan() }));
  }
}
