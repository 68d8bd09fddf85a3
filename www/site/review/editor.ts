// The draft: a plain text box, over a copy of its text in which what is still verbatim is shaded.
import { type TemplateResult, html } from 'lit';
import { live } from 'lit/directives/live.js';
import type { Span } from '../../api/types.js';
import { valueOf } from '../../viewer/view.js';
import { word } from './words.js';

const box = () => document.querySelector('textarea');

/** The caret's paragraph, up to the caret. */
export function context(): string {
  const { value = '', selectionStart = 0 } = box() ?? {};
  return value.slice(0, selectionStart).trimEnd().split('\n').at(-1) ?? '';
}

export function insertAtCaret(words: string): void {
  const own = box()!;
  const spaced = (/\S$/.test(own.value.slice(0, own.selectionStart)) ? ' ' : '') + words + ' ';
  own.focus();
  // No other way of inserting text can be undone by the user.
  document.execCommand('insertText', false, spaced);
}

export function editorView(
  text: string,
  verbatim: Span[],
  change: (text: string) => void,
  move: () => void,
): TemplateResult {
  const pieces = verbatim.flatMap(([start, end], at) => [
    text.slice(verbatim[at - 1]?.[1] ?? 0, start),
    html`<mark>${text.slice(start, end)}</mark>`,
  ]);
  // prettier-ignore
  return html`<div class="editor">
    <div aria-hidden="true">${pieces}${text.slice(verbatim.at(-1)?.[1] ?? 0)} </div>
    <textarea aria-label=${word('draft')} aria-describedby="draft-help" .value=${live(text)} @input=${(event: Event) => change(valueOf(event))} @click=${move} @keyup=${move}></textarea>
  </div>
  <p class="quiet" id="draft-help">${word('draftHelp')}</p>`;
}
