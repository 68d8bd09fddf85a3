// Adjudication of ratings: each item with its votes, the most disputed first.
import { type TemplateResult, html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import { repeat } from 'lit/directives/repeat.js';
import type { RatingLabel } from '../../api/types.js';
import { card, pager, scrolling } from '../../viewer/parts.js';
import { define, valueOf } from '../../viewer/view.js';
import { say } from '../../viewer/words.js';
import { entry } from '../study/saved.js';
import type { Study } from '../study/study.js';
import { tell } from '../words.js';
import { Desk } from './desk.js';

type Page = ReturnType<Study['itemsToSettle']>;

const shown = (label: RatingLabel | null | undefined): string =>
  Array.isArray(label)
    ? label.map(shown).join(', ')
    : typeof label === 'number'
      ? String(Number(label.toFixed(3)))
      : (label ?? '');

class ItemDesk extends Desk {
  static properties = { page: {} };

  declare page: Page;

  #row({ name, votes, gold, consensus }: Page['rows'][number]): TemplateResult {
    const agreed = entry(this.work.entries, 'item', name) ?? null;
    const choose = (label: RatingLabel | null) => this.change('item', name, agreed, label);
    const isChosen = (label: RatingLabel) => JSON.stringify(label) === JSON.stringify(agreed);
    const typed = (words: string) =>
      words === ''
        ? null
        : typeof votes[0]?.given === 'number' && Number.isFinite(Number(words))
          ? Number(words)
          : words;
    const choices = votes
      .toSorted((a, b) => a.label.localeCompare(b.label, 'en', { numeric: true }))
      .map(
        ({ label, given, by }) =>
          html`<button
            aria-pressed=${isChosen(given)}
            title=${by.join(', ')}
            @click=${() => choose(isChosen(given) ? null : given)}
          >
            ${label} <small>× ${by.length}</small>
          </button>`,
      );
    const other = votes.some(({ given }) => isChosen(given)) ? '' : shown(agreed);
    const sureness =
      gold === undefined ? consensus && `${Math.round(100 * consensus.confidence)}%` : `${say('gold')}: ${gold}`;
    return html`<tr>
      <th scope="row">${name}</th>
      <td><span class="tag">${shown(consensus?.label)}</span> <span class="quiet">${sureness}</span></td>
      <td><span class="row">${choices}</span></td>
      <td>
        <input
          size="8"
          aria-label="${tell('otherLabel')}: ${name}"
          .value=${live(other)}
          @change=${(event: Event) => choose(typed(valueOf(event).trim()))}
        />
      </td>
    </tr>`;
  }

  protected render(): TemplateResult {
    const table = html`<table>
      <thead>
        <tr>
          ${[say('item'), tell('consensus'), tell('agreedLabel'), tell('otherLabel')].map((title) => html`<th scope="col">${title}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${repeat(
          this.page.rows,
          ({ name }) => name,
          (item) => this.#row(item),
        )}
      </tbody>
    </table>`;
    return html`${this.toolbar(nothing)}
    ${card(say('items'), [pager(this.page, { view: 'adjudicate', of: 'items' }), scrolling(say('items'), table)])}`;
  }
}

define('argree-item-desk', ItemDesk);
