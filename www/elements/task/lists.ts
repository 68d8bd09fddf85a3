// What is shown around the text: the marked spans, the statement at hand with its premises, and a practice's result.
import { type TemplateResult, html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import type { Argument, Grade } from '../../api/types.js';
import type { Placed, Sheet } from './sheet.js';
import { lookOf } from './steps.js';
import type { Words } from './words.js';

export interface View {
  sheet: Sheet;
  words: Words;
  /** Makes an edit, and shows it. */
  edit: (change: () => void) => void;
}

const chosen = (event: Event) => (event.target as HTMLSelectElement).value;
const option = (value: string, current: string | undefined, name = value) =>
  html`<option value=${value} .selected=${live(value === (current ?? ''))}>${name}</option>`;
const short = (text: string) => (text.length > 70 ? `${text.slice(0, 68).replace(/\p{Surrogate}$/u, '')}…` : text);
const numbered = (sheet: Sheet, unit: Placed) => `${sheet.work.units.indexOf(unit) + 1}. ${short(sheet.quote(unit))}`;

export function spansView({ sheet, words, edit }: View): TemplateResult {
  const row = (unit: Placed) => {
    const quote = short(sheet.quote(unit));
    const labels = html`<select
      aria-label="${words.label}: ${quote}"
      @change=${(event: Event) => edit(() => sheet.relabel(unit.id, chosen(event)))}
    >
      ${sheet.labels.map((label) => option(label, unit.label))}
    </select>`;
    return html`<li class="row">
      <span class="grow"><span class=${lookOf(sheet, unit)}>${quote}</span></span>
      ${sheet.step === 'spans' && sheet.labels.length > 1 ? labels : nothing}
      <button
        type="button"
        aria-label="${words.remove}: ${quote}"
        @click=${() => edit(() => sheet.unmark([unit.start, unit.end]))}
      >
        ${words.remove}
      </button>
    </li>`;
  };
  return html`<ul class="parts">
    ${sheet.work.units.map(row)}
  </ul>`;
}

/** Leads outward from the main thesis, one statement at a time. */
export function statementView({ sheet, words, edit }: View): TemplateResult {
  const { outward, target } = sheet;
  const next = target && outward[outward.indexOf(target) + 1];
  const go = (id: string | undefined) => edit(() => (sheet.work = { ...sheet.work, target: id }));
  return html`<div class="statement">
    <div class="row">
      <select class="grow" aria-label=${words.statement} @change=${(event: Event) => go(chosen(event))}>
        ${outward.map((unit) => option(unit.id, target?.id, numbered(sheet, unit)))}
      </select>
      <button type="button" @click=${() => go((next ?? outward[0])?.id)}>${words.nextStatement}</button>
    </div>
    <blockquote aria-live="polite">${target && sheet.quote(target)}</blockquote>
  </div>`;
}

function schemeView({ sheet, words, edit }: View, link: Argument, quote: string): TemplateResult {
  const groups = sheet.validator.schemes();
  const question = groups.flatMap(({ schemes }) => schemes).find(({ name }) => name === link.scheme)?.question;
  const choose = (event: Event) => edit(() => sheet.amend(link.id, { scheme: chosen(event) || undefined }));
  return html`<select aria-label="${words.scheme}: ${quote}" @change=${choose}>
      ${option('', link.scheme, `${words.scheme}…`)}
      ${groups.map(({ name, question, schemes }) => html`<optgroup label=${question ? `${name}: ${question}` : name}>${schemes.map(({ name }) => option(name, link.scheme))}</optgroup>`)}
    </select>
    ${question ? html`<span class="quiet question">${question}</span>` : nothing}`;
}

/** The links to the statement at hand. */
export function premisesView(view: View): TemplateResult {
  const { sheet, words, edit } = view;
  const premises = sheet.work.units.flatMap((unit) => {
    const link = sheet.linkBetween(unit.id, sheet.target?.id);
    return link ? { unit, link } : [];
  });
  const row = ({ unit, link }: (typeof premises)[number], at: number) => {
    const [quote, before] = [numbered(sheet, unit), premises[at - 1]?.link];
    const join = () => edit(() => sheet.join(unit.id, link, before === link ? undefined : before));
    const together = html`<label
      ><input type="checkbox" .checked=${live(before === link)} @change=${join} /> ${words.together}</label
    >`;
    return html`<li class="row">
      <span class="grow"><b class="marked ${link.kind}">${words.kinds[link.kind]}</b> ${quote}</span>
      ${before?.kind === link.kind ? together : nothing}
      ${(sheet.settings.hasSchemes || sheet.layout.wantsSchemes) && before !== link ? schemeView(view, link, quote) : nothing}
      <button
        type="button"
        aria-label="${words.remove}: ${quote}"
        @click=${() => edit(() => sheet.unlink(unit.id, link.conclusion))}
      >
        ${words.remove}
      </button>
    </li>`;
  };
  return html`<ul class="parts">
    ${premises.map(row)}
  </ul>`;
}

export function gradeView({ score, passed, feedback }: Grade, words: Words): TemplateResult {
  const kinds: Record<string, string | undefined> = words.kinds;
  const item = ({ slip, quotes, expected }: Grade['feedback'][number]) =>
    html`<li>
      ${words.slips[slip]}: ${quotes.map((quote) => `“${quote}”`).join(' → ')}
      ${expected ? html`<b>${quotes.length > 1 ? (kinds[expected] ?? expected) : expected}</b>` : nothing}
    </li>`;
  return html`<p><b>${Math.floor(100 * score + 1e-6)}%. ${passed ? words.passed : words.failed}</b></p>
    <ul>
      ${feedback.map(item)}
    </ul>`;
}
