// A review's papers and their prompts. It lives in a worker, and gives the page only what it draws.
import * as review from '../../api/review.js';
import { type Download, oneFile } from '../downloads.js';
import type { Named } from '../dropped.js';

export interface Writing extends Required<review.Draft> {
  groups: review.Plan['groups'];
}

export type Entry = Pick<review.Paper, 'id' | 'title' | 'authors' | 'year'>;

export class Library {
  #papers: review.Paper[] = [];
  #entries: Entry[] = [];
  #prompts = new Map<string, review.Prompts>();

  /** What `load` takes. */
  #hold(papers: review.Paper[]): Blob {
    this.#prompts = new Map(review.prompts(papers).map((own) => [own.paper, own]));
    this.#papers = papers;
    this.#entries = papers.map(({ id, title, authors, year }) => ({ id, title, authors: authors?.slice(0, 3), year }));
    return new Blob([JSON.stringify(papers)]);
  }

  async load(papers: Blob | undefined): Promise<Entry[]> {
    await review.init();
    this.#hold(papers ? (JSON.parse(await papers.text()) as review.Paper[]) : []);
    return this.#entries;
  }

  /** Adds papers; or gives the saved review among the files, and changes nothing. */
  async add(given: Named[]) {
    const files = await Promise.all(given.map(async ([name, blob]) => ({ name, bytes: await blob.arrayBuffer() })));
    await review.init();
    const [saved] = files.flatMap((file) => review.openReview(file) ?? []);
    if (saved) {
      const { text, quotations = [], groups, papers } = saved;
      return { problems: [], writing: { text, quotations, groups }, papers: new Blob([JSON.stringify(papers)]) };
    }
    const { papers, problems } = review.readPapers(files, { known: this.#papers });
    return { problems, papers: this.#hold(papers), entries: this.#entries };
  }

  remove(id: string) {
    return { papers: this.#hold(this.#papers.filter((paper) => paper.id !== id)), entries: this.#entries };
  }

  plan(): Writing['groups'] {
    return review.plan(this.#papers).groups;
  }

  advise({ text, quotations }: Writing, paper: string, context: string) {
    const prompts = this.#prompts.get(paper);
    return {
      state: review.inspectDraft({ text, quotations }, this.#entries),
      best: prompts && review.suggest(prompts, { draft: text, context, most: 6 }),
    };
  }

  export({ text, quotations }: Writing, format: review.ExportFormat): Download {
    return oneFile(review.writeReview({ text, quotations }, this.#papers, { format }), 'review');
  }

  save(writing: Writing): Download {
    return {
      name: 'review.json',
      bytes: new TextEncoder().encode(review.saveReview({ ...writing, papers: this.#papers })),
      notes: [],
    };
  }
}
