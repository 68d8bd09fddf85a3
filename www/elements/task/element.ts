// `<argree-task>`: an annotation interface that is a form control. Its value is argree JSON.
import { LitElement, type PropertyValues, type TemplateResult, html, nothing } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { live } from 'lit/directives/live.js';
import { messageOf } from '../../api/errors.js';
import type { Corpus, Task } from '../../api/types.js';
import '../findings.js';
import type { FindingsEvents } from '../findings.js';
import { Drafts } from './drafts.js';
import { start } from './engine.js';
import { type View, gradeView, premisesView, spansView, statementView } from './lists.js';
import type { Choice, TextPicker } from './picker.js';
import { localeOf, settingsOf } from './settings.js';
import { type Placed, Sheet } from './sheet.js';
import { apply, hasContext, pensOf, piecesOf, sentencesOf } from './steps.js';
import { styles } from './styles.js';
import { WORDS, type Words } from './words.js';

interface Saved {
  at: number;
  sheets: Pick<Sheet, 'work' | 'seconds' | 'grade'>[];
}

/** A longer gap between two ticks of the clock means that the page was asleep. */
const LONGEST_TICK_MS = 5000;

export class ArgreeTask extends LitElement {
  static formAssociated = true;
  static styles = styles;
  static properties = { task: { attribute: false }, text: {}, mode: {}, profile: {}, labels: {}, annotator: {} };

  /** In place of the JSON child, or the `text` attribute. */
  declare task: Task | undefined;
  declare annotator: string | undefined;
  /** Settles once the task can be used, or has said why it cannot. */
  ready: Promise<void> = Promise.resolve();

  readonly #internals = this.attachInternals();
  #sheets: Sheet[] = [];
  #at = 0;
  #pen = 0;
  #drafts: Drafts<Saved> | undefined;
  #failure: string | undefined;
  /** Why the last attempt was refused, and the text that it concerns. */
  #refusal: { message: string; at: number } | undefined;
  #isHandedIn = false;
  #isTimed = false;
  #lastTick = 0;
  #connection: AbortController | undefined;

  get value(): string {
    const done = this.#sheets.filter(
      (sheet) => !sheet.answer && (!sheet.isUntouched || sheet.work.isNothing || sheet.work.main),
    );
    const documents = done.map(({ document, annotation, seconds }) => ({
      ...document,
      annotations: [{ annotator: this.annotator ?? '', seconds: Math.round(10 * seconds) / 10, ...annotation }],
    }));
    return JSON.stringify({ format: 'argree/1', documents } satisfies Corpus);
  }

  get form(): HTMLFormElement | null {
    return this.#internals.form;
  }

  get validity(): ValidityState {
    return this.#internals.validity;
  }

  get validationMessage(): string {
    return this.#internals.validationMessage;
  }

  checkValidity(): boolean {
    return this.#internals.checkValidity();
  }

  reportValidity(): boolean {
    return this.#internals.reportValidity();
  }

  get #words(): Words {
    return WORDS[localeOf(this)];
  }

  connectedCallback(): void {
    super.connectedCallback();
    const { signal } = (this.#connection = new AbortController());
    const clock = setInterval(() => this.#isTimed && this.#publish(), 1000);
    signal.addEventListener('abort', () => clearInterval(clock));
    // Of several tasks on a page, only the one that was used last counts time.
    this.#isTimed = this.#place === 0;
    const follow = (event: Event) => {
      const task = event.composedPath().find((node) => node instanceof ArgreeTask);
      this.#tick();
      if (task) this.#isTimed = task === this;
    };
    for (const type of ['pointerdown', 'focusin']) document.addEventListener(type, follow, { signal, capture: true });
    const handIn = (event: Event) => {
      this.#isHandedIn ||= event.target === this.form;
      this.#publish();
    };
    document.addEventListener('submit', handIn, { signal, capture: true });
    addEventListener('pagehide', () => this.#publish(), { signal });
    this.addEventListener('invalid', () => this.#refuse(this.#problem), { signal });
    this.#validate();
    if (this.#sheets.length === 0) this.ready = this.#open();
  }

  disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#connection?.abort();
  }

  formDisabledCallback(isDisabled: boolean): void {
    this.inert = isDisabled;
  }

  protected willUpdate(changed: PropertyValues): void {
    if (this.hasUpdated && [...changed.keys()].some((name) => name !== 'annotator')) this.ready = this.#open();
    else if (changed.has('annotator')) this.#publish();
  }

  get #place(): number {
    return [...(this.getRootNode() as ParentNode).querySelectorAll('argree-task')].indexOf(this);
  }

  async #open(): Promise<void> {
    const failure = await start().then(
      () => undefined,
      () => this.#words.noWasm,
    );
    // The JSON child may not have been parsed yet.
    if (document.readyState === 'loading')
      await new Promise((resolve) => document.addEventListener('DOMContentLoaded', resolve));
    for (const { validator } of this.#sheets.splice(0)) validator.dispose();
    this.#failure = failure;
    try {
      if (!failure) this.#load();
    } catch (error) {
      this.#failure = `${this.#words.broken} (${messageOf(error)})`;
    }
    this.#show();
    await this.updateComplete;
    await this.#picker?.updateComplete;
  }

  #load(): void {
    const settings = settingsOf(this, this.task);
    const { practice, documents } = settings;
    this.#sheets = [...practice, ...documents].map((own, at) => new Sheet(own, settings, at < practice.length));
    this.#drafts = new Drafts([location.pathname, location.search, this.#place, this.annotator, settings]);
    const saved = this.#drafts.load();
    this.#sheets.forEach((sheet, at) => Object.assign(sheet, saved?.sheets[at]));
    [this.#at, this.#pen, this.#refusal, this.#lastTick] = [saved?.at ?? 0, 0, undefined, performance.now()];
  }

  #tick(): void {
    const [now, sheet] = [performance.now(), this.#sheets[this.#at]];
    if (sheet && this.#isTimed && !document.hidden)
      sheet.seconds += Math.min(now - this.#lastTick, LONGEST_TICK_MS) / 1000;
    this.#lastTick = now;
  }

  /** Brings the form's value and the draft up to date. */
  #publish(): void {
    this.#tick();
    this.#internals.setFormValue(this.value);
    if (this.#sheets.length === 0) return;
    this.#drafts?.save(
      { at: this.#at, sheets: this.#sheets.map(({ work, seconds, grade }) => ({ work, seconds, grade })) },
      this.#isHandedIn,
    );
  }

  #title(at: number): string {
    const { answer } = this.#sheets[at] ?? {};
    const alike = this.#sheets.filter((sheet) => !sheet.answer === !answer);
    return this.#words.title(answer !== undefined, alike.indexOf(this.#sheets[at] as Sheet) + 1, alike.length);
  }

  #problemOf(at: number): { message: string; at: number } | undefined {
    const problem = this.#sheets[at]?.problem;
    return (
      problem && { at, message: 'unfinished' in problem ? this.#words.unfinished[problem.unfinished] : problem.message }
    );
  }

  get #problem(): { message: string; at: number } | undefined {
    if (this.#sheets.length === 0) return { message: this.#failure ?? this.#words.loading, at: 0 };
    const problem = this.#problemOf(this.#sheets.findIndex((sheet) => sheet.problem));
    return problem && this.#sheets.length > 1
      ? { ...problem, message: `${this.#title(problem.at)}: ${problem.message}` }
      : problem;
  }

  #validate(): void {
    const [problem, anchor] = [this.#problem, this.shadowRoot?.querySelector<HTMLElement>('.refusal')];
    this.#internals.setValidity({ customError: problem !== undefined }, problem?.message, anchor ?? undefined);
  }

  protected firstUpdated(): void {
    this.#validate();
  }

  #show(): void {
    this.#publish();
    this.#validate();
    this.requestUpdate();
  }

  #refuse(refusal: { message: string; at: number } | undefined): void {
    this.#refusal = this.#sheets.length > 0 ? refusal : undefined;
    this.requestUpdate();
  }

  /** `change` may give the reason why it is not allowed. */
  readonly #edit = (change: () => unknown): void => {
    this.#tick();
    const reason = change();
    [this.#refusal, this.#isHandedIn] = [
      typeof reason === 'string' ? { message: reason, at: this.#at } : undefined,
      false,
    ];
    this.#show();
    this.dispatchEvent(new Event('change', { bubbles: true }));
    // A button that has gone must not take the keyboard's place with it.
    const focused = this.shadowRoot?.activeElement;
    void this.updateComplete.then(
      () => focused?.isConnected === false && this.#picker?.list?.focus({ preventScroll: true }),
    );
  };

  get #picker(): TextPicker | null | undefined {
    return this.shadowRoot?.querySelector<TextPicker>('argree-picker');
  }

  #go(change: () => void): void {
    this.#edit(() => (change(), (this.#pen = 0)));
    void this.updateComplete.then(() => this.shadowRoot?.querySelector<HTMLElement>('.prompt')?.focus());
  }

  #forward(sheet: Sheet): void {
    const { unfinishedStep, isAtLastStep, work } = sheet;
    if (unfinishedStep) this.#refuse({ message: this.#words.unfinished[unfinishedStep], at: this.#at });
    else if (!isAtLastStep) this.#go(() => sheet.change({ step: work.step + 1 }));
    else if (sheet.answer && !sheet.grade?.passed) this.#edit(() => sheet.check());
    else if (sheet.problem) this.#refuse(this.#problemOf(this.#at));
    else this.#go(() => this.#at++);
  }

  #onKey(event: KeyboardEvent, sheet: Sheet): void {
    if (!(event.ctrlKey || event.metaKey) || !['KeyZ', 'KeyY'].includes(event.code)) return;
    event.preventDefault();
    const { past, future } = sheet;
    this.#edit(() =>
      event.shiftKey || event.code === 'KeyY' ? sheet.travel(future, past) : sheet.travel(past, future),
    );
  }

  #text({ sheet, words, edit }: View): TemplateResult {
    const [pens, pieces] = [pensOf(sheet, words), piecesOf(sheet, words)];
    const choose = (choice: Choice) => {
      if ((choice.digit ?? 0) > Math.max(1, pens.length)) return;
      this.#pen = choice.digit ? choice.digit - 1 : this.#pen;
      edit(() => apply(sheet, pieces, choice, this.#pen));
    };
    const pen = ({ name, look }: (typeof pens)[number], at: number) =>
      html`<label class="pen ${look}">
        <input type="radio" name="pen" .checked=${live(at === this.#pen)} @change=${() => (this.#pen = at)} />
        ${name} ${at < 9 ? html`<kbd aria-hidden="true">${at + 1}</kbd>` : nothing}
      </label>`;
    const picker = html`<argree-picker
      class=${hasContext(sheet) ? 'in-context' : ''}
      lang=${sheet.document.language ?? nothing}
      .text=${sheet.text}
      .pieces=${pieces}
      .sentences=${sentencesOf(sheet)}
      .words=${words}
      .choose=${choose}
    ></argree-picker>`;
    return html`${pens.length > 0 ? html`<div class="row pens" role="radiogroup" aria-label=${words.label}>${pens.map(pen)}</div>` : nothing}
    ${keyed(`${this.#at} ${sheet.step}`, picker)}`;
  }

  /** Before the last step, hints would only say what is still to come. */
  #findings({ sheet, edit }: View): TemplateResult | typeof nothing {
    const { validator, annotation, settings } = sheet;
    const { diagnostics } = validator.check(annotation, { stage: 'draft' });
    if (
      !diagnostics.some(({ severity, rule }) => severity !== 'hint' || (sheet.isAtLastStep && rule !== 'missing-label'))
    )
      return nothing;
    const take = (event: FindingsEvents['argree-change']) => {
      event.stopPropagation();
      const { units, arguments: links = [] } = event.detail.annotation;
      edit(() => sheet.change({ units: units as Placed[], arguments: links }));
    };
    return html`<argree-findings
      no-accept
      lang=${settings.locale}
      .validator=${validator}
      .annotation=${annotation}
      .target=${this.#picker?.list ?? undefined}
      @argree-change=${take}
    ></argree-findings>`;
  }

  #buttons({ sheet, words, edit }: View): TemplateResult {
    const { past, future, work, isAtLastStep } = sheet;
    const isChecking = isAtLastStep && sheet.answer !== undefined && !sheet.grade?.passed;
    const isLast = isAtLastStep && !isChecking && this.#at === this.#sheets.length - 1;
    const back = () => this.#go(() => (work.step > 0 ? sheet.change({ step: work.step - 1 }) : this.#at--));
    const button = (name: string, press: () => void, isOff = false, look = '') =>
      html`<button type="button" class=${look} aria-disabled=${isOff} @click=${() => isOff || press()}>
        ${name}
      </button>`;
    return html`<div class="row">
      ${button(words.undo, () => edit(() => sheet.travel(past, future)), past.length === 0)}
      ${button(words.redo, () => edit(() => sheet.travel(future, past)), future.length === 0)}
      <span class="grow done" role="status">${isLast && !this.#problem ? words.done : ''}</span>
      ${work.step > 0 || this.#at > 0 ? button(words.back, back) : nothing}
      ${isLast ? nothing : button(isChecking ? words.check : isAtLastStep ? words.nextText : words.nextStep, () => this.#forward(sheet), false, 'primary')}
    </div>`;
  }

  #sheet(view: View): TemplateResult {
    const { sheet, words, edit } = view;
    const { step, steps, work, document, grade } = sheet;
    const place = [
      this.#sheets.length > 1 && this.#title(this.#at),
      steps.length > 1 && words.step(work.step + 1, steps.length),
    ];
    const isByWord = sentencesOf(sheet) !== undefined;
    const mayBeNothing = step === 'narrow' ? sheet.isUntouched : work.units.length === 0;
    const nothingBox = html`<label class="nothing">
      <input
        type="checkbox"
        .checked=${live(work.isNothing === true)}
        @change=${() => edit(() => sheet.change({ isNothing: !work.isNothing }))}
      />
      ${step === 'narrow' ? words.nothingToChange : words.nothingToMark}
    </label>`;
    return html`<p class="prompt" tabindex="-1">
        <span class="quiet">${place.filter(Boolean).join(' · ')}</span>
        <b>${step === 'sentences' && sheet.labels.length === 0 ? words.prompts.select : words.prompts[step]}</b>
      </p>
      ${step === 'links' ? statementView(view) : nothing}
      ${document.title ? html`<p class="title">${document.title}</p>` : nothing} ${this.#text(view)}
      <p class="quiet keys">${isByWord ? words.wordKeys : words.keys}</p>
      ${mayBeNothing ? nothingBox : nothing}
      ${isByWord ? spansView(view) : step === 'links' ? premisesView(view) : nothing} ${this.#findings(view)}
      <div role="status" class=${grade ? `grade ${grade.passed ? 'passed' : 'failed'}` : ''}>
        ${grade ? gradeView(grade, words) : nothing}
      </div>`;
  }

  protected render(): TemplateResult {
    const [sheet, words, refusal] = [this.#sheets[this.#at], this.#words, this.#refusal];
    const view = sheet && { sheet, words, edit: this.#edit };
    const isElsewhere = refusal !== undefined && refusal.at !== this.#at;
    const show = html`<button type="button" @click=${() => this.#go(() => (this.#at = refusal?.at ?? 0))}>
      ${words.show}
    </button>`;
    return html`<div @keydown=${(event: KeyboardEvent) => sheet && this.#onKey(event, sheet)}>
      ${this.#failure ? nothing : html`<slot></slot>`}
      ${view ? this.#sheet(view) : this.#failure ? nothing : html`<p class="quiet">${words.loading}</p>`}
      <p class="refusal ${(this.#failure ?? refusal) ? 'shown' : ''}" role="alert" tabindex="-1">
        ${this.#failure ?? refusal?.message} ${isElsewhere ? show : nothing}
      </p>
      ${view ? this.#buttons(view) : nothing}
    </div>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'argree-task': ArgreeTask;
  }
}
