// A text whose sentences, words or units can be picked by mouse, touch or keyboard. To a screen reader it is a list.
import { LitElement, type PropertyValues, type TemplateResult, html, nothing } from 'lit';
import type { Span } from '../../api/types.js';

export interface Piece {
  span: Span;
  /** Class names. A piece that has none is not marked. */
  look?: string;
  /** Shown after it. */
  chip?: string;
  /** Whether the next piece is part of the same unit. */
  goesOn?: boolean;
}

export interface Choice {
  /** The first and the last piece. */
  pieces: [number, number];
  /** If it was made with a digit or with Delete: the digit, or 0. */
  digit?: number;
}

export class TextPicker extends LitElement {
  static properties = {
    text: { attribute: false },
    pieces: { attribute: false },
    sentences: { attribute: false },
    words: { attribute: false },
    choose: { attribute: false },
    cursor: { state: true },
    anchor: { state: true },
  };

  declare text: string;
  declare pieces: Piece[];
  /** Given if the pieces are words, of which a run is picked by its two ends. */
  declare sentences: Span[] | undefined;
  declare words: { text: string; pickEnd: string; sentence: string; cancel: string };
  declare choose: (choice: Choice) => void;
  declare private cursor: number;
  declare private anchor: number | undefined;
  #pressed: number | undefined;

  constructor() {
    super();
    this.cursor = 0;
  }

  /** It shares its task's styles. */
  protected createRenderRoot(): HTMLElement {
    return this;
  }

  get list(): HTMLElement | null {
    return this.querySelector('[role=listbox]');
  }

  protected willUpdate(changed: PropertyValues): void {
    if (changed.has('pieces')) this.cursor = Math.max(0, Math.min(this.cursor, this.pieces.length - 1));
  }

  #finish(digit?: number, ends = [this.anchor ?? this.cursor, this.cursor]): void {
    this.anchor = undefined;
    if (this.pieces.length > 0) this.choose({ pieces: [Math.min(...ends), Math.max(...ends)], digit });
  }

  #pick(): void {
    if (this.sentences && this.anchor === undefined) this.anchor = this.cursor;
    else this.#finish();
  }

  /** The first and the last piece of the sentence that a piece is in. */
  #sentence(at: number): [number, number] {
    const [start = 0] = this.pieces[at]?.span ?? [];
    const [from, to] = this.sentences?.find(([from, to]) => from <= start && start < to) ?? [start, start + 1];
    const isIn = ({ span }: Piece) => from <= span[0] && span[0] < to;
    return [this.pieces.findIndex(isIn), this.pieces.map(isIn).lastIndexOf(true)];
  }

  #onKey(event: KeyboardEvent): void {
    const [{ key, shiftKey }, { cursor }] = [event, this];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const moves: Record<string, () => number> = {
      ArrowRight: () => cursor + 1,
      ArrowLeft: () => cursor - 1,
      ArrowDown: () => this.#sentence(cursor)[1] + 1,
      ArrowUp: () => this.#sentence(Math.max(0, cursor - 1))[0],
      Home: () => 0,
      End: () => Infinity,
    };
    // By its place, a digit is the same key in every layout.
    const digit = key === 'Delete' || key === 'Backspace' ? '0' : /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1];
    const move = moves[key];
    if (move) {
      if (shiftKey && this.sentences) this.anchor ??= cursor;
      this.cursor = Math.max(0, Math.min(move(), this.pieces.length - 1));
      void this.updateComplete.then(() => this.querySelector('.cursor')?.scrollIntoView({ block: 'nearest' }));
    } else if (key === 'Enter' && shiftKey) this.#finish(undefined, this.#sentence(cursor));
    else if (key === 'Enter' || key === ' ') this.#pick();
    else if (digit) this.#finish(Number(digit));
    else if (key === 'Escape' && this.anchor !== undefined) this.anchor = undefined;
    else return;
    event.preventDefault();
  }

  #onPointer(event: PointerEvent): void {
    const id = (event.target as Element).closest('[role=option]')?.id;
    const at = id === undefined ? undefined : Number(id.slice(1));
    const isDragging = this.#pressed !== undefined && this.anchor === this.#pressed && this.cursor !== this.#pressed;
    if (event.type === 'pointerdown') {
      this.#pressed = this.sentences && event.pointerType !== 'touch' && event.button === 0 ? at : undefined;
    } else if (event.type === 'pointerover') {
      if (at === undefined || this.#pressed === undefined || event.buttons !== 1) return;
      if (at !== this.#pressed || isDragging) [this.anchor, this.cursor] = [this.#pressed, at];
    } else if (isDragging) {
      this.#pressed = undefined;
      this.#finish();
    } else if (at !== undefined) {
      [this.cursor, this.#pressed] = [at, undefined];
      this.#pick();
    }
  }

  #piece({ span: [start, end], look, chip, goesOn }: Piece, at: number): TemplateResult {
    const { text, pieces, cursor, anchor = NaN } = this;
    const [from, to] = [Math.min(anchor, cursor), Math.max(anchor, cursor)];
    const [isPending, after] = [from <= at && at <= to, text.slice(end, pieces[at + 1]?.span[0])];
    const own = `piece ${look ?? ''} ${at === cursor ? 'cursor' : ''} ${isPending ? 'pending' : ''}`;
    const between = `${goesOn ? (look ?? '') : ''} ${isPending && at < to ? 'pending' : ''}`.trim();
    // prettier-ignore
    const gap = between ? html`<span class=${between}>${after}</span>` : after;
    // prettier-ignore
    return html`<span role="option" id="p${at}" aria-selected=${look !== undefined || isPending}>${at === 0 ? text.slice(0, start) : nothing}<span class=${own} data-chip=${chip ?? nothing}>${text.slice(start, end)}</span>${gap}</span>`;
  }

  protected render(): TemplateResult {
    const { words, anchor, pieces, sentences } = this;
    const pointer = (event: PointerEvent) => this.#onPointer(event);
    const press = (act: () => void) => () => (act(), this.list?.focus({ preventScroll: true }));
    // A list of words is no way to read a text, so a screen reader gets it whole too.
    // prettier-ignore
    return html`${sentences ? html`<p class="unseen">${this.text}</p>` : nothing}
      <div role="listbox" class="text ${sentences ? 'words' : ''}" tabindex="0" dir="auto" aria-multiselectable="true"
        aria-label=${words.text} aria-activedescendant=${pieces.length > 0 ? `p${this.cursor}` : nothing}
        @keydown=${(event: KeyboardEvent) => this.#onKey(event)} @pointerdown=${pointer} @pointerover=${pointer} @click=${pointer}
      >${pieces.map((piece, at) => this.#piece(piece, at))}</div>
      <div class="row pick" ?hidden=${!sentences}>
        <span role="status">${anchor === undefined ? '' : words.pickEnd}</span>
        <button type="button" ?hidden=${anchor === undefined} @click=${press(() => this.#finish(undefined, this.#sentence(anchor ?? 0)))}>${words.sentence}</button>
        <button type="button" ?hidden=${anchor === undefined} @click=${press(() => (this.anchor = undefined))}>${words.cancel}</button>
      </div>`;
  }
}
