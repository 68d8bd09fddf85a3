// `<argree-overview>`: how good an annotation is, where it is weak, and what to change.
import { type TemplateResult, html, nothing } from 'lit';
import type { Agreement, Cause, ComparedSide, DocumentAgreement, Measure } from '../api/types.js';
import { figure } from '../api/wording.js';
import { barChart } from './charts.js';
import { count } from './language.js';
import { confusionMatrix, pairMatrix } from './matrices.js';
import { card, figureCard, nameOf } from './parts.js';
import { type Route, href } from './route.js';
import type { Shelf } from './shelf.js';
import { type Column, table } from './table.js';
import { causeName, remedy } from './terms.js';
import { View, define, valueOf } from './view.js';
import { say } from './words.js';

const ON_UNITS: Cause[] = ['split-unit', 'boundary-differs', 'missed-leaf', 'missed-inner', 'intermediate-unit'];
const ON_LINKS: Cause[] = ['reversed', 'intermediate-unit', 'serial-vs-parallel', 'other-target', 'link-missing'];

/** The figures that may head the page, in order, and the causes that lower each. */
const HEADLINES: Record<string, Cause[] | undefined> = {
  'units.jaccard': ON_UNITS,
  'labels.alpha': ['label-differs'],
  'links.jaccard': ON_LINKS,
  'links.alpha': ON_LINKS,
  'schemes.match': ['scheme-same-group', 'scheme-other-group'],
  'relations.match': undefined,
  'spans.u-alpha': [...ON_UNITS, 'label-differs'],
  'sentences.f1': [...ON_UNITS, 'label-differs'],
  'labels.percent': ['label-differs'],
  'labels.ac1': ['label-differs'],
};
const MOST_HEADLINES = 5;
const MOST_ADVICE = 4;
const FACETS = ['labels', 'kinds', 'relations', 'groups', 'schemes'] as const;
export const BY_DOCUMENT = ['units.jaccard', 'links.jaccard', 'schemes.match', 'labels.alpha'];

const percent = (share: number) => `${Math.round(100 * share)}%`;
const between = ({ interval }: Measure) => interval?.map((end) => figure(end)).join(' … ');
const defined = (parts: Pick<DocumentAgreement, 'measures'>[], names: string[]) =>
  names.filter((name) => parts.some(({ measures }) => typeof measures[name]?.value === 'number'));

/** The most disputed first. */
export function rankedDocuments({ documents }: Agreement): DocumentAgreement[] {
  const mean = ({ measures }: DocumentAgreement) => {
    const values = BY_DOCUMENT.flatMap((name) => measures[name]?.value ?? []);
    return values.length > 0 ? values.reduce((a, b) => a + b) / values.length : 1;
  };
  const means = new Map(documents.map((own) => [own, mean(own)]));
  return documents.toSorted((a, b) => means.get(a)! - means.get(b)!);
}

function documentsCard(agreement: Agreement) {
  const column = (name: string): Column<DocumentAgreement> => ({
    title: nameOf(name),
    value: ({ measures }) => measures[name]?.value,
    cell: ({ measures }) => figure(measures[name]?.value, 2),
  });
  const columns: Column<DocumentAgreement>[] = [
    {
      title: say('document'),
      value: ({ id }) => id,
      cell: ({ id }) => html`<a href=${href({ view: 'document', id })}>${id}</a>`,
    },
    { title: say('annotators'), value: ({ annotators }) => annotators.length },
    ...defined(agreement.documents, BY_DOCUMENT).map(column),
  ];
  const title = say('worstDocuments');
  return agreement.documents.length > 0 ? card(title, table(title, rankedDocuments(agreement), columns)) : nothing;
}

function adviceCard({ advice }: Agreement) {
  const items = advice.slice(0, MOST_ADVICE).map(
    ({ cause, count, text }) =>
      html`<li>
        <a href=${href({ view: 'examples', causes: cause })}><b>${causeName(cause)}</b></a>
        <span class="quiet">${say('cases', count)}</span>
        <p>${remedy(cause, text)}</p>
      </li>`,
  );
  return items.length > 0
    ? card(
        say('advice'),
        html`<ol class="advice">
          ${items}
        </ol>`,
      )
    : nothing;
}

function causesChart({ analysis }: Agreement) {
  const bars = analysis.causes.map(({ cause, count: value, share }) => ({
    label: causeName(cause),
    note: `${count(value)} · ${percent(share)}`,
    value,
    href: href({ view: 'examples', causes: cause }),
  }));
  return barChart(say('causes'), bars);
}

function distancesChart({ analysis: { distances } }: Agreement) {
  const used = distances.filter(({ links }) => links > 0);
  const bars = used.map(({ paragraphs, disputed, links, rate }) => ({
    label: say('distance', paragraphs),
    note: `${say('rate', disputed, links)} · ${percent(rate)}`,
    value: rate,
    href: href({ view: 'examples', distance: paragraphs }),
  }));
  return barChart(say('distances'), used.length > 1 ? bars : []);
}

function schemesChart({ analysis }: Agreement) {
  const bars = analysis.confusedSchemes.slice(0, 10).map(({ schemes: [a, b], count: value }) => ({
    label: `${a} ↔ ${b}`,
    note: count(value),
    value,
    href: href({ view: 'examples', facet: 'schemes', a, b, either: '' }),
  }));
  return barChart(say('confusedSchemes'), bars);
}

function roundCard(first: ComparedSide, side: ComparedSide, names: string[]) {
  const named = ({ name }: ComparedSide) => (name === 'against' || name === 'corpus' ? say(name) : name);
  const change = (name: string) => side.difference?.[name] ?? { value: null, n: 0 };
  const figures = (title: string, of: (name: string) => Measure | undefined): Column<string> => ({
    title,
    value: (name) => of(name)?.value,
    cell: (name) => figure(of(name)?.value, 2),
  });
  const verdict = ({ interval }: Measure) =>
    interval ? say(interval[0] > 0 ? 'higher' : interval[1] < 0 ? 'lower' : 'level') : '';
  const title = say('rounds', named(side), named(first));
  return card(
    title,
    table(title, names, [
      { title: say('measure'), value: nameOf },
      ...[first, side].map((own) => figures(named(own), (name) => own.measures[name])),
      figures(say('difference'), change),
      { title: say('interval'), value: (name) => `${between(change(name)) ?? '–'} ${verdict(change(name))}` },
    ]),
  );
}

function measuresCard({ measures, methods }: Agreement) {
  const columns: Column<[string, Measure]>[] = [
    { title: say('measure'), value: ([name]) => name },
    { title: say('value'), value: ([, own]) => own.value, cell: ([, own]) => figure(own.value) },
    { title: say('interval'), value: ([, own]) => own.interval?.[0], cell: ([, own]) => between(own) ?? '–' },
    { title: 'n', value: ([, own]) => own.n },
    { title: say('note'), value: ([, own]) => own.reason ?? own.intervalNote ?? '' },
  ];
  return html`<details class="card">
    <summary>${say('allMeasures')}</summary>
    ${table(say('allMeasures'), Object.entries(measures), columns, 100)}
    <p lang="en">${methods}</p>
  </details>`;
}

export class ArgreeOverview extends View {
  static properties = { agreement: {}, tally: {}, notes: {}, measure: { state: true } };

  /** A result of `agree`. */
  declare agreement: Agreement | undefined;
  declare tally: ReturnType<Shelf['tally']> | undefined;
  declare notes: string[] | undefined;
  declare private measure: string | undefined;

  #pairsCard(agreement: Agreement, view: string) {
    const names = defined(agreement.pairs, [...BY_DOCUMENT, 'labels.percent', 'labels.cohen', 'spans.u-alpha']);
    const measure = names.find((name) => name === this.measure) ?? names[0];
    if (measure === undefined) return nothing;
    const choice = html`<select
      class="small"
      aria-label=${say('measure')}
      @change=${(event: Event) => (this.measure = valueOf(event))}
    >
      ${names.map((name) => html`<option value=${name} .selected=${name === measure}>${nameOf(name)}</option>`)}
    </select>`;
    return card(say('pairs'), pairMatrix(agreement, measure, view), choice);
  }

  protected render(): TemplateResult | typeof nothing {
    const { agreement, tally = [] } = this;
    if (!agreement) return nothing;
    const { measures, confusions, comparison: [first, ...sides] = [] } = agreement;
    const labelsView =
      agreement.annotators.some(({ ratings }) => ratings > 0) || agreement.documents.length === 0
        ? 'items'
        : 'examples';
    const routeOf = (name: string): Route =>
      name.startsWith('labels') && labelsView === 'items'
        ? { view: 'items' }
        : name === 'relations.match'
          ? { view: 'examples', facet: 'relations' }
          : { view: 'examples', causes: HEADLINES[name]?.join() };
    const present = Object.keys(HEADLINES).filter((name) => name in measures);
    const known = defined([agreement], present);
    const headlines = (known.length > 0 ? known : present).slice(0, MOST_HEADLINES);
    const caveats = headlines.flatMap((name) => measures[name]?.intervalNote ?? []);
    const notes = [...new Set(caveats), ...agreement.warnings, ...(this.notes ?? [])];
    const findings = tally.map(({ rule, severity, count: value }) => ({
      label: `${say(severity)}: ${rule}`,
      note: count(value),
      value,
      tone: severity,
      href: href({ view: 'examples', rule }),
    }));
    return html`<div class="figures-row">
        ${headlines.map((name) => figureCard(name, measures[name]!, routeOf(name)))}
      </div>
      ${
        notes.length > 0
          ? html`<details class="card notes" ?open=${known.length === 0}>
              <summary>${say('cautions', notes.length)}</summary>
              <ul lang="en">
                ${notes.map((note) => html`<li>${note}</li>`)}
              </ul>
            </details>`
          : nothing
      }
      <div class="cards">
        ${first && sides.map((side) => roundCard(first, side, headlines))} ${adviceCard(agreement)}
        ${causesChart(agreement)} ${documentsCard(agreement)} ${this.#pairsCard(agreement, labelsView)}
        ${distancesChart(agreement)} ${schemesChart(agreement)}
        ${FACETS.filter((facet) => confusions[facet]?.labels[1] !== undefined).map((facet) =>
          confusionMatrix(facet, confusions[facet]!, facet === 'labels' ? labelsView : 'examples'),
        )}
        ${barChart(say('findings'), findings)}
      </div>
      <slot></slot>${measuresCard(agreement)}`;
  }
}

define('argree-overview', ArgreeOverview);
