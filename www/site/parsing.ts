// The lower half of the page: paste a text, and parse it in a worker.
import { type TemplateResult, html, nothing, render } from 'lit';
import { messageOf } from '../api/errors.js';
import { counted } from '../api/wording.js';
import { type Annotation, type WorkerParser, loadParser } from '../api/worker.js';
import { ESSAY } from './example.js';
import { graphView } from './graph.js';
import { MODELS, loading, modelFolder } from './models.js';

function markedText(text: string, { units }: Annotation): TemplateResult {
  const pieces = units.flatMap(({ id, label, start, end }, index) => [
    text.slice(units[index - 1]?.end ?? 0, start),
    html`<mark><b>${id} ${label}</b>${text.slice(start, end)}</mark>`,
  ]);
  // prettier-ignore
  return html`<p class="card marked">${pieces}${text.slice(units.at(-1)?.end ?? 0)}</p>`;
}

export function mountParser(section: HTMLElement): void {
  let parser: WorkerParser | undefined;

  async function chosenParser(): Promise<WorkerParser> {
    const name = section.querySelector('select')?.value ?? '';
    if (parser?.info.name === name) return parser;
    parser?.dispose();
    parser = undefined;
    draw('Loading the model…', nothing, true);
    return (parser = await loadParser({
      model: modelFolder(name),
      onProgress: (progress) => draw(loading(progress), nothing, true),
    }));
  }

  async function parse(): Promise<void> {
    const text = section.querySelector('textarea')?.value ?? '';
    try {
      const loaded = await chosenParser();
      draw('Parsing…', nothing, true);
      const started = performance.now();
      const annotation = await loaded.parse(text);
      const time = Math.round(performance.now() - started);
      const status = `Found ${counted(annotation.units.length, 'unit')} in ${time} ms, on ${loaded.backend} (${loaded.device}).`;
      draw(status, html`${markedText(text, annotation)}${graphView({ id: 'text', text }, annotation)}`);
    } catch (error) {
      draw('', html`<p class="card problem" role="alert">${messageOf(error)}</p>`);
    }
  }

  function draw(status: string, result: TemplateResult | typeof nothing, busy = false): void {
    const page = html`<h2>Parse a text</h2>
      <label for="text" class="quiet">
        Put each paragraph on a line of its own. A model is loaded the first time that it is used.
      </label>
      <textarea id="text" rows="10" .defaultValue=${ESSAY}></textarea>
      <div class="row">
        <label>
          Model
          <select>
            ${Object.entries(MODELS).map(([name, summary]) => html`<option value=${name}>${name}: ${summary}</option>`)}
          </select>
        </label>
        <button class="primary" ?disabled=${busy} @click=${parse}>Parse</button>
        <span role="status">${status}</span>
      </div>
      ${result}`;
    render(page, section);
  }

  draw('', nothing);
}
