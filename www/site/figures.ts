// The three levels of agreement, overall and by document.
import { type TemplateResult, html, nothing } from 'lit';
import { figure } from '../api/wording.js';
import type { Agreement } from '../api/worker.js';

const LEVELS: { title: string; name: string; dice?: string; meaning: string }[] = [
  {
    title: 'Units',
    name: 'units.jaccard',
    dice: 'units.dice',
    meaning: 'Of the units that either marked, the share that both did (Jaccard).',
  },
  {
    title: 'Links',
    name: 'links.jaccard',
    dice: 'links.dice',
    meaning: 'Of the links between shared units, the share that both drew (Jaccard).',
  },
  {
    title: 'Schemes',
    name: 'schemes.match',
    meaning: 'Of the shared links with schemes, the share with the same one.',
  },
];

const LABELS: (typeof LEVELS)[number] = {
  title: 'Labels',
  name: 'labels.alpha',
  meaning: "Agreement on labels beyond chance (Krippendorff's alpha).",
};

export function figuresView({ measures, documents }: Agreement): TemplateResult {
  const cards = [...LEVELS, LABELS]
    .filter(({ name }) => name in measures)
    .map(({ title, name, dice, meaning }) => {
      const { value, reason, interval } = measures[name] ?? {};
      const asDice = dice ? `As Dice: ${figure(measures[dice]?.value, 2)}.` : '';
      return html`<div class="card">
        <h3>${title}</h3>
        <strong data-measure=${name}>${figure(value, 2)}</strong>
        ${interval ? html`<span class="quiet">95%: ${interval.map((end) => figure(end, 2)).join(' to ')}</span>` : nothing}
        <p class="quiet">${reason === undefined ? `${meaning} ${asDice}` : `Undefined: ${reason}.`}</p>
      </div>`;
    });
  const rows = documents.map(
    ({ id, annotators, measures }) =>
      html`<tr>
        <th scope="row">${id}</th>
        <td>${annotators.join(', ')}</td>
        ${LEVELS.map(({ name }) => html`<td>${figure(measures[name]?.value, 2)}</td>`)}
      </tr>`,
  );
  const table = html`<div class="card scroll" tabindex="0" role="group" aria-label="Agreement by document">
    <table>
      <thead>
        <tr>
          ${['Document', 'Annotators', ...LEVELS.map(({ title }) => title)].map((title) => html`<th scope="col">${title}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows}
      </tbody>
    </table>
  </div>`;
  return html`<div class="figures">${cards}</div>
    ${rows.length > 0 ? table : nothing}`;
}
