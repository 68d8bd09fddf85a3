// The first screen: where to drop files, the examples, and the studies that this browser has kept.
import { type TemplateResult, html, nothing } from 'lit';
import { language } from '../viewer/language.js';
import { type Named, chooser } from './dropped.js';
import { EXAMPLES } from './study/inputs.js';
import { forgetStudy, type keptStudies } from './storage/store.js';
import { tell } from './words.js';

export type Kept = Awaited<ReturnType<typeof keptStudies>>;

export const studyQuery = (checksum: string) => checksum.slice(0, 16);

export function startView(kept: Kept, open: (files: Named[]) => void, onRemoved: () => void): TemplateResult {
  const row = ({ checksum, title, opened, work }: Kept[number]) => {
    const remove = () => (work === 0 || confirm(tell('removeWork', title))) && forgetStudy(checksum).then(onRemoved);
    return html`<li class="heading">
      <span>
        <a href="?study=${studyQuery(checksum)}">${title}</a>
        <span class="quiet"
          >${new Date(opened).toLocaleDateString(language())} ${work > 0 ? `· ${tell('keptWork', work)}` : ''}</span
        >
      </span>
      <button class="small" aria-label="${tell('remove')}: ${title}" @click=${remove}>${tell('remove')}</button>
    </li>`;
  };
  return html`<div class="start">
    <h1>${tell('headline')}</h1>
    <p class="lead">${tell('promise')}</p>
    <div class="drop">
      <b>${tell('drop')}</b>
      <p class="quiet">${tell('formats')}</p>
      <div class="row">
        ${chooser(tell('chooseFiles'), open, { look: 'primary' })}
        ${chooser(tell('chooseFolder'), open, { folder: true })}
      </div>
    </div>
    <h2>${tell('tryExample')}</h2>
    <div class="examples">
      ${EXAMPLES.map(
        (name) =>
          html`<a class="card" href="?example=${name}"
            ><b>${tell(name)}</b>
            <p class="quiet">${tell(`${name}About`)}</p></a
          >`,
      )}
    </div>
    ${
      kept.length > 0
        ? html`<h2>${tell('kept')}</h2>
            <ul class="card list">
              ${kept.map(row)}
            </ul>`
        : nothing
    }
  </div>`;
}
