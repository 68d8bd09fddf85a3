// The site's views: the viewer's, and those that need the study itself.
import { html, nothing } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { href } from '../viewer/route.js';
import { TABS, type Tab, documentTab } from '../viewer/viewer.js';
import { say } from '../viewer/words.js';
import './adjudication/documents.js';
import './adjudication/items.js';
import { type Reopen, dataView } from './data.js';
import { opinionButton } from './opinion.js';
import { shareView } from './share.js';
import type { Opened } from './study/opening.js';
import type { Work } from './storage/work.js';
import type { Decision } from './study/saved.js';
import { tell } from './words.js';

export function tabsOf(opened: Opened, work: Work<Decision>, reopen: Reopen): Record<string, Tab> {
  const adjudicate: Tab = {
    title: () => tell('adjudicate'),
    async show(route, { ranked, summary }) {
      const id = route.id ?? ranked[0];
      if (id === undefined || route.of === 'items')
        return html`<argree-item-desk
          .opened=${opened}
          .work=${work}
          .page=${await opened.remote.itemsToSettle(route)}
        ></argree-item-desk>`;
      if (!ranked.includes(id)) throw new Error(say('noDocument', id));
      return html`${keyed(id, html`<argree-document-desk .opened=${opened} .work=${work} .ids=${ranked} .document=${id}></argree-document-desk>`)}
      ${summary.items > 0 ? html`<p><a href=${href({ view: 'adjudicate', of: 'items' })}>${say('items')}</a></p>` : nothing}`;
    },
  };
  return {
    ...TABS,
    document: {
      ...TABS.document,
      show: (route, study) => documentTab(route, study, (id) => opinionButton(opened, id)),
    },
    adjudicate,
    share: { title: () => tell('share'), show: () => shareView(opened) },
    data: { title: () => tell('data'), show: () => dataView(opened, reopen) },
  };
}
