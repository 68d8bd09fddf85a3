// A snapshot whose parts are worked out when they are first asked for, so that the overview need not wait for them.
import { agree, check, crowd, overlay } from '../../api/calls.js';
import { type Snapshot, crowdSummary, summarise } from '../../api/snapshot.js';
import type { AgreeOptions, Corpus, Diagnostic } from '../../api/types.js';
import { items } from '../../generated/argree.js';

export function lazy<T>(make: () => T): () => T {
  let made: [T] | undefined;
  return () => (made ??= [make()])[0];
}

export class LiveSnapshot implements Snapshot {
  locale = 'en';
  readonly options: AgreeOptions;
  readonly #findings = new Map<string, Diagnostic[]>();
  readonly corpus: Corpus;
  readonly #title: string;
  readonly #rounds: AgreeOptions;

  constructor(corpus: Corpus, title: string, rounds: AgreeOptions) {
    this.corpus = corpus;
    this.#title = title;
    this.#rounds = rounds;
    this.options = { ...rounds, against: undefined };
  }

  readonly agreement = lazy(() => ({ ...agree(this.corpus, this.#rounds), disagreements: [] }));
  readonly merged = lazy(() => crowd(this.corpus, { ...this.crowdOptions, assignments: false }));
  readonly #summary = lazy(() => summarise(this.corpus, this.agreement(), this.#title));
  readonly #overlays = lazy(() => overlay({ documents: this.corpus.documents }, this.options));
  readonly #items = lazy(() => items({ ratings: this.corpus.ratings }, this.options));

  get crowdOptions() {
    const { profile, exclude, level } = this.options;
    return { profile, exclude, level };
  }

  get summary() {
    return this.#summary();
  }

  get overlays() {
    return this.#overlays();
  }

  get items() {
    return this.#items();
  }

  get crowd() {
    return crowdSummary(this.merged);
  }

  get findings() {
    if (!this.#findings.has(this.locale)) this.#findings.set(this.locale, this.findingsIn(this.corpus));
    return this.#findings.get(this.locale)!;
  }

  findingsIn({ documents }: Corpus): Diagnostic[] {
    return check({ documents }, { profile: this.options.profile, locale: this.locale }).diagnostics;
  }
}
