// The review page: the plan, the draft and the suggestions, side by side.
import { type TemplateResult, html, nothing, render } from 'lit';
import type { Problem, Prompt } from '../../api/review.js';
import { card } from '../../viewer/parts.js';
import { type Act, actions, saving } from '../action.js';
import { mountChrome } from '../chrome.js';
import { type Named, chooser, onDrop } from '../dropped.js';
import { guard, savingState, savingWarnings } from '../storage/warnings.js';
import { tell } from '../words.js';
import { context, editorView, insertAtCaret } from './editor.js';
import { planView } from './plan.js';
import { Session } from './session.js';
import { type Kind, suggestionsView } from './suggestions.js';
import { word } from './words.js';

const session = new Session(draw, context);
const add = (files: Named[] | Promise<Named[]>) => session.add(files);
let kind: Kind = 'own';

function citation(...ids: string[]): string {
  const keys = [...new Set(ids)].map(
    (id) => session.advice?.state.keys[session.entries.findIndex((entry) => entry.id === id)],
  );
  return `[@${keys.join('; @')}]`;
}

function insert({ text, paper }: Prompt): void {
  if (kind === 'phrases') return insertAtCaret(text);
  // The source's own reference numbers would mean other works here.
  const [, words = '', stop = ''] = /^(.*?)([.!?。]?)$/s.exec(text.replace(/\s*\[\d[\d,;\s–-]*\]/g, '')) ?? [];
  session.write({ quotations: [...session.writing.quotations, { paper, text: words }] });
  insertAtCaret(`${words} ${citation(paper, session.chosen)}${stop}`);
}

function problemsView(): TemplateResult {
  const list = (problems: Problem[]) =>
    html`<ul lang="en">
      ${problems.map(({ file, line, cause }) => html`<li>${file}${line === undefined ? '' : `:${line}`}: ${cause}</li>`)}
    </ul>`;
  const [skipped = [], lacking = []] = [true, false].map((own) =>
    session.problems.filter((problem) => problem.skipped === own),
  );
  return html`${savingWarnings(session.work)}
  ${session.failure === undefined ? nothing : html`<p class="card problem" role="alert">${session.failure}</p>`}
  ${skipped.length > 0 ? html`<div class="card problem broken" role="alert" tabindex="0">${word('leftOut')}${list(skipped)}</div>` : nothing}
  ${
    lacking.length > 0
      ? html`<details class="card broken" open tabindex="0">
          <summary>${word('remarks', lacking.length)}</summary>
          ${list(lacking)}
        </details>`
      : nothing
  }`;
}

function startView(): TemplateResult {
  const example = () =>
    add(import(/* webpackChunkName: "made-up-papers" */ '../made-up/papers.js').then(({ paperFiles }) => paperFiles()));
  return html`<div class="start">
    <h1>${word('headline')}</h1>
    <p class="lead">${word('promise')}</p>
    <div class="drop">
      <b>${word('drop')}</b>
      <p class="quiet">${word('formats')}</p>
      <div class="row">
        ${chooser(tell('chooseFiles'), add, { look: 'primary' })} <button @click=${example}>${word('example')}</button>
      </div>
    </div>
  </div>`;
}

function deskView(): TemplateResult {
  const { entries, writing, chosen, advice, library } = session;
  const { uncovered = entries.map(({ id }) => id), unknown = [], verbatim = [] } = advice?.state ?? {};
  const exports = (['Markdown', 'LaTeX'] as const).map((name): [string, Act] => [
    word('export', name),
    saving(() => library.export(session.writing, name === 'LaTeX' ? 'latex' : 'markdown')),
  ]);
  const plan = planView(writing.groups, entries, chosen, uncovered, {
    choose: (id) => ((session.chosen = id), session.update()),
    arrange: (groups) => session.write({ groups }),
    remove: (id) => session.remove(id),
  });
  const remarks = [
    verbatim.length > 0 && word('verbatim', verbatim.length),
    unknown.length > 0 && word('unknown', unknown.join(', ')),
  ];
  const best = advice?.best?.paper === chosen ? advice.best : undefined;
  return html`<div class="heading toolbar">
      <span class="row">
        <h1>${tell('review.html')}</h1>
        ${chooser(word('add'), add)} <button @click=${() => session.replace()}>${word('anew')}</button>
        <span class="quiet">${savingState(session.work)}</span>
      </span>
      ${actions([...exports, [tell('downloadWork'), saving(() => library.save(session.writing))]])}
    </div>
    <div class="writing">
      ${card(
        word('plan'),
        html`<p class="quiet" role="status">${word('uncovered', uncovered.length, entries.length)}</p>
          ${plan}`,
        html`<button class="small" @click=${() => session.replan()}>${word('replan')}</button>`,
      )}
      ${card(
        word('draft'),
        editorView(
          writing.text,
          verbatim,
          (text) => session.write({ text }),
          () => session.update(),
        ),
        html`<span class="quiet" role="status">${remarks.filter(Boolean).join(' · ')}</span>`,
      )}
      ${card(
        word('suggestions'),
        best ? suggestionsView(best, kind, entries, (own) => ((kind = own), draw()), insert) : nothing,
        html`<button class="small" ?disabled=${!best} @click=${() => insertAtCaret(citation(chosen))}>
          ${word('cite')}
        </button>`,
      )}
    </div>`;
}

function draw(): void {
  const progress = html`<div class="card row progress">
    <progress aria-label=${word('adding')}></progress><span role="status">${word('adding')}</span>
  </div>`;
  const isBegun = session.writing.groups.length > 0 || session.writing.text !== '' || session.entries.length > 0;
  render(
    [session.isBusy ? progress : nothing, problemsView(), isBegun ? deskView() : startView()],
    document.querySelector('main')!,
  );
}

mountChrome('review.html', draw);
onDrop(add);
guard(() => session.work);
