// `<argree-document>`: one document's annotations, with their disagreements one by one, and their findings.
import { type PropertyValues, type TemplateResult, html, nothing } from 'lit';
import type { Diagnostic, Overlay } from '../api/types.js';
import { card, findingsView, takesView } from './parts.js';
import './sheet.js';
import { placeOf, spotAt, takesOn } from './takes.js';
import { causeName } from './terms.js';
import { View, define, shortcut } from './view.js';
import { say } from './words.js';

export class ArgreeDocument extends View {
  static properties = { overlay: {}, findings: {}, opinions: {}, place: {}, display: {} };

  /** One of the results of `overlay`. */
  declare overlay: Overlay | undefined;
  declare findings: Diagnostic[] | undefined;
  /** The parser's. They follow whatever is in the slot `opinion`. */
  declare opinions: Diagnostic[] | undefined;
  /** `d`, `u` or `l`, and the index of a dispute, a unit or a link. */
  declare place: string | undefined;
  /** `lanes`, `overlaid` or `beside`. */
  declare display: string | undefined;

  #spot: ReturnType<typeof spotAt>;
  /** The dispute that was last shown. */
  #step = -1;

  protected connect(signal: AbortSignal): void {
    const onKey = (event: KeyboardEvent) => {
      const by = { KeyJ: 1, KeyK: -1 }[shortcut(event) ?? ''];
      if (by && this.checkVisibility()) this.#stepBy(by);
    };
    addEventListener('keydown', onKey, { signal });
    this.addEventListener('argree-place', (event) => (this.place = (event as CustomEvent<string>).detail), { signal });
  }

  protected willUpdate(changed: PropertyValues): void {
    if (changed.has('overlay')) this.#step = -1;
    if (changed.has('overlay') || changed.has('place')) this.#spot = this.overlay && spotAt(this.overlay, this.place);
    if (this.#spot?.cause) this.#step = Number(this.place?.slice(1));
  }

  #stepBy(by: number): void {
    const total = this.overlay?.disputes.length ?? 0;
    if (total > 0) this.emit('argree-place', `d${(this.#step = (Math.max(this.#step + by, -1) + total) % total)}`);
  }

  #spotCard(overlay: Overlay): TemplateResult {
    const [spot, total] = [this.#spot, overlay.disputes.length];
    const link = overlay.links[spot?.links[0] ?? -1];
    const [unit] = spot?.units ?? [];
    const about = unit === undefined ? link && say('link', link.premise + 1, link.target + 1) : say('unit', unit + 1);
    const steps = html`<span class="row">
      <button class="small" @click=${() => this.#stepBy(-1)}>${say('previous')}</button>
      <button class="small" @click=${() => this.#stepBy(1)}>${say('next')}</button>
    </span>`;
    const body = html`<div aria-live="polite">
        ${
          spot
            ? html`<h3>${spot.cause ? causeName(spot.cause) : about}</h3>
                ${takesView(takesOn(overlay, spot, spot.annotators), overlay.language)}`
            : nothing
        }
      </div>
      ${total > 0 ? html`<p class="quiet hint-keys">${say('stepKeys')}</p>` : nothing}`;
    return card(
      spot?.cause ? say('disagreement', this.#step + 1, total) : say('disagreements', total),
      body,
      total > 0 ? steps : nothing,
    );
  }

  protected render(): TemplateResult | typeof nothing {
    const { overlay, findings, opinions } = this;
    if (!overlay) return nothing;
    const show = (finding: Diagnostic) => {
      const place = placeOf(overlay, finding);
      return (
        place && html`<button class="small" @click=${() => this.emit('argree-place', place)}>${say('show')}</button>`
      );
    };
    return html`<div class="desk">
      <argree-sheet .overlay=${overlay} .spot=${this.#spot} .display=${this.display}></argree-sheet>
      <div class="side">
        ${this.#spotCard(overlay)}
        ${
          opinions || this.querySelector('[slot=opinion]')
            ? card(say('opinion'), html`<slot name="opinion"></slot>${opinions && findingsView(opinions, show, false)}`)
            : nothing
        }
        ${findings ? card(say('findings'), findingsView(findings, show)) : nothing}
      </div>
    </div>`;
  }
}

define('argree-document', ArgreeDocument);
