// The parser's models that the site offers. One is loaded at a time, in a worker, when it is first used.
import { type TemplateResult, html } from 'lit';
import type { Progress } from '../api/parser.js';
import { type WorkerParser, loadParser } from '../api/worker.js';
import { valueOf } from '../viewer/view.js';
import { tell } from './words.js';

const MODELS = ['essay', 'multilingual'] as const;

let chosen: string = MODELS[0];
let loaded: WorkerParser | undefined;

/** The site lies two folders deep in the package, and shares its models. */
export const modelFolder = (name: string) => `../../models/${name}/`;

export const loading = ({ loaded, total }: Progress) => tell('loading', Math.round((100 * loaded) / total));

export function modelChooser(): TemplateResult {
  return html`<select aria-label=${tell('model')} @change=${(event: Event) => (chosen = valueOf(event))}>
    ${MODELS.map((name) => html`<option value=${name} .selected=${name === chosen}>${name}: ${tell(name)}</option>`)}
  </select>`;
}

export async function chosenParser(report: (words: string) => void): Promise<WorkerParser> {
  if (loaded?.info.name === chosen) return loaded;
  loaded?.dispose();
  loaded = undefined;
  return (loaded = await loadParser({
    model: modelFolder(chosen),
    onProgress: (progress) => report(loading(progress)),
  }));
}
