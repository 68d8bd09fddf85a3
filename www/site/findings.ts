// The list of findings, errors first.
import { type TemplateResult, html, nothing } from 'lit';
import { counted } from '../api/wording.js';
import type { Diagnostic } from '../api/worker.js';

const MOST_SHOWN = 500;

export function findingsView(diagnostics: Diagnostic[]): TemplateResult {
  if (diagnostics.length === 0) return html`<p>No faults were found.</p>`;
  const groups = ['error', 'warning', 'hint'].map((name) => ({
    name,
    found: diagnostics.filter(({ severity }) => severity === name),
  }));
  const totals = groups.filter(({ found }) => found.length > 0).map(({ name, found }) => counted(found.length, name));
  const items = groups
    .flatMap(({ found }) => found)
    .slice(0, MOST_SHOWN)
    .map(
      ({ severity, rule, document, annotator, message }) =>
        html`<li data-rule=${rule}>
          <b class=${severity}>${severity}</b> <span class="quiet">${rule} · ${document} · ${annotator}</span>
          <p>${message}</p>
        </li>`,
    );
  return html`<p>
      ${totals.join(', ')}. ${diagnostics.length > MOST_SHOWN ? `The first ${MOST_SHOWN} are shown.` : nothing}
    </p>
    <ul class="findings card scroll" tabindex="0" aria-label="Findings">
      ${items}
    </ul>`;
}
