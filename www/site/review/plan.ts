// The plan: papers in groups, which can be chosen, dragged, or moved by their buttons.
import { type TemplateResult, html, nothing } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { tell } from '../words.js';
import type { Entry, Writing } from './library.js';
import { word } from './words.js';

type Groups = Writing['groups'];

export interface PlanActions {
  choose: (id: string) => void;
  arrange: (groups: Groups) => void;
  remove: (id: string) => void;
}

export function byline({ authors = [], year }: Entry): string {
  const names = authors.length > 2 ? `${authors[0]!.family} et al.` : authors.map(({ family }) => family).join(' & ');
  return [names, year].filter(Boolean).join(' ');
}

/** The user's order for the papers that it has, then the others as `planned`. */
export function completed(groups: Groups, planned: Groups): Groups {
  const [placed, known] = [groups, planned].map((own) => new Set(own.flatMap(({ papers }) => papers)));
  const only = (own: Groups, keep: (id: string) => boolean) =>
    own.map(({ topic, papers }) => ({ topic, papers: papers.filter(keep) }));
  return [...only(groups, (id) => known!.has(id)), ...only(planned, (id) => !placed!.has(id))].filter(
    ({ papers }) => papers.length > 0,
  );
}

/** Puts a paper beside another, and into its group. */
function moved(groups: Groups, id: string, other: string | undefined): Groups {
  const order = groups.flatMap(({ papers }) => papers);
  if (other === undefined || other === id || !order.includes(id)) return groups;
  const place = ({ topic, papers }: Groups[number]) => {
    // A step into the next group stops at its edge.
    const isCrossing = !papers.includes(id) && Math.abs(order.indexOf(id) - order.indexOf(other)) === 1;
    const isAfter = order.indexOf(id) < order.indexOf(other) !== isCrossing;
    return {
      topic,
      papers: papers.flatMap((own) => (own === id ? [] : own !== other ? [own] : isAfter ? [own, id] : [id, own])),
    };
  };
  return groups.map(place).filter(({ papers }) => papers.length > 0);
}

export function planView(
  groups: Groups,
  entries: Entry[],
  chosen: string,
  uncovered: string[],
  actions: PlanActions,
): TemplateResult {
  const [byId, order] = [new Map(entries.map((entry) => [entry.id, entry])), groups.flatMap(({ papers }) => papers)];
  const rows = groups.flatMap(({ topic, papers }, group) =>
    papers.map((id, at) => ({ id, heading: at === 0 && `${group + 1}. ${topic}` })),
  );
  const row = ({ id, heading }: (typeof rows)[number], at: number) => {
    const entry = byId.get(id) ?? { id };
    const step = (by: number, sign: string, label: string) => {
      const press = ({ target }: { target: HTMLElement }) => {
        actions.arrange(moved(groups, id, order[at + by]));
        target.focus();
      };
      return html`<button class="small" aria-label=${label} title=${label} @click=${press}>${sign}</button>`;
    };
    const drop = (event: DragEvent) =>
      actions.arrange(moved(groups, event.dataTransfer?.getData('text/plain') ?? '', id));
    return html`<li
      draggable="true"
      @dragstart=${(event: DragEvent) => event.dataTransfer?.setData('text/plain', id)}
      @dragover=${(event: Event) => event.preventDefault()}
      @drop=${(event: DragEvent) => (event.preventDefault(), drop(event))}
    >
      ${heading ? html`<h3 class="quiet">${heading}</h3>` : nothing}
      <button class="paper" aria-pressed=${id === chosen} @click=${() => actions.choose(id)}>
        ${entry.title ?? id}
        <span class="quiet"
          >${byline(entry)} ${uncovered.includes(id) ? nothing : html`<b class="done">✓ ${word('cited')}</b>`}</span
        >
      </button>
      ${
        id === chosen
          ? html`<span class="row">
              ${step(-1, '↑', word('up'))} ${step(1, '↓', word('down'))}
              <button class="small" @click=${() => actions.remove(id)}>${tell('remove')}</button>
            </span>`
          : nothing
      }
    </li>`;
  };
  return html`<ol class="plan">
    ${repeat(rows, ({ id }) => id, row)}
  </ol>`;
}
