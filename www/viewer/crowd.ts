// `<argree-crowd>`: a crowd's votes, how they compare with gold, and whom to trust.
import { type TemplateResult, html, nothing } from 'lit';
import type { CrowdSummary } from '../api/snapshot.js';
import type { HeatMap, Measure, Overlay, Worker } from '../api/types.js';
import { figure } from '../api/wording.js';
import { plot } from './charts.js';
import { card, documentChooser, figureCard, scrolling, shade } from './parts.js';
import { href } from './route.js';
import { type Column, table } from './table.js';
import { View, define } from './view.js';
import { say } from './words.js';

const MOST_POINTS = 1000;

const lengthOf = ({ votes }: HeatMap) => Object.values(votes)[0]?.length ?? 0;

function heatMap(map: HeatMap, overlay: Overlay | undefined): TemplateResult {
  const votes = Object.entries(map.votes);
  const words = (at: number) => (overlay?.sentences[at] && overlay.text?.slice(...overlay.sentences[at])) ?? '';
  const rows = Array.from(
    { length: Math.min(lengthOf(map), MOST_POINTS) },
    (_, at) =>
      html`<tr>
        ${votes.map(([, own]) => html`<td class="heat" .style=${shade(own[at]! / map.workers)}>${own[at] || ''}</td>`)}
        <td lang=${overlay?.language ?? ''}><span class="quiet">${at + 1}</span> ${words(at)}</td>
      </tr>`,
  );
  const drawn = html`<table class="votes">
    <thead>
      <tr>
        ${votes.map(([label]) => html`<th scope="col" class="heat">${label}</th>`)}
        <th scope="col">${say('sentence')}</th>
      </tr>
    </thead>
    <tbody>
      ${rows}
    </tbody>
  </table>`;
  return html`<div class="tall">${scrolling(say('heatMap'), drawn)}</div>`;
}

function curveChart({ curve }: CrowdSummary): TemplateResult {
  if (curve.length === 0) return card(say('curve'), html`<p class="quiet">${say('noGold')}</p>`);
  const series = Object.keys(curve[0]!.f1).map((name) => ({
    name,
    points: curve.flatMap(({ minVotes: x, f1: { [name]: y } }) =>
      typeof y === 'number' ? [{ x, y, label: `${name}, ${x}: ${figure(y, 2)}` }] : [],
    ),
  }));
  return plot(say('curve'), [say('minVotes'), 'F1'], series);
}

function lengthChart({ heatMaps, lengthCorrelation: own }: CrowdSummary): TemplateResult {
  const known = heatMaps.filter(({ agreement }) => agreement !== null);
  const points = known.slice(0, MOST_POINTS).map((map) => ({
    x: lengthOf(map),
    y: map.agreement!,
    label: `${map.document}: ${figure(map.agreement, 2)}`,
    href: href({ view: 'crowd', id: map.document }),
  }));
  const caption = own?.reason
    ? `${say('undefined')}: ${own.reason}.`
    : `r = ${figure(own?.r, 2)}, p = ${own?.p?.toPrecision(2)}, n = ${own?.n}.`;
  const part = known.length > points.length ? say('range', 1, points.length, known.length) : '';
  return plot(say('length'), [say('sentences'), 'F1'], [{ points }], html`<p class="quiet">${caption} ${part}</p>`);
}

function workersCard({ workers }: CrowdSummary, view: string): TemplateResult {
  const measured = (title: string, of: (worker: Worker) => Measure): Column<Worker> => ({
    title,
    value: (worker) => of(worker).value,
    cell: (worker) => html`<span title=${of(worker).reason ?? ''}>${figure(of(worker).value, 2)}</span>`,
  });
  const columns: Column<Worker>[] = [
    {
      title: say('worker'),
      value: ({ annotator }) => annotator,
      cell: ({ annotator }) => html`<a href=${href({ view, first: annotator })}>${annotator}</a>`,
    },
    { title: say('tasks'), value: ({ tasks }) => tasks },
    measured(say('competence'), ({ competence }) => competence),
    {
      title: say('interval'),
      value: ({ competence }) => competence.interval?.[0],
      cell: ({ competence }) => competence.interval?.map((end) => figure(end, 2)).join(' … '),
    },
    measured(say('agreement'), ({ agreement }) => agreement),
    measured(say('gold'), ({ gold }) => gold),
    { title: say('seconds'), value: ({ seconds }) => seconds && Math.round(seconds) },
    {
      title: say('flags'),
      value: ({ flags }) => flags.join(),
      cell: ({ flags, twins }) => [
        flags.map((flag) => html`<span class="tag warning">${say(flag)}</span> `),
        twins?.join(', '),
      ],
    },
  ];
  const doubt = ({ flags, competence }: Worker) => (flags.length > 0 ? -10 : 0) + (competence.value ?? 2);
  const used = columns.filter(({ value }) => workers.some((worker) => (value(worker) ?? '') !== ''));
  return card(
    say('workers'),
    table(
      say('workers'),
      workers.toSorted((a, b) => doubt(a) - doubt(b)),
      used,
      20,
    ),
  );
}

export class ArgreeCrowd extends View {
  static properties = { crowd: {}, overlay: {} };

  /** A result of `crowd`. */
  declare crowd: CrowdSummary | undefined;
  /** The document whose votes to show, with its sentences. By default, the first, without them. */
  declare overlay: Overlay | undefined;

  protected render(): TemplateResult | typeof nothing {
    const { crowd, overlay } = this;
    if (!crowd) return nothing;
    const map = crowd.heatMaps.find(({ document }) => document === overlay?.id) ?? crowd.heatMaps[0];
    const view = 'sentences.f1' in crowd.measures ? 'examples' : 'items';
    const ids = crowd.heatMaps.map(({ document }) => document);
    return html`<div class="figures-row">
        ${Object.entries(crowd.measures).map(([name, own]) => figureCard(name, own, { view }))}
      </div>
      ${crowd.warnings.map((warning) => html`<p class="quiet" lang="en">${warning}</p>`)}
      ${
        map
          ? html`${card(say('heatMap'), heatMap(map, overlay), documentChooser(ids, map.document, 'crowd'))}
              <div class="cards">${curveChart(crowd)}${lengthChart(crowd)}</div>`
          : nothing
      }
      ${workersCard(crowd, view)}<slot></slot>`;
  }
}

define('argree-crowd', ArgreeCrowd);
