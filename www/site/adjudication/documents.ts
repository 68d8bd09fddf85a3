// Adjudication of one document: its questions in order, an editor, and the agreed annotation's findings.
import { type TemplateResult, html, nothing } from 'lit';
import { messageOf } from '../../api/errors.js';
import type { Annotation, Diagnostic, Question } from '../../api/types.js';
import { card, documentChooser, endsView, findingsView, moreView, takeView } from '../../viewer/parts.js';
import { href } from '../../viewer/route.js';
import '../../viewer/sheet.js';
import { type Spot, placeOf, quoteOf, rowsOf, spotAt, takesOn } from '../../viewer/takes.js';
import { define } from '../../viewer/view.js';
import { say } from '../../viewer/words.js';
import { type DocumentWork, entry } from '../study/saved.js';
import type { Change } from '../study/study.js';
import { tell } from '../words.js';
import { Desk } from './desk.js';
import { type State, editorView } from './editor.js';

const TOPICS = ['main', 'inner', 'links', 'schemes', 'leaves'] as const;

class DocumentDesk extends Desk {
  static properties = {
    ids: {},
    document: {},
    state: { state: true },
    asked: { state: true },
    place: { state: true },
    problem: { state: true },
  };

  declare ids: string[];
  declare document: string;
  declare private state: State | undefined;
  /** The id of the question that is shown. */
  declare private asked: string | undefined;
  /** What was picked by hand since. */
  declare private place: string | undefined;
  declare private problem: string | undefined;

  /** The work that `state` shows. */
  #shown: DocumentWork | undefined;
  #last: Promise<unknown> = Promise.resolve();
  #spot: Spot | undefined;

  get #question(): Question | undefined {
    return this.state?.questions.find(({ id }) => id === this.asked);
  }

  #isDecided = ({ id }: Question) => this.#shown?.decided.includes(id) ?? false;

  /** Keys may be pressed faster than the worker answers, so each step waits for the one before. */
  #inTurn(step: () => Promise<void> | void): void {
    this.#last = this.#last.then(step).catch((error: unknown) => (this.problem = messageOf(error)));
  }

  protected firstUpdated(): void {
    this.#inTurn(() => this.work.refresh());
    this.onWork();
  }

  protected override onWork(): void {
    this.requestUpdate();
    this.#inTurn(async () => {
      const [held, before] = [entry(this.work.entries, 'document', this.document), this.#shown];
      if (this.state && (!held || held === before)) return;
      this.state = await this.opened.remote.settle(this.document, held?.annotation);
      this.#shown = held ?? { annotation: this.state.annotation, decided: [], isSettled: false };
      // After an undo, the question that is open again is the one to show.
      const reopened = before?.decided.find((id) => !held?.decided.includes(id));
      const open = this.state.questions.filter((question) => !this.#isDecided(question));
      this.#ask(open.find(({ id }) => id === (reopened ?? this.asked)) ?? open[0]);
    });
  }

  protected willUpdate(changed: Map<string, unknown>): void {
    if (['state', 'asked', 'place'].some((name) => changed.has(name)))
      this.#spot = (this.state && spotAt(this.state.overlay, this.place)) ?? this.#question;
  }

  #nextOpen(after = -1): Question | undefined {
    const questions = this.state?.questions ?? [];
    return [...questions.slice(after + 1), ...questions].find((question) => !this.#isDecided(question));
  }

  #ask(question: Question | undefined): void {
    [this.asked, this.place] = [question?.id, undefined];
  }

  async #apply(change: Change, annotation?: Annotation, deciding?: string): Promise<void> {
    const before = this.#shown!;
    const state = await this.opened.remote.settle(this.document, annotation ?? before.annotation, change);
    const decided = [...new Set([...before.decided, ...(deciding === undefined ? [] : [deciding])])];
    this.#shown = {
      annotation: state.annotation,
      decided,
      isSettled: state.questions.every(({ id }) => decided.includes(id)),
    };
    [this.state, this.problem] = [state, undefined];
    this.change('document', this.document, before, this.#shown);
  }

  /** Without a choice, the question is decided as the annotation stands. */
  #decide(choice?: number): void {
    this.#inTurn(async () => {
      const question = this.#question;
      const by = question?.choices[choice ?? -1]?.by[0];
      if (choice !== undefined && by === undefined) return;
      const decision =
        by === undefined ? undefined : { question: question!.id, annotator: this.state!.overlay.annotators[by]!.name };
      await this.#apply({ decision }, undefined, question?.id);
      this.#ask(this.#nextOpen(this.state!.questions.findIndex(({ id }) => id === question?.id)));
    });
  }

  #stepBy(by: number): void {
    this.#inTurn(() => {
      const questions = this.state?.questions ?? [];
      this.#ask(questions.at(Math.max(questions.findIndex(({ id }) => id === this.asked) + by, -1) % questions.length));
    });
  }

  protected onKey(key: string): void {
    const digit = /^(?:Digit|Numpad)(\d)$/.exec(key)?.[1];
    if (digit) this.#decide(digit === '0' ? undefined : Number(digit) - 1);
    if (key === 'KeyJ' || key === 'KeyK') this.#stepBy(key === 'KeyJ' ? 1 : -1);
  }

  #choices({ overlay }: State, question: Question): TemplateResult {
    const isOnLinks = question.links.length > 0;
    const spot = { units: isOnLinks ? [] : question.units, links: question.links };
    const ends = isOnLinks
      ? rowsOf(overlay, question).map((row) => quoteOf(overlay, row, overlay.units[row]!.marks[0]!))
      : [];
    const choices = question.choices.map(({ by, current }, at) => {
      const [take] = takesOn(overlay, spot, by).takes;
      const units = take!.units.filter(({ main }) => main || question.topic !== 'main');
      const names = by.map((own) => overlay.annotators[own]!.name);
      return html`<button class="take choice" aria-pressed=${current} @click=${() => this.#decide(at)}>
        <span class="corner">${current ? tell('current') : ''} <kbd>${at + 1}</kbd></span>
        ${takeView({ ...take!, units, by: names }, say(isOnLinks ? 'noLink' : 'noUnit'), overlay.language)}
      </button>`;
    });
    return html`${endsView(ends, overlay.language)}
      <div class="takes">${choices}</div>
      ${moreView(takesOn(overlay, spot, []).more)}
      <p class="row">
        <button @click=${() => this.#decide()}>${tell('keep')} <kbd>0</kbd></button
        ><span class="quiet hint-keys">${tell('choiceKeys')}</span>
      </p>`;
  }

  #questionCard(state: State): TemplateResult {
    const [{ questions }, question] = [state, this.#question];
    const topics = TOPICS.map((topic) => {
      const own = questions.filter((question) => question.topic === topic);
      const open = own.filter((question) => !this.#isDecided(question));
      return html`<button
        class="small"
        aria-pressed=${question?.topic === topic}
        ?disabled=${own.length === 0}
        @click=${() => this.#ask(open[0] ?? own[0])}
      >
        ${tell(topic)}
        <small>${own.length > 0 && open.length === 0 ? '✓' : `${own.length - open.length}/${own.length}`}</small>
      </button>`;
    });
    const steps = html`<span class="row">
      <button class="small" @click=${() => this.#stepBy(-1)}>${say('previous')}</button>
      <button class="small" @click=${() => this.#stepBy(1)}>${say('next')}</button>
    </span>`;
    const next = this.ids[this.ids.indexOf(this.document) + 1];
    const finished = html`<p class="row">
      ${this.#shown?.isSettled ? tell('settled') : html`<button @click=${() => this.#decide()}>${tell('keep')} <kbd>0</kbd></button>`}
      ${next === undefined ? nothing : html`<a href=${href({ view: 'adjudicate', id: next })}>${tell('nextDocument')}</a>`}
    </p>`;
    const title = question ? tell('question', questions.indexOf(question) + 1, questions.length) : tell('adjudicate');
    const body = html`<p class="row topics">${topics}</p>
      <div aria-live="polite">
        ${question ? html`<h3>${tell(question.topic)} ${this.#isDecided(question) ? html`<span class="tag">✓ ${tell('decided')}</span>` : nothing}</h3>` : nothing}
        ${question ? this.#choices(state, question) : finished}
      </div>`;
    return card(title, body, questions.length > 0 ? steps : nothing);
  }

  protected render(): TemplateResult {
    const { state, problem } = this;
    const mark = (id: string) =>
      ({ true: '✓ ', false: '… ', undefined: '' })[`${entry(this.work.entries, 'document', id)?.isSettled}` as const];
    const top = html`${this.toolbar(documentChooser(this.ids, this.document, 'adjudicate', mark))}
    ${problem === undefined ? nothing : html`<p class="card problem" role="alert">${problem}</p>`}`;
    if (!state)
      return html`${top}
        <p class="quiet" role="status">${problem === undefined ? say('working') : ''}</p>`;
    const edit = (edits: Change['edits'], annotation?: Annotation) =>
      this.#inTurn(() => this.#apply({ edits }, annotation));
    const buttons = (finding: Diagnostic) => {
      const [place, { fix }] = [placeOf(state.overlay, finding), finding];
      return html`${place && html`<button class="small" @click=${() => (this.place = place)}>${say('show')}</button>`}
      ${fix && html`<button class="small" @click=${() => edit(fix.edits)}>${fix.title}</button>`}`;
    };
    const rows = this.#spot ? rowsOf(state.overlay, this.#spot) : [];
    const row = rows.find((own) => state.overlay.units[own]!.marks.some(({ by }) => by === state.agreed));
    return html`${top}
      <div class="desk">
        <argree-sheet
          .overlay=${state.overlay}
          .spot=${this.#spot}
          .lead=${state.agreed}
          @argree-place=${(event: CustomEvent<string>) => (this.place = event.detail)}
        ></argree-sheet>
        <div class="side">
          ${this.#questionCard(state)}
          ${card(say('findings'), html`<div aria-live="polite">${findingsView(state.findings, buttons)}</div>`)}
          ${card(tell('edit'), editorView(state, row, edit))}
        </div>
      </div>`;
  }
}

define('argree-document-desk', DocumentDesk);
