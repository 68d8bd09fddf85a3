// What the two kinds of adjudication share: the state of saving, undo, and the export.
import { type TemplateResult, html } from 'lit';
import { View, shortcut, valueOf } from '../../viewer/view.js';
import { actions, saving } from '../action.js';
import type { Opened } from '../study/opening.js';
import { type Decision, type Entries, countSettled } from '../study/saved.js';
import { savingState, savingWarnings } from '../storage/warnings.js';
import type { Work } from '../storage/work.js';
import { tell } from '../words.js';

const FORMATS = ['argree', 'brat', 'aif', 'xaif', 'label-studio', 'label-studio-predictions', 'csv', 'dot'];

/** Puts an entry back as it was, and gives the way to put it forward again. */
type Step = () => Step;

export abstract class Desk extends View {
  static properties: typeof View.properties = { opened: {}, work: {} };

  declare opened: Opened;
  declare work: Work<Decision>;

  readonly #past: Step[] = [];
  readonly #future: Step[] = [];
  #format = 'argree';

  /** The work has changed, here or in another tab. */
  protected onWork(): void {
    this.requestUpdate();
  }

  protected onKey?(key: string): void;

  protected connect(signal: AbortSignal): void {
    this.work.addEventListener('change', () => this.onWork(), { signal });
    const onKey = (event: KeyboardEvent) => {
      const key = shortcut(event);
      if (key === 'Control+KeyZ') this.#travel(this.#past, this.#future);
      else if (key === 'Control+Shift+KeyZ' || key === 'Control+KeyY') this.#travel(this.#future, this.#past);
      else if (key) this.onKey?.(key);
    };
    addEventListener('keydown', onKey, { signal });
  }

  protected change<Kind extends keyof Entries>(
    kind: Kind,
    id: string,
    before: Entries[Kind],
    after: Entries[Kind],
  ): void {
    const step =
      (to: Entries[Kind], from: Entries[Kind]): Step =>
      () => (this.work.set(`${kind} ${id}`, to), step(from, to));
    this.#future.length = 0;
    this.#past.push(step(after, before)());
  }

  #travel(from: Step[], to: Step[]): void {
    const step = from.pop();
    if (step) to.push(step());
  }

  protected toolbar(start: unknown): TemplateResult {
    const {
      opened: { remote, facts },
      work,
    } = this;
    const total = facts.inspection.documents + facts.inspection.items;
    const exporting = async () => {
      await work.refresh();
      const [file, open] = [await remote.exportAgreed(work.entries, this.#format), total - countSettled(work.entries)];
      return { ...file, notes: [...(open > 0 ? [tell('unsettled', open, total)] : []), ...file.notes] };
    };
    const formats = html`<select
      aria-label=${tell('format')}
      @change=${(event: Event) => (this.#format = valueOf(event))}
    >
      ${FORMATS.map((format) => html`<option>${format}</option>`)}
    </select>`;
    const state = [tell('progress', countSettled(work.entries), total), savingState(work)].filter(Boolean);
    return html`${savingWarnings(work)}
      <div class="toolbar heading">
        <span class="row">
          ${start}
          <button aria-disabled=${this.#past.length === 0} @click=${() => this.#travel(this.#past, this.#future)}>
            ${tell('undo')}
          </button>
          <button aria-disabled=${this.#future.length === 0} @click=${() => this.#travel(this.#future, this.#past)}>
            ${tell('redo')}
          </button>
          <span class="quiet">${state.join(' · ')}</span>
        </span>
        ${actions(
          [
            [tell('export'), saving(exporting)],
            [tell('downloadWork'), saving(() => work.refresh().then(() => remote.saveWork(work.entries)))],
          ],
          formats,
        )}
      </div>`;
  }
}
