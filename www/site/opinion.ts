// The button in a document's view that asks the parser what is probably wrong.
import { type TemplateResult, html } from 'lit';
import { createRef, ref } from 'lit/directives/ref.js';
import { language } from '../viewer/language.js';
import { type Act, actions } from './action.js';
import { chosenParser, modelChooser } from './models.js';
import type { Opened } from './study/opening.js';
import { tell } from './words.js';

export function opinionButton({ remote }: Opened, id: string): TemplateResult {
  const slot = createRef();
  const ask: Act = async (report) => {
    const [view, parser, document] = [
      slot.value!.closest('argree-document')!,
      await chosenParser(report),
      await remote.original(id),
    ];
    view.opinions = (await parser.secondOpinion(document!, { locale: language() })).diagnostics;
  };
  return html`<div slot="opinion" ${ref(slot)}>${actions([[tell('ask'), ask]], modelChooser())}</div>`;
}
