// Heat maps whose cells lead to their examples.
import { type TemplateResult, html } from 'lit';
import type { Agreement, Confusion } from '../api/types.js';
import { figure } from '../api/wording.js';
import { count } from './language.js';
import { card, scrolling, shade } from './parts.js';
import { type Route, href } from './route.js';
import { say } from './words.js';

/** More would not fit a screen. The tables that can be saved have all. */
const MOST_NAMES = 16;

interface Cell {
  words: string;
  heat: number;
  route: Route;
  isFault?: boolean;
}

function matrix(
  title: string,
  names: string[],
  cell: (row: number, column: number) => Cell | undefined,
): TemplateResult {
  const drawn = (row: number, column: number) => {
    const own = cell(row, column);
    if (!own) return html`<td></td>`;
    return html`<td class="heat ${own.isFault ? 'fault' : ''}" .style=${shade(own.heat)}>
      <a href=${href(own.route)} aria-label="${names[row]}, ${names[column]}: ${own.words}">${own.words}</a>
    </td>`;
  };
  const isTight = names.join('').length > 44;
  const table = html`<table class="matrix ${isTight ? 'tight' : ''}">
    <tr>
      <td></td>
      ${names.map((name) => html`<th scope="col" title=${name}><span>${name}</span></th>`)}
    </tr>
    ${names.map(
      (name, row) =>
        html`<tr>
          <th scope="row" title=${name}>${name}</th>
          ${names.map((_, column) => drawn(row, column))}
        </tr>`,
    )}
  </table>`;
  return scrolling(title, table);
}

export function pairMatrix({ pairs, annotators }: Agreement, measure: string, view: string): TemplateResult {
  const active = annotators.toSorted((a, b) => b.documents + b.ratings - (a.documents + a.ratings));
  const all = [...new Set([...active.map(({ annotator }) => annotator), ...pairs.flatMap((pair) => pair.annotators)])];
  const names = all.slice(0, MOST_NAMES * 0.75).sort();
  const values = new Map(
    pairs.map((pair) => [JSON.stringify(pair.annotators.toSorted()), pair.measures[measure]?.value]),
  );
  const drawn = matrix(say('pairs'), names, (row, column) => {
    const [first, second] = [names[row], names[column]].sort();
    const value = values.get(JSON.stringify([first, second])) ?? undefined;
    return value === undefined ? undefined : { words: figure(value, 2), heat: value, route: { view, first, second } };
  });
  return html`${drawn}${all.length > names.length ? html`<p class="quiet">${say('mostActive', names.length)}</p>` : ''}`;
}

export function confusionMatrix(facet: string, { labels, counts }: Confusion, view: string): TemplateResult {
  const title = say('confusion', say.has(facet) ? say(facet) : facet);
  const uses = labels.map((_, at) => counts.reduce((sum, row, own) => sum + row[at]! + counts[at]![own]!, 0));
  const kept = [...labels.keys()]
    .sort((a, b) => uses[b]! - uses[a]!)
    .slice(0, MOST_NAMES)
    .sort((a, b) => a - b);
  const most = Math.max(...counts.map((row) => Math.max(...row)));
  const names = kept.map((at) => labels[at]!);
  const drawn = matrix(title, names, (row, column) => {
    const [pairs, route] = [counts[kept[row]!]![kept[column]!]!, { view, facet, a: names[row], b: names[column] }];
    return pairs ? { words: count(pairs), heat: Math.sqrt(pairs / most), route, isFault: row !== column } : undefined;
  });
  const part = kept.length < labels.length ? say('range', 1, kept.length, labels.length) : '';
  return card(title, [drawn, html`<p class="quiet">${say('confusionHelp')} ${part}</p>`]);
}
