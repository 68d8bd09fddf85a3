// The playground: annotate a text with `<argree-task>`, and compare the result with the parser's.
import { html, nothing, render } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import type { Annotation, Corpus, Diagnostic, Overlay, Task } from '../api/types.js';
import { overlay } from '../api/worker.js';
import '../viewer/document.js';
import { language } from '../viewer/language.js';
import { valueOf } from '../viewer/view.js';
import { type Act, actions } from './action.js';
import { mountChrome } from './chrome.js';
import { ESSAY } from './made-up/texts.js';
import { chosenParser, modelChooser } from './models.js';
import { tell } from './words.js';

const main = document.querySelector('main')!;
const LABELS = ['MajorClaim', 'Claim', 'Premise'];

/** The first label marks the main thesis. */
const taskOn = (text: string, labels: string[], annotations: Annotation[] = []): Task => ({
  mode: 'graph',
  profile: {
    extends: 'scientific',
    labels: { main: null, ...Object.fromEntries(labels.map((name, at) => [name, { main: at === 0 }])) },
    rules: { 'multiple-main': 'hint', 'missing-scheme': 'off' },
  },
  documents: [{ id: 'text', text, annotations }],
});

let text = ESSAY;
let task = taskOn(text, LABELS);
let verdict: { overlay: Overlay; opinions: Diagnostic[] | undefined } | undefined;

function begin(next: Task): void {
  [task, verdict] = [next, undefined];
  draw();
}

const annotate: Act = () => Promise.resolve(begin(taskOn(text, LABELS)));

const suggestUnits: Act = async (report) => {
  const parser = await chosenParser(report);
  const { units } = await parser.parse(text);
  begin(
    taskOn(
      text,
      parser.info.labels.map(({ name }) => name),
      [{ units }],
    ),
  );
};

const ask: Act = async (report) => {
  const { documents } = JSON.parse(main.querySelector<HTMLInputElement>('argree-task')!.value) as Corpus;
  const own =
    documents?.[0]?.text === text ? (documents[0].annotations ?? []).filter(({ units }) => units.length > 0) : [];
  const document = { id: 'text', text, annotations: own.map((work) => ({ ...work, annotator: tell('you') })) };
  const [parser, started] = [await chosenParser(report), performance.now()];
  const parsed = await parser.parse(text);
  const time = Math.round(performance.now() - started);
  const opinions =
    own.length > 0 ? (await parser.secondOpinion(document, { locale: language() })).diagnostics : undefined;
  const [laid] = await overlay(
    { documents: [{ ...document, annotations: [...document.annotations, { ...parsed, role: 'human' }] }] },
    { profile: task.profile },
  );
  verdict = { overlay: laid!, opinions };
  draw();
  return [tell('parsed', parsed.units.length, time, parser.device)];
};

function draw(): void {
  const page = html`<h1>${tell('playground.html')}</h1>
    <p class="lead">${tell('playAbout')}</p>
    <div class="card">
      <label class="quiet" for="text">${tell('text')}</label>
      <textarea
        id="text"
        rows="7"
        .defaultValue=${ESSAY}
        @input=${(event: Event) => (text = valueOf(event))}
      ></textarea>
      ${actions(
        [
          [tell('annotate'), annotate],
          [tell('suggestUnits'), suggestUnits],
          [tell('ask'), ask],
        ],
        modelChooser(),
      )}
    </div>
    ${verdict ? keyed(verdict, html`<argree-document display="overlaid" .overlay=${verdict.overlay} .opinions=${verdict.opinions}></argree-document>`) : nothing}
    ${keyed(language(), html`<argree-task .task=${task}></argree-task>`)}
    <p class="quiet">
      ${tell('inTools')} <a href="examples/recogito.html">Recogito</a>,
      <a href="examples/label-studio.html">Label Studio</a>
    </p>`;
  render(page, main);
}

mountChrome('playground.html', draw);
