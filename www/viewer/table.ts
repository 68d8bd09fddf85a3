// A table that sorts by any column, and shows its rows a few at a time.
import { type TemplateResult, html, nothing } from 'lit';
import { scrolling } from './parts.js';
import { View, define } from './view.js';
import { say } from './words.js';

export interface Column<Row> {
  title: string;
  /** What it sorts by. Numbers are set to the right. */
  value: (row: Row) => string | number | null | undefined;
  cell?: (row: Row) => unknown;
}

const STEP = 100;

class Table extends View {
  static properties = { label: {}, columns: {}, rows: {}, shown: { type: Number }, order: { state: true } };

  declare label: string;
  declare columns: Column<unknown>[];
  declare rows: unknown[];
  declare shown: number;
  declare private order: { column: number; sign: number } | undefined;

  #sorted(): unknown[] {
    const value = this.order && this.columns[this.order.column]?.value;
    if (!value) return this.rows;
    const sign = this.order!.sign;
    return this.rows.toSorted((first, second) => {
      const [a, b] = [value(first) ?? undefined, value(second) ?? undefined];
      if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
      return sign * (Number(a > b) - Number(a < b));
    });
  }

  protected render(): TemplateResult {
    const { columns, order, shown } = this;
    const rows = this.#sorted().slice(0, shown);
    const kinds = columns.map(({ value }) => (rows.some((row) => typeof value(row) === 'string') ? '' : 'figures'));
    const heading = ({ title }: Column<unknown>, column: number) => {
      const sign = order?.column === column ? order.sign : 0;
      return html`<th scope="col" class=${kinds[column]} aria-sort=${['descending', 'none', 'ascending'][sign + 1]}>
        <button class="bare" @click=${() => (this.order = { column, sign: -sign || 1 })}>${title}</button>
      </th>`;
    };
    const table = html`<table>
      <thead>
        <tr>
          ${columns.map(heading)}
        </tr>
      </thead>
      <tbody>
        ${rows.map(
          (row) =>
            html`<tr>
              ${columns.map(({ value, cell = value }, at) => html`<td class=${kinds[at]}>${cell(row)}</td>`)}
            </tr>`,
        )}
      </tbody>
    </table>`;
    const left = this.rows.length - shown;
    return html`${scrolling(this.label, table)}
    ${left > 0 ? html`<button class="small more" @click=${() => (this.shown += STEP)}>${say('more', left)}</button>` : nothing}`;
  }
}

define('argree-table', Table);

export function table<Row>(label: string, rows: Row[], columns: Column<Row>[], shown = 10): TemplateResult {
  return html`<argree-table label=${label} shown=${shown} .rows=${rows} .columns=${columns}></argree-table>`;
}
