// How the saving of work is going.
import { type TemplateResult, html, nothing } from 'lit';
import { tell } from '../words.js';
import type { Work } from './work.js';

export function savingState({ failure, conflicts, entries, unsaved }: Work<unknown>): string {
  return failure !== undefined || conflicts.size > 0 || entries.size === 0
    ? ''
    : tell(unsaved.size > 0 ? 'saving' : 'saved');
}

export function savingWarnings(work: Work<unknown>): TemplateResult {
  const names = [...work.conflicts.keys()].map((key) => `“${key.slice(key.indexOf(' ') + 1)}”`).join(', ');
  const conflict = html`<p class="card problem row" role="alert">
    ${tell('conflict', names)}
    <button @click=${() => work.resolve(true)}>${tell('keepMine')}</button>
    <button @click=${() => work.resolve(false)}>${tell('takeTheirs')}</button>
  </p>`;
  return html`${work.failure === undefined ? nothing : html`<p class="card problem" role="alert">${tell('notSaved', work.failure)}</p>`}
  ${work.conflicts.size > 0 ? conflict : nothing}`;
}

/** Takes in other tabs' work on the way back to this one, and asks before unsaved work is left. */
export function guard(current: () => Work<unknown> | undefined): void {
  addEventListener('focus', () => void current()?.refresh());
  addEventListener('beforeunload', (event) => current()?.unsaved.size && event.preventDefault());
}
