// `argree/elements`: `<argree-findings>`, a list of an annotation's findings that can show, fix and accept them.
import { LitElement, type TemplateResult, css, html, nothing } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { Diagnostic, Draft, LiveValidator, Span, Stage } from '../api/types.js';

const WORDS = {
  en: {
    title: 'Findings',
    none: 'No findings.',
    error: 'Error',
    warning: 'Warning',
    hint: 'Hint',
    show: 'Show',
    accept: 'Accept',
    note: 'Why is it right here?',
  },
  ru: {
    title: 'Замечания',
    none: 'Замечаний нет.',
    error: 'Ошибка',
    warning: 'Предупреждение',
    hint: 'Подсказка',
    show: 'Показать',
    accept: 'Оставить',
    note: 'Почему здесь так верно?',
  },
  ja: {
    title: '指摘',
    none: '指摘はありません。',
    error: 'エラー',
    warning: '警告',
    hint: 'ヒント',
    show: '表示',
    accept: 'このままにする',
    note: 'このままでよい理由',
  },
};
const SEVERITIES = ['error', 'warning', 'hint'] as const;

export interface FindingsEvents {
  /** A finding was pointed at; without one, the pointer has left. */
  'argree-highlight': CustomEvent<{ units: string[]; arguments: string[] }>;
  /** A fix was applied or a finding accepted. The host takes over the new annotation. */
  'argree-change': CustomEvent<{ annotation: Draft }>;
}

const keyOf = ({ rule, units, arguments: links }: Diagnostic) => JSON.stringify([rule, units, links]);

/** The DOM range of a span of an element's text. */
function rangeIn(element: Element, span: Span): Range {
  const [range, walker] = [new Range(), document.createTreeWalker(element, NodeFilter.SHOW_TEXT)];
  for (let before = 0; walker.nextNode(); before += (walker.currentNode as Text).length) {
    const [start, end] = [span[0] - before, span[1] - before];
    const { length } = walker.currentNode as Text;
    if (start >= 0 && start < length) range.setStart(walker.currentNode, start);
    if (end > 0 && end <= length) range.setEnd(walker.currentNode, end);
  }
  return range;
}

export class ArgreeFindings extends LitElement {
  static properties = {
    validator: { attribute: false },
    annotation: { attribute: false },
    target: { attribute: false },
    stage: {},
    lang: {},
    noAccept: { type: Boolean, attribute: 'no-accept' },
    accepting: { state: true },
  };

  static styles = css`
    :host {
      display: block;
    }
    :host([hidden]) {
      display: none;
    }
    ul {
      margin: 0;
      padding: 0;
      list-style: none;
    }
    li {
      margin: 0.5em 0;
      padding: 0.15em 0 0.15em 0.7em;
      border-left: 4px solid var(--tone);
    }
    p {
      margin: 0 0 0.3em;
      overflow-wrap: anywhere;
    }
    b {
      color: var(--tone);
    }
    button,
    input {
      margin: 0.15em 0.3em 0.15em 0;
      font: inherit;
      font-size: 0.9em;
    }
    .error {
      --tone: light-dark(#b3261e, #ff9a90);
    }
    .warning {
      --tone: light-dark(#855500, #f0c064);
    }
    .hint {
      --tone: light-dark(#1f55b5, #8db4ff);
    }
  `;

  declare validator: LiveValidator | undefined;
  /** Set a new object after each edit. */
  declare annotation: Draft | undefined;
  /** The element that shows the text, if units are to be highlighted in it. Offsets must then be UTF-16. */
  declare target: Element | undefined;
  /** By default, `draft`. */
  declare stage: Stage | undefined;
  /** For a host that has nowhere to store accepted warnings. */
  declare noAccept: boolean | undefined;
  declare private accepting: string | undefined;

  /** The findings now, errors first. */
  get diagnostics(): Diagnostic[] {
    const found =
      this.annotation && this.validator?.check(this.annotation, { stage: this.stage ?? 'draft' }).diagnostics;
    return SEVERITIES.flatMap((severity) => found?.filter((finding) => finding.severity === severity) ?? []);
  }

  /** Whether the annotation may be handed in. If not, the list goes to the submit stage and takes the focus. */
  reportValidity(): boolean {
    this.stage = 'submit';
    const isValid = this.diagnostics[0]?.severity !== 'error';
    if (isValid) this.stage = 'draft';
    else void this.#focusSummary();
    return isValid;
  }

  async #focusSummary(): Promise<void> {
    await this.updateComplete;
    this.renderRoot.querySelector('p')?.focus();
  }

  #emit<Type extends keyof FindingsEvents>(type: Type, detail: FindingsEvents[Type]['detail']): void {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }

  #highlight(finding?: Diagnostic, scroll = false): void {
    const [{ target }, ids] = [this, new Set(finding?.units)];
    if (target && 'highlights' in CSS) {
      const units = this.annotation?.units.filter(({ id }) => ids.has(id)) ?? [];
      const ranges = units.flatMap(({ start = 0, end = 0, fragments }) =>
        (fragments ?? [[start, end] as Span]).map((span) => rangeIn(target, span)),
      );
      CSS.highlights.set('argree', new Highlight(...ranges));
      if (scroll) ranges[0]?.startContainer.parentElement?.scrollIntoView({ block: 'nearest' });
    }
    this.#emit('argree-highlight', { units: [...ids], arguments: finding?.arguments ?? [] });
  }

  /** The button that was pressed is about to vanish, so the focus moves to the summary. */
  #change(annotation: Draft): void {
    this.#highlight();
    [this.annotation, this.accepting] = [annotation, undefined];
    this.#emit('argree-change', { annotation });
    void this.#focusSummary();
  }

  #item(finding: Diagnostic, words: typeof WORDS.en, validator: LiveValidator, annotation: Draft): TemplateResult {
    const { severity, message, units, fix, acceptable } = finding;
    const button = (label: string, press: () => void) => html`<button type="button" @click=${press}>${label}</button>`;
    const accept = (event: SubmitEvent) => {
      event.preventDefault();
      this.#change(
        validator.accept(annotation, finding, (event.target as HTMLFormElement).querySelector('input')?.value ?? ''),
      );
    };
    const askWhy = () => {
      this.accepting = keyOf(finding);
      void this.updateComplete.then(() => this.renderRoot.querySelector('input')?.focus());
    };
    const accepting =
      this.accepting === keyOf(finding)
        ? html`<form @submit=${accept}>
            <label>${words.note} <input required /></label><button>${words.accept}</button>
          </form>`
        : button(`${words.accept}…`, askWhy);
    const [enter, leave] = [() => this.#highlight(finding), () => this.#highlight()];
    return html`<li
      class=${severity}
      data-rule=${finding.rule}
      @pointerenter=${enter}
      @pointerleave=${leave}
      @focusin=${enter}
      @focusout=${leave}
    >
      <p><b>${words[severity]}</b> ${message}</p>
      ${units.length > 0 ? button(words.show, () => this.#highlight(finding, true)) : nothing}
      ${fix ? button(fix.title, () => this.#change(validator.applyFix(annotation, fix))) : nothing}
      ${acceptable && !this.noAccept ? accepting : nothing}
    </li>`;
  }

  protected render(): TemplateResult | typeof nothing {
    const { validator, annotation, diagnostics } = this;
    if (!validator || !annotation) return nothing;
    const language = (this.lang || this.closest('[lang]')?.getAttribute('lang') || '').slice(0, 2);
    const words = language === 'ru' || language === 'ja' ? WORDS[language] : WORDS.en;
    const counts = SEVERITIES.map(
      (severity) => [words[severity], diagnostics.filter((found) => found.severity === severity).length] as const,
    );
    const summary = counts
      .filter(([, count]) => count > 0)
      .map(([name, count]) => `${name}: ${count}`)
      .join(' · ');
    return html`<p role="status" tabindex="-1">${summary || words.none}</p>
      <ul aria-label=${words.title}>
        ${repeat(
          diagnostics,
          (found) => keyOf(found) + found.message,
          (found) => this.#item(found, words, validator, annotation),
        )}
      </ul>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'argree-findings': ArgreeFindings;
  }
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- merges into the DOM's own interface
  interface HTMLElementEventMap extends FindingsEvents {}
}

if (!customElements.get('argree-findings')) customElements.define('argree-findings', ArgreeFindings);
