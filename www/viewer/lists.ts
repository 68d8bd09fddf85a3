// The examples behind a figure: places in documents, or rated items.
import { type TemplateResult, html, nothing } from 'lit';
import type { Cause } from '../api/types.js';
import { card, findingView, pager, scrolling, shade, takesView } from './parts.js';
import { type Route, href } from './route.js';
import type { Example, Item, Page } from './shelf.js';
import { causeName } from './terms.js';
import { say } from './words.js';

/** With more labels, a column for each would be mostly empty. */
const MOST_COLUMNS = 10;

function titleOf(whole: string, { causes, first, second, facet = '', a, b, distance, rule }: Route): string {
  const parts = [
    causes
      ?.split(',')
      .filter(causeName.has)
      .map((cause: Cause) => causeName(cause))
      .join('; '),
    [first, second].filter(Boolean).join(' & '),
    a === undefined ? say.has(facet) && say(facet) : `${a} ↔ ${b}`,
    distance && say('distance', distance),
    rule,
  ];
  return [whole, ...parts.filter(Boolean)].join(' · ');
}

export function examplesView(page: Page<Example>, route: Route): TemplateResult {
  const rows = page.rows.map(
    (example) =>
      html`<li>
        <h3>
          <a href=${href({ view: 'document', id: example.document, place: example.place })}>${example.document}</a>
          ${example.cause ? html`<span class="quiet">${causeName(example.cause)}</span>` : nothing}
        </h3>
        ${example.finding && findingView(example.finding)} ${takesView(example, example.language)}
      </li>`,
  );
  return card(titleOf(say('examples'), route), [
    pager(page, route),
    html`<ul class="list examples">
      ${rows}
    </ul>`,
    rows.length > 5 ? pager(page, route) : nothing,
  ]);
}

/** A heat map of votes. */
export function itemsView(page: Page<Item>, route: Route): TemplateResult {
  const labels = [...new Set(page.rows.flatMap(({ votes }) => votes.map(({ label }) => label)))];
  labels.sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
  const [isWide, hasGold] = [labels.length <= MOST_COLUMNS, page.rows.some(({ gold }) => gold !== undefined)];
  const people = [route.first, route.second].filter((name) => name !== undefined);
  const cells = ({ votes }: Item) => {
    if (!isWide)
      return html`<td>
        ${votes.map(({ label, by }) => html`<span class="tag" title=${by.join(', ')}>${label} × ${by.length}</span> `)}
      </td>`;
    const total = votes.reduce((sum, { by }) => sum + by.length, 0);
    return labels.map((label) => {
      const by = votes.find((vote) => vote.label === label)?.by ?? [];
      return html`<td class="heat" .style=${shade(by.length / total)} title=${by.join(', ')}>
        ${total <= 4 ? by.join(', ') : by.length || ''}
      </td>`;
    });
  };
  const table = html`<table class="votes">
    <thead>
      <tr>
        <th scope="col">${say('item')}</th>
        ${(isWide ? labels : [say('votes')]).map((label) => html`<th scope="col" class=${isWide ? 'heat' : ''}>${label}</th>`)}
        ${[...people, ...(hasGold ? [say('gold')] : [])].map((name) => html`<th scope="col">${name}</th>`)}
      </tr>
    </thead>
    <tbody>
      ${page.rows.map(
        (item) =>
          html`<tr>
            <th scope="row">${item.name}</th>
            ${cells(item)}
            ${people.map((name) => html`<td>${item.votes.find(({ by }) => by.includes(name))?.label}</td>`)}
            ${hasGold ? html`<td>${item.gold}</td>` : nothing}
          </tr>`,
      )}
    </tbody>
  </table>`;
  return card(titleOf(say('items'), route), [pager(page, route), scrolling(say('items'), table)]);
}
