// `<argree-viewer>`: all the views of one study, by the page's hash.
import { type PropertyValues, type TemplateResult, html, nothing } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { until } from 'lit/directives/until.js';
import { messageOf } from '../api/errors.js';
import type { Snapshot, Summary } from '../api/snapshot.js';
import { figure } from '../api/wording.js';
import './crowd.js';
import './document.js';
import { examplesView, itemsView } from './lists.js';
import { BY_DOCUMENT, rankedDocuments } from './overview.js';
import { documentChooser, nameOf } from './parts.js';
import { type Route, currentRoute, href } from './route.js';
import { Shelf, type Source } from './shelf.js';
import { View, define } from './view.js';
import { say } from './words.js';

export interface Study {
  source: Source;
  summary: Summary;
  /** The ids of all documents, the most disputed first. */
  ranked: string[];
}

export interface Tab {
  /** Without one, it is reached only by links. */
  title?: (study: Study) => string | false;
  show(route: Route, study: Study): unknown;
}

/** A link to the view then leads to the same place in it. */
const remember = (name: string) => (event: CustomEvent<string>) =>
  history.replaceState(null, '', href({ ...currentRoute(), [name]: event.detail }));

/** `extra` goes inside the element. */
export async function documentTab(route: Route, { source, ranked, summary }: Study, extra?: (id: string) => unknown) {
  const { id = ranked[0] ?? '', place = 'd0', display } = route;
  const found = await source.document(id);
  if (!found) throw new Error(say('noDocument', id));
  const shown = html`<argree-document
    .overlay=${found.overlay}
    .findings=${found.findings}
    .place=${place}
    .display=${display}
    @argree-place=${remember('place')}
    @argree-display=${remember('display')}
    >${extra?.(id)}</argree-document
  >`;
  const measures = Object.entries(summary.agreement.documents.find((own) => own.id === id)?.measures ?? {});
  const figures = measures
    .filter(([name, { value }]) => value !== null && BY_DOCUMENT.includes(name))
    .map(([name, { value }]) => html`<span class="quiet">${nameOf(name)} <b>${figure(value, 2)}</b></span>`);
  return html`<div class="row toolbar">
      ${documentChooser(ranked, id, 'document')}<b>${found.overlay.title}</b>${figures}
    </div>
    ${keyed(found, shown)}`;
}

export const TABS = {
  overview: {
    title: () => say('overview'),
    show(_, { source, summary: { agreement, notes, items } }) {
      const votes = async () => itemsView(await source.items({}), { view: 'items' });
      return html`<argree-overview .agreement=${agreement} .notes=${notes} .tally=${until(source.tally(), [])}>
        ${items > 0 ? until(votes()) : nothing}
      </argree-overview>`;
    },
  },
  document: {
    title: ({ ranked }) => ranked.length > 0 && say('documents'),
    show: (route, study) => documentTab(route, study),
  },
  items: {
    title: ({ summary }) => summary.items > 0 && say('items'),
    show: async (route, { source }) => itemsView(await source.items(route), route),
  },
  examples: { show: async (route, { source }) => examplesView(await source.examples(route), route) },
  crowd: {
    title: ({ summary }) => summary.agreement.pairs.length > 1 && say('crowd'),
    async show({ id }, { source, summary }) {
      const crowd = await source.crowd();
      if (typeof crowd === 'string') throw new Error(crowd);
      const shown = id ?? crowd.heatMaps[0]?.document;
      const overlay = shown === undefined ? undefined : (await source.document(shown))?.overlay;
      const votes = summary.items > 0 ? itemsView(await source.items({}), { view: 'items' }) : nothing;
      return html`<argree-crowd .crowd=${crowd} .overlay=${overlay}>${votes}</argree-crowd>`;
    },
  },
} satisfies Record<string, Tab>;

export class ArgreeViewer extends View {
  static properties = { snapshot: {}, source: {}, tabs: {}, page: { state: true }, isBusy: { state: true } };

  /** A result of `snapshot`. */
  declare snapshot: Snapshot | undefined;
  /** In its place: the same, piece by piece. */
  declare source: Source | undefined;
  declare tabs: Record<string, Tab> | undefined;
  declare private page: { view: string; body: unknown; study: Study } | undefined;
  declare private isBusy: boolean;

  #study: Promise<Study> | undefined;
  #turn = 0;

  protected connect(signal: AbortSignal): void {
    addEventListener('hashchange', () => void this.#show(), { signal });
  }

  protected willUpdate(changed: PropertyValues): void {
    if (changed.has('snapshot') && this.snapshot) this.source = new Shelf(this.snapshot);
    const { source } = this;
    if (!source || !(changed.has('source') || changed.has('snapshot'))) return;
    this.#study = Promise.resolve(source.summary()).then((summary) => {
      const ranked = rankedDocuments(summary.agreement).map(({ id }) => id);
      return { source, summary, ranked: [...new Set([...ranked, ...summary.documents])] };
    });
    void this.#show();
  }

  async #show(): Promise<void> {
    const [turn, route, study] = [++this.#turn, currentRoute(), await this.#study];
    if (!study) return;
    const tabs: Record<string, Tab> = this.tabs ?? TABS;
    const view = Object.hasOwn(tabs, route.view ?? '') ? route.view! : 'overview';
    this.isBusy = true;
    let body: unknown;
    try {
      body = await tabs[view]?.show(route, study);
    } catch (error) {
      body = html`<p class="card problem" role="alert">${messageOf(error)}</p>`;
    }
    if (turn !== this.#turn) return;
    const isNew = this.page !== undefined && (this.page.view !== view || route.from !== undefined);
    [this.page, this.isBusy] = [{ view, body, study }, false];
    if (!isNew) return;
    await this.updateComplete;
    // The link that was followed may have gone, and must not take the keyboard's place with it.
    if (!this.shadowRoot?.activeElement?.closest('nav'))
      this.renderRoot.querySelector<HTMLElement>('.page')?.focus({ preventScroll: true });
    if (this.getBoundingClientRect().top < 0) this.scrollIntoView();
  }

  protected render(): TemplateResult {
    const status = html`<span class="quiet busy" role="status"
      >${this.isBusy || !this.page ? say('working') : ''}</span
    >`;
    if (!this.page) return status;
    const { view, body, study } = this.page;
    const links = Object.entries<Tab>(this.tabs ?? TABS).map(([name, tab]) => {
      const title = tab.title?.(study);
      return title
        ? html`<a href=${href({ view: name })} aria-current=${name === view ? 'page' : 'false'}>${title}</a>`
        : nothing;
    });
    return html`<nav class="tabs" aria-label=${say('views')}>${links}${status}</nav>
      <div class="page" tabindex="-1">${body}</div>`;
  }
}

define('argree-viewer', ArgreeViewer);
