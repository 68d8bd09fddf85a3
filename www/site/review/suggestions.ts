// The chosen paper's suggestions, each with its source and place.
import { type TemplateResult, html } from 'lit';
import type { Prompt, Prompts } from '../../api/review.js';
import type { Entry } from './library.js';
import { byline } from './plan.js';
import { word } from './words.js';

const KINDS = ['own', 'citing', 'phrases', 'idea', 'method', 'experiment', 'result', 'conclusion'] as const;
export type Kind = (typeof KINDS)[number];

export function suggestionsView(
  best: Prompts,
  kind: Kind,
  entries: Entry[],
  show: (kind: Kind) => void,
  insert: (prompt: Prompt) => void,
): TemplateResult {
  const lists = { own: best.cited, citing: best.citing, phrases: best.phrases, ...best.aspects };
  const row = (prompt: Prompt) => {
    const { text, paper, section, page, passage } = prompt;
    const source = byline(entries.find(({ id }) => id === paper) ?? { id: paper }) || paper;
    const place = [source, section, page === undefined ? word('paragraph', passage + 1) : word('page', page)];
    return html`<li>
      <p><q>${text}</q></p>
      <span class="source">
        <span class="quiet">${place.filter(Boolean).join(' · ')}</span>
        <button class="small" @click=${() => insert(prompt)}>${word('insert')}</button>
      </span>
    </li>`;
  };
  return html`<p class="row kinds">
      ${KINDS.map((own) => html`<button class="small" aria-pressed=${own === kind} @click=${() => show(own)}>${word(own)}</button>`)}
    </p>
    ${
      lists[kind]?.length
        ? html`<ul class="list suggestions">
            ${lists[kind].map(row)}
          </ul>`
        : html`<p class="quiet">${word('none')}</p>`
    }`;
}
