// `<argree-sheet>`: a document's annotations as lanes beside the text, or as graphs.
import { type PropertyValues, type TemplateResult, html, nothing } from 'lit';
import type { Overlay, Status } from '../api/types.js';
import { graphView } from './graph.js';
import { type Scene, lanesView } from './lanes.js';
import { SIGNS, svgButton } from './parts.js';
import { type Spot, rowsOf } from './takes.js';
import { View, define } from './view.js';
import { say } from './words.js';

const DISPLAYS = ['lanes', 'overlaid', 'beside'] as const;
/** Drawing more units at once would hold up the page. */
const MOST_ROWS = 150;

export class ArgreeSheet extends View {
  static properties = { overlay: {}, spot: {}, lead: {}, display: {}, first: { state: true } };

  declare overlay: Overlay | undefined;
  /** What to light up. */
  declare spot: Spot | undefined;
  declare lead: number | undefined;
  declare display: string | undefined;
  declare private first: number | undefined;

  get #lit(): number[] {
    return this.overlay && this.spot ? rowsOf(this.overlay, this.spot) : [];
  }

  protected willUpdate(changed: PropertyValues): void {
    if (changed.has('spot') || changed.has('overlay'))
      this.first = MOST_ROWS * Math.floor((this.#lit[0] ?? 0) / MOST_ROWS);
  }

  protected updated(changed: PropertyValues): void {
    const box = this.renderRoot.querySelector('.sheet');
    const row = box?.querySelector(`[data-row="${this.#lit[0]}"]`);
    if (!box || !row || !(changed.has('spot') || changed.has('display'))) return;
    const [outer, inner] = [box.getBoundingClientRect(), row.getBoundingClientRect()];
    if (inner.top < outer.top + 40 || inner.bottom > outer.bottom)
      box.scrollTop += inner.top - outer.top - outer.height / 3;
  }

  #pick({ target }: { target: Element }): void {
    const { row, link } = target.closest<HTMLElement>('[data-row], [data-link]')?.dataset ?? {};
    if ((row ?? link) !== undefined) this.emit('argree-place', row === undefined ? `l${link}` : `u${row}`);
  }

  #walk(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const row = (this.#lit[0] ?? -1) + (step ?? 0);
    if (step === undefined || !this.overlay?.units[row]) return;
    event.preventDefault();
    this.emit('argree-place', `u${row}`);
  }

  protected render(): TemplateResult | typeof nothing {
    const { overlay, lead, first = 0 } = this;
    if (!overlay) return nothing;
    const rows = [...overlay.units.keys()].slice(first, first + MOST_ROWS);
    const scene: Scene = { overlay, rows, lead, lit: new Set(this.#lit), litLinks: new Set(this.spot?.links) };
    const display = (overlay.links.length > 0 && DISPLAYS.find((own) => own === this.display)) || 'lanes';
    const choice = (own: (typeof DISPLAYS)[number]) =>
      html`<button aria-pressed=${own === display} @click=${() => this.emit('argree-display', (this.display = own))}>
        ${say(own)}
      </button>`;
    const turn = (to: number, words: string) =>
      html`<button class="small" ?disabled=${!overlay.units[to]} @click=${() => (this.first = to)}>${words}</button>`;
    const key = (Object.keys(SIGNS) as Status[]).map(
      (status) => html`<span class="key ${status}">${SIGNS[status]} ${say(status)}</span>`,
    );
    return html`<section class="card">
      <div class="heading">
        ${overlay.links.length > 0 ? html`<span class="switch" role="group" aria-label=${say('display')}>${DISPLAYS.map(choice)}</span>` : nothing}
        <span class="row keys">
          ${key}
          <span class="quiet"
            >${display === 'lanes' ? '★' : '▢'} ${say('main')} ${display === 'lanes' ? '' : ` ✕ ${say('attack')}`}</span
          >
          ${display === 'lanes' ? nothing : svgButton(overlay.id)}
        </span>
      </div>
      ${rows.length === 0 ? html`<p class="quiet">${say('noUnits')}</p>` : nothing}
      <div
        class="sheet"
        tabindex="0"
        role="group"
        aria-label=${say('sheet')}
        @click=${this.#pick}
        @keydown=${this.#walk}
      >
        ${display === 'lanes' ? lanesView(scene) : graphView(scene, display === 'overlaid')}
      </div>
      ${
        overlay.units.length > MOST_ROWS
          ? html`<p class="row">
              <span class="quiet">${say('range', first + 1, first + rows.length, overlay.units.length)}</span>
              ${turn(first - MOST_ROWS, say('previous'))} ${turn(first + MOST_ROWS, say('next'))}
            </p>`
          : nothing
      }
    </section>`;
  }
}

define('argree-sheet', ArgreeSheet);
