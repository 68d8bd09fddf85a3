// Small pieces that several views draw.
import { type TemplateResult, html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import type { Diagnostic, Measure, Status } from '../api/types.js';
import { figure } from '../api/wording.js';
import { type Route, href } from './route.js';
import { downloadSvg } from './saving.js';
import { PAGE, type Page } from './shelf.js';
import type { Quote, Take, Takes } from './takes.js';
import { measureMeaning, measureName } from './terms.js';
import { say } from './words.js';

export const SIGNS: Record<Status, string> = { agreed: '=', disputed: '≠', 'one-sided': '○' };

export const nameOf = (measure: string) => (measureName.has(measure) ? measureName(measure) : measure);

export function card(title: string, body: unknown, tools: unknown = nothing): TemplateResult {
  return html`<section class="card">
    <div class="heading">
      <h2>${title}</h2>
      ${tools}
    </div>
    ${body}
  </section>`;
}

/** Saves the drawing in the same card. */
export function svgButton(title: string): TemplateResult {
  const save = ({ target }: { target: Element }) => downloadSvg(title, target.closest('.card')!.querySelector('svg')!);
  return html`<button class="small" aria-label=${say('saveChart', title)} @click=${save}>SVG</button>`;
}

export function scrolling(label: string, body: unknown): TemplateResult {
  return html`<div class="scroll" tabindex="0" role="group" aria-label=${label}>${body}</div>`;
}

/** A cell's shade, from 0 to 1. Through the `style` property, it passes a strict content security policy. */
export const shade = (share: number) => `--heat:${Math.max(0, Math.min(1, share)).toFixed(2)}`;

export function figureCard(name: string, measure: Measure, route: Route): TemplateResult {
  const { value, interval, reason, intervalNote } = measure;
  const [low, high] = (interval ?? [value ?? 0, value ?? 0]).map((end) => Math.max(0, end));
  const place = `--low:${low};--high:${high};--value:${Math.max(0, value ?? 0)}`;
  const meaning = measureMeaning.has(name) ? measureMeaning(name) : '';
  return html`<a class="card figure" href=${href(route)}>
    <h2>${nameOf(name)}</h2>
    <strong data-measure=${name}>${figure(value, 2)}</strong>
    <span class="quiet" title=${intervalNote ?? ''}
      >${interval ? say('between', figure(interval[0], 2), figure(interval[1], 2)) : say('noInterval')}</span
    >
    ${value === null ? nothing : html`<span class="gauge" .style=${place}></span>`}
    <p class="quiet">${value === null ? html`${say('undefined')}: <span lang="en">${reason}.</span>` : meaning}</p>
    <code>${name}</code>
  </a>`;
}

export function pager({ total, from }: Omit<Page<unknown>, 'rows'>, route: Route): TemplateResult {
  const link = (to: number, words: string) =>
    to > -PAGE && to < total
      ? html`<a href=${href({ ...route, from: String(Math.max(0, to)) })}>${words}</a>`
      : nothing;
  return html`<p class="row">
    <span class="quiet"
      >${total === 0 ? say('nothing') : say('range', from + 1, Math.min(total, from + PAGE), total)}</span
    >
    ${link(from - PAGE, say('previous'))} ${link(from + PAGE, say('next'))}
  </p>`;
}

export function quoteText({ text, span }: Quote): string {
  return text ?? (span ? say('characters', ...span) : '');
}

export function linkWords({
  kind,
  relation,
  scheme,
  linked,
  undercut,
}: Omit<Take['links'][number], 'premise' | 'target'>): string {
  const name = relation ?? (kind === 'support' || kind === 'attack' || kind === 'other' ? say(kind) : kind);
  return [name, scheme, linked && say('linked'), undercut && say('undercut')].filter(Boolean).join(' · ');
}

const number = (row: number) => html`<span class="number">${row + 1}</span>`;

export function endsView(ends: Quote[], language?: string): TemplateResult[] {
  return ends.map(
    (end) => html`<span class="line">${number(end.row)} <q lang=${language ?? ''}>${quoteText(end)}</q></span>`,
  );
}

/** `none` says what an empty take lacks. */
export function takeView({ by, units, links }: Take, none: string, language?: string): TemplateResult {
  const unitLines = units.map(
    (unit) =>
      html`<span class="line">
        ${number(unit.row)}
        <span>
          ${[unit.label, unit.main && say('main')].filter(Boolean).map((tag) => html`<span class="tag">${tag}</span> `)}
          <q lang=${language ?? ''}>${quoteText(unit)}</q>
        </span>
      </span>`,
  );
  const linkLines = links.map(
    (link) =>
      html`<span class="line"
        >${number(link.premise)} → ${number(link.target)} <span class=${link.kind}>${linkWords(link)}</span></span
      >`,
  );
  return html`<b>${by.join(', ')}</b>
    ${units.length + links.length > 0 ? [unitLines, linkLines] : html`<span class="line quiet">${none}</span>`}`;
}

export const moreView = (more: number) => (more > 0 ? html`<p class="quiet">${say('unlisted', more)}</p>` : nothing);

export function takesView({ ends, takes, more }: Takes, language?: string): TemplateResult {
  const none = say(takes.some(({ units }) => units.length > 0) ? 'noUnit' : 'noLink');
  return html`${endsView(ends, language)}
    <div class="takes">${takes.map((take) => html`<div class="take">${takeView(take, none, language)}</div>`)}</div>
    ${moreView(more)}`;
}

const SEVERITIES = ['error', 'warning', 'hint'];
const MOST_FINDINGS = 50;

export function findingView({ severity, rule, annotator, message }: Diagnostic): TemplateResult {
  return html`<b class=${severity}>${say(severity)}</b> <span class="quiet">${rule} · ${annotator}</span>
    <p>${message}</p>`;
}

/** Errors come first, and hints are folded away. */
export function findingsView(
  findings: Diagnostic[],
  buttons: (finding: Diagnostic) => unknown,
  foldHints = true,
): TemplateResult {
  if (findings.length === 0) return html`<p class="quiet">${say('noFindings')}</p>`;
  const list = (own: Diagnostic[]) =>
    html`<ul class="list findings">
        ${own.slice(0, MOST_FINDINGS).map((finding) => html`<li data-rule=${finding.rule}>${findingView(finding)}${buttons(finding)}</li>`)}
      </ul>
      ${own.length > MOST_FINDINGS ? html`<p class="quiet">${say('range', 1, MOST_FINDINGS, own.length)}</p>` : nothing}`;
  if (!foldHints) return list(findings);
  const [errors = [], warnings = [], hints = []] = SEVERITIES.map((own) =>
    findings.filter(({ severity }) => severity === own),
  );
  return html`${list([...errors, ...warnings])}
  ${
    hints.length > 0
      ? html`<details>
          <summary>${say('hints', hints.length)}</summary>
          ${list(hints)}
        </details>`
      : nothing
  }`;
}

const MOST_OPTIONS = 1000;

/** Leads to the same view of another document. */
export function documentChooser(
  ids: string[],
  id: string,
  view: string,
  mark?: (id: string) => string,
): TemplateResult {
  const [at, go] = [ids.indexOf(id), (to?: string) => void (location.hash = href({ view, id: to }))];
  const near = ids.slice(Math.max(0, at - MOST_OPTIONS / 2)).slice(0, MOST_OPTIONS);
  const step = (to: number, sign: string, label: string) =>
    html`<button
      aria-label="${say('document')}: ${label}"
      ?disabled=${ids[to] === undefined}
      @click=${() => go(ids[to])}
    >
      ${sign}
    </button>`;
  return html`<span class="row chooser">
    ${step(at - 1, '‹', say('previous'))}
    <select
      aria-label=${say('document')}
      @change=${({ target }: { target: HTMLSelectElement }) => go(near[target.selectedIndex])}
    >
      ${near.map((own) => html`<option .selected=${live(own === id)}>${mark?.(own)}${own}</option>`)}
    </select>
    ${step(at + 1, '›', say('next'))}
  </span>`;
}
