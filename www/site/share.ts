// Files to hand on: the one-file report, and the tables.
import { type TemplateResult, html } from 'lit';
import { loadBytes } from '../api/assets.js';
import { card } from '../viewer/parts.js';
import { say } from '../viewer/words.js';
import { type Act, actions, saving } from './action.js';
import type { Opened } from './study/opening.js';
import { tell } from './words.js';

export function shareView({ remote }: Opened): TemplateResult {
  const page = (texts: boolean) =>
    saving(async () =>
      remote.page(new TextDecoder().decode(await loadBytes(new URL('report.html', location.href))), texts),
    );
  const tables = (['agreement', 'crowd'] as const).flatMap((of) =>
    (['CSV', 'LaTeX'] as const).map((name): [string, Act] => [
      tell('tablesOf', say(of), name),
      saving(() => remote.tables(of, name === 'CSV' ? 'csv' : 'latex')),
    ]),
  );
  const pages = actions([
    [tell('withTexts'), page(true)],
    [tell('withoutTexts'), page(false)],
  ]);
  return html`<div class="cards">
    ${card(
      tell('report'),
      html`<p>${tell('reportAbout')}</p>
        ${pages}`,
    )}
    ${card(
      tell('tables'),
      html`<p>${tell('tablesAbout')}</p>
        ${actions(tables)}`,
    )}
  </div>`;
}
