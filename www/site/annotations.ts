// The upper half of the page: open files, and see their findings, figures and graphs.
import { type TemplateResult, html, nothing, render } from 'lit';
import { messageOf } from '../api/errors.js';
import { counted } from '../api/wording.js';
import { type Agreement, type Corpus, type Diagnostic, type InputFile, agree, check, read } from '../api/worker.js';
import { chosenFiles, droppedFiles } from './dropped.js';
import { exampleFiles } from './example.js';
import { figuresView } from './figures.js';
import { findingsView } from './findings.js';
import { graphView } from './graph.js';

interface Opened {
  corpus: Corpus;
  agreement: Agreement;
  diagnostics: Diagnostic[];
  profile: string;
  /** The index of the document whose graphs are shown. */
  shown: number;
}

export function mountAnnotations(section: HTMLElement): void {
  let opened: Opened | undefined;
  let problem: string | undefined;
  let running: AbortController | undefined;

  /** A newer request cancels an older one. After a failure, what was open stays open. */
  async function open(load: (signal: AbortSignal) => Promise<Corpus>, profile: string, shown?: number): Promise<void> {
    running?.abort();
    const { signal } = (running = new AbortController());
    problem = undefined;
    draw();
    try {
      const corpus = await load(signal);
      const { diagnostics } = await check(corpus, { profile, signal });
      const agreement = await agree(corpus, { profile, signal });
      const firstShared = corpus.documents?.findIndex(({ id }) => id === agreement.documents[0]?.id) ?? 0;
      opened = { corpus, agreement, diagnostics, profile, shown: shown ?? Math.max(0, firstShared) };
    } catch (error) {
      if (signal.aborted) return;
      problem = messageOf(error);
    }
    running = undefined;
    draw();
  }

  function openFiles(files: Promise<InputFile[]>, profile = 'basic'): void {
    void open(async (signal) => read(await files, { signal }), profile);
  }

  function chooser(label: string, folder: boolean): TemplateResult {
    const choose = ({ target }: { target: HTMLInputElement }) => {
      if (target.files?.length) openFiles(chosenFiles(target.files));
      target.value = '';
    };
    const press = ({ target }: { target: HTMLElement }) => (target.nextElementSibling as HTMLInputElement).click();
    return html`<button @click=${press}>${label}</button>
      <input type="file" hidden multiple ?webkitdirectory=${folder} @change=${choose} />`;
  }

  function results(state: Opened): TemplateResult {
    const { corpus, agreement, diagnostics, profile, shown } = state;
    const documents = corpus.documents ?? [];
    const annotators = new Set(documents.flatMap(({ annotations = [] }) => annotations.map((work) => work.annotator)));
    const current = documents[shown];
    const setProfile = ({ target }: { target: HTMLSelectElement }) =>
      void open(() => Promise.resolve(corpus), target.value, shown);
    const show = ({ target }: { target: HTMLSelectElement }) => {
      state.shown = target.selectedIndex;
      draw();
    };
    const graphs = current?.annotations?.map((annotation) => {
      const own = diagnostics.filter(
        (finding) => finding.document === current.id && finding.annotator === annotation.annotator,
      );
      return graphView(
        current,
        annotation,
        new Set(own.filter(({ severity }) => severity !== 'hint').flatMap((finding) => finding.units)),
      );
    });
    return html`<h2>Agreement</h2>
      <p>
        ${documents.length > 0 ? `${counted(documents.length, 'document')} by ${counted(annotators.size, 'annotator')}.` : agreement.methods.split('. ')[0] + '.'}
      </p>
      ${figuresView(agreement)}
      ${[agreement.alignment, ...agreement.warnings, ...(corpus.notes ?? [])].map((note) => html`<p class="quiet">${note}</p>`)}
      <h2>Findings</h2>
      <div class="row">
        <label
          >Profile
          <select @change=${setProfile}>
            ${['basic', 'scientific', 'essay', 'microtext', 'debate'].map((name) => html`<option .selected=${name === profile}>${name}</option>`)}
          </select>
        </label>
      </div>
      ${findingsView(diagnostics)}
      <h2>Graphs</h2>
      <div class="row">
        <label
          >Document
          <select @change=${show}>
            ${documents.map(({ id }, index) => html`<option .selected=${index === shown}>${id}</option>`)}
          </select>
        </label>
        <span class="quiet"
          >Solid lines support, dashed ones attack. A unit with a thick border has an error or a warning.</span
        >
      </div>
      ${graphs}`;
  }

  function draw(): void {
    const page = html`<div class="drop">
        <b>Drop annotation files, folders or a zip here</b>
        <p class="quiet">
          Exports of brat, Label Studio, doccano, INCEpTION, Prodigy, Recogito or OVA; crowd results; tables
        </p>
        <div class="row">
          <button class="primary" @click=${() => openFiles(Promise.resolve(exampleFiles()), 'scientific')}>
            Open the example
          </button>
          ${chooser('Choose files', false)} ${chooser('Choose a folder', true)}
        </div>
      </div>
      <p role="status">${running ? 'Reading…' : nothing}</p>
      ${problem === undefined ? nothing : html`<p class="card problem" role="alert">${problem}</p>`}
      ${opened ? results(opened) : nothing}`;
    render(page, section);
  }

  // Files may land anywhere on the page, while dragged text is left to the text box.
  const onFileDrag = (type: 'dragover' | 'dragleave' | 'drop') =>
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      document.body.classList.toggle('dragging', type === 'dragover');
      if (type === 'drop') openFiles(droppedFiles(event.dataTransfer));
    });
  (['dragover', 'dragleave', 'drop'] as const).forEach(onFileDrag);
  draw();
}
