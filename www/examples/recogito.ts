// An annotation page made of Recogito's text-annotator, argree's adapter, and a few controls for labels and links.
import { type TextAnnotation, createTextAnnotator } from '@recogito/text-annotator';
import { html, render, svg } from 'lit';
import { connectRecogito } from '../adapters/recogito.js';
import { type Draft, type Kind, type Unit, Validator, init } from '../api/check.js';
import '../elements/findings.js';

const LABELS = ['MajorClaim', 'Claim', 'Premise'];
const part = (id: string) => document.getElementById(id) as HTMLElement;
const [element, findings] = [
  part('text'),
  document.querySelector('argree-findings') ?? document.createElement('argree-findings'),
];
const text = element.textContent;

await init();
const validator = new Validator(text, { profile: 'essay' });
const annotator = createTextAnnotator<TextAnnotation, TextAnnotation>(element);
let status = '';
const connection = connectRecogito(annotator, {
  element,
  validator,
  findings,
  onChange: (annotation) => queueMicrotask(() => draw(annotation)),
});
addEventListener('resize', () => draw(connection.annotation));

/** The top middle of a unit's first line, within the drawing. */
function anchor(id: string): [number, number] {
  const selector = annotator.getAnnotationById(id)?.target.selector[0] as { range?: Range } | undefined;
  const [box, frame] = [selector?.range?.getClientRects()[0] ?? new DOMRect(), part('arrows').getBoundingClientRect()];
  return [box.x + box.width / 2 - frame.x, box.y - frame.y];
}

function say(message: string): void {
  status = message;
  draw(connection.annotation);
}

function link(event: SubmitEvent): void {
  event.preventDefault();
  const [premise = '', kind, conclusion = ''] = [...new FormData(event.target as HTMLFormElement).values()] as string[];
  say(connection.link(premise, conclusion, kind as Kind).reason ?? '');
}

function draw(annotation: Draft): void {
  const arrows = (annotation.arguments ?? []).map(({ premises: [premise = ''], conclusion, kind }) => {
    const [[x, y], [toX, toY]] = [anchor(premise), anchor(conclusion)];
    return svg`<g class=${kind}><path d="M${x},${y} C${x},${y - 30} ${toX + 20 * Math.sign(x - toX)},${toY - 30} ${toX},${toY}" /></g>`;
  });
  const head = svg`<marker id="head" orient="auto" refX="4" refY="2" markerWidth="5" markerHeight="4"><path d="M0,0L5,2L0,4z" /></marker>`;
  render([head, arrows], part('arrows'));

  const wording = (unit: Unit) => text.slice(unit.start, unit.end);
  const change = (unit: Unit, changed: Unit[]) =>
    connection.update({ ...annotation, units: annotation.units.flatMap((old) => (old === unit ? changed : old)) });
  const rows = annotation.units.map((unit) => {
    const relabel = ({ target }: { target: HTMLSelectElement }) =>
      change(unit, [{ ...unit, label: target.value || undefined }]);
    return html`<p class="row">
      <select aria-label="Label of ${wording(unit)}" @change=${relabel}>
        ${['', ...LABELS].map((label) => html`<option .selected=${label === (unit.label ?? '')}>${label}</option>`)}
      </select>
      <span>${wording(unit)}</span><button @click=${() => change(unit, [])}>Delete</button>
    </p>`;
  });
  const chooser = (name: string) =>
    html`<select name=${name} aria-label=${name} required>
      ${annotation.units.map((unit) => html`<option value=${unit.id}>${wording(unit)}</option>`)}
    </select>`;
  const controls = html`${rows}
    <form class="row" @submit=${link}>
      ${chooser('Premise')}
      <select name="Kind" aria-label="Kind">
        <option value="support">supports</option>
        <option value="attack">attacks</option>
      </select>
      ${chooser('Conclusion')}
      <button>Link</button>
      <button
        type="button"
        class="primary"
        @click=${() => say(findings.reportValidity() ? 'Ready to hand in.' : 'Mend the errors first.')}
      >
        Submit
      </button>
    </form>
    <p role="status" id="answer">${status}</p>`;
  render(controls, part('controls'));
}
