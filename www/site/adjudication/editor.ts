// A form for one unit of the agreed annotation, and its links.
import { type TemplateResult, html, nothing } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { live } from 'lit/directives/live.js';
import type { Annotation, Argument, Edit, Span, Unit } from '../../api/types.js';
import { quoteText } from '../../viewer/parts.js';
import { quoteOf } from '../../viewer/takes.js';
import { valueOf } from '../../viewer/view.js';
import { say } from '../../viewer/words.js';
import type { Study } from '../study/study.js';
import { tell } from '../words.js';

export type State = ReturnType<Study['settle']>;
export type Editing = (edits: Edit[], annotation?: Annotation) => void;

/** How much of the text around a unit is offered for its new boundaries. */
const CONTEXT = 250;
/** In a long document, a link's target is chosen among the main theses and this many units on either side. */
const NEAREST = 200;

function newId({ units, arguments: links = [] }: Annotation, prefix: string): string {
  const taken = new Set([...units, ...links].map(({ id }) => id));
  let number = taken.size + 1;
  while (taken.has(prefix + number)) number++;
  return prefix + number;
}

/** A text box cannot be changed, but has a caret, so that words can be selected by keyboard too. */
function spanPicker(title: string, text: string, [from, to]: Span, take: (span: Span) => void): TemplateResult {
  const use = ({ target }: { target: Element }) => {
    const { selectionStart, selectionEnd } = target.parentElement!.querySelector('textarea')!;
    const words = text.slice(from + selectionStart, from + selectionEnd);
    const start = from + selectionStart + words.length - words.trimStart().length;
    if (words.trim()) take([start, start + words.trim().length]);
  };
  // A text box would drop a carriage return, and so shift the offsets.
  const shown = text.slice(from, to).replaceAll('\r', ' ');
  return html`<details>
    <summary>${title}</summary>
    <textarea
      rows="7"
      .value=${shown}
      aria-label=${tell('selectWords')}
      title=${tell('selectWords')}
      @beforeinput=${(event: Event) => event.preventDefault()}
    ></textarea>
    <button class="small" @click=${use}>${tell('useSelection')}</button>
  </details>`;
}

function unitFields(
  { annotation, overlay, agreed, schemes }: State,
  unit: Unit,
  own: number,
  edit: Editing,
): TemplateResult {
  const links = annotation.arguments ?? [];
  const outgoing = links.filter(({ premises }) => premises.includes(unit.id));
  const isOffered = (id: string, row: number) =>
    id !== unit.id && (Math.abs(row - own) <= NEAREST || outgoing.some(({ conclusion }) => conclusion === id));
  const others = overlay.units.flatMap(({ marks }, row) =>
    marks
      .filter(({ by, id, main }) => by === agreed && (isOffered(id, row) || (main && row !== own)))
      .map((mark) => [mark.id, `${row + 1}. ${quoteText(quoteOf(overlay, row, mark)).slice(0, 50)}`]),
  );
  const targets = (chosen: string, first: string) =>
    html`<option value="" .selected=${live(others.every(([id]) => id !== chosen))}>${first}</option>
      ${others.map(([id, words]) => html`<option value=${id} .selected=${live(id === chosen)}>${words}</option>`)}`;
  const set = (action: Edit['action'], id: string) => (event: Event) =>
    edit([{ action, id, value: valueOf(event).trim() || undefined }]);
  const withLinks = (changed: Argument[]) => edit([], { ...annotation, arguments: changed });
  const unlink = (link: Argument) =>
    link.premises.length === 1
      ? edit([{ action: 'removeArgument', id: link.id }])
      : withLinks(links.with(links.indexOf(link), { ...link, premises: link.premises.filter((id) => id !== unit.id) }));
  const addLink = (event: Event) =>
    valueOf(event) &&
    withLinks([
      ...links,
      { id: newId(annotation, 'r'), premises: [unit.id], conclusion: valueOf(event), kind: 'support' },
    ]);
  const linkFields = (link: Argument) =>
    html`<div class="fields link">
      <label
        >${tell('target')}<select @change=${set('setConclusion', link.id)}>
          ${targets(link.conclusion, say('undercut'))}
        </select></label
      >
      <label
        >${tell('kind')}
        <select @change=${set('setKind', link.id)}>
          ${(['support', 'attack', 'other'] as const).map((kind) => html`<option value=${kind} .selected=${live(kind === link.kind)}>${say(kind)}</option>`)}
        </select>
      </label>
      <label
        >${tell('scheme')}<input list="schemes" .value=${link.scheme ?? ''} @change=${set('setScheme', link.id)}
      /></label>
      <span class="end"><button class="small" @click=${() => unlink(link)}>${tell('removeLink')}</button></span>
    </div>`;
  const labels = new Set(overlay.units.flatMap(({ marks }) => marks.flatMap(({ label }) => label ?? [])));
  const { text } = overlay;
  const around: Span = [Math.max(0, (unit.start ?? 0) - CONTEXT), (unit.end ?? Infinity) + CONTEXT];
  return html`<div class="fields">
      <label
        >${tell('label')}<input list="labels" .value=${unit.label ?? ''} @change=${set('setLabel', unit.id)}
      /></label>
      <span class="end"
        ><button class="small" @click=${() => edit([{ action: 'removeUnit', id: unit.id }])}>
          ${tell('removeUnit')}
        </button></span
      >
    </div>
    ${outgoing.map(linkFields)}
    <p>
      <select aria-label=${tell('addLink')} @change=${addLink}>
        ${targets('', tell('addLink'))}
      </select>
    </p>
    ${text === undefined ? nothing : spanPicker(tell('moveUnit'), text, around, (span) => edit([{ action: 'moveUnit', id: unit.id, span }]))}
    <datalist id="labels">${[...labels].map((label) => html`<option value=${label}></option>`)}</datalist>
    <datalist id="schemes">${schemes.map((scheme) => html`<option value=${scheme}></option>`)}</datalist>`;
}

export function editorView(state: State, row: number | undefined, edit: Editing): TemplateResult {
  const { annotation, overlay, agreed } = state;
  const id = overlay.units[row ?? -1]?.marks.find(({ by }) => by === agreed)?.id;
  const [unit, { text }] = [annotation.units.find((own) => own.id === id), overlay];
  const add = (span: Span) => edit([{ action: 'addUnit', id: newId(annotation, 'u'), span }]);
  return html`${
    unit
      ? keyed(
          id,
          html`<h3>${say('unit', row! + 1)}</h3>
            ${unitFields(state, unit, row!, edit)}`,
        )
      : html`<p class="quiet">${tell('pickUnit')}</p>`
  }
  ${text === undefined ? nothing : spanPicker(tell('addUnit'), text, [0, text.length], add)}`;
}
