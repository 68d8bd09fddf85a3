// `argree/recogito`: live findings for Recogito's text-annotator. That has spans only, so the links are kept here.
import type { Argument, Draft, Kind, LinkAnswer, LiveValidator, Span, Unit } from '../api/types.js';
import type { ArgreeFindings } from '../elements/findings.js';

interface Body {
  id: string;
  annotation: string;
  purpose?: string;
  value?: string;
}

/** Recogito's own model of an annotation, as it is without a format adapter. */
interface Mark {
  id: string;
  bodies: Body[];
  target: { annotation: string; selector: { start: number; end: number; quote: string }[] };
}

/** What is needed of a `TextAnnotator`. */
export interface Annotator {
  getAnnotations(): Mark[];
  updateAnnotation(mark: Mark): unknown;
  removeAnnotation(id: string): unknown;
  state: { store: { observe(listener: () => void): void; unobserve(listener: () => void): void } };
}

export interface Connection {
  /** Recogito's spans, with the links and the accepted warnings. */
  readonly annotation: Draft;
  /** Draws a link if the profile allows it, and else says why not. */
  link(premise: string, conclusion: string, kind: Kind, scheme?: string): LinkAnswer;
  /** Makes Recogito and the links show this annotation, whose units must all be Recogito's. */
  update(annotation: Draft): void;
  disconnect(): void;
}

const isTag = (body: Body) => body.purpose === 'tagging';

function unitOf({ id, bodies, target: { selector } }: Mark): Unit {
  const fragments = selector.map(({ start, end }): Span => [start, end]);
  const [start, end] = [Math.min(...fragments.map(([start]) => start)), Math.max(...fragments.map(([, end]) => end))];
  return { id, start, end, label: bodies.find(isTag)?.value, ...(fragments.length > 1 && { fragments }) };
}

/** `element` is the one that Recogito annotates. `onChange` is called after every edit. */
export function connectRecogito(
  annotator: Annotator,
  {
    element,
    validator,
    findings,
    onChange,
  }: { element: Element; validator: LiveValidator; findings: ArgreeFindings; onChange?: (annotation: Draft) => void },
): Connection {
  let annotation: Draft = { units: [], arguments: [] };

  /** A link goes with its unit. */
  function refresh(): void {
    const units = annotator.getAnnotations().map(unitOf);
    const ids = new Set([...units, ...(annotation.arguments ?? [])].map(({ id }) => id));
    const isWhole = ({ premises, conclusion }: Argument) => [...premises, conclusion].every((id) => ids.has(id));
    findings.annotation = annotation = { ...annotation, units, arguments: annotation.arguments?.filter(isWhole) };
    onChange?.(annotation);
  }

  function update(next: Draft): void {
    annotation = next;
    for (const mark of annotator.getAnnotations()) {
      const [old, unit] = [unitOf(mark), next.units.find(({ id }) => id === mark.id)];
      if (!unit) annotator.removeAnnotation(mark.id);
      else if (unit.start !== old.start || unit.end !== old.end || unit.label !== old.label) {
        const { start = 0, end = 0, label } = unit;
        const moved = [{ start, end, quote: element.textContent.slice(start, end) }];
        const tags =
          label === undefined ? [] : [{ id: `${mark.id}-tag`, annotation: mark.id, purpose: 'tagging', value: label }];
        const selector = start === old.start && end === old.end ? mark.target.selector : moved;
        annotator.updateAnnotation({
          ...mark,
          bodies: [...tags, ...mark.bodies.filter((body) => !isTag(body))],
          target: { ...mark.target, selector },
        });
      }
    }
    refresh();
  }

  const listening = new AbortController();
  Object.assign(findings, { validator, target: element });
  findings.addEventListener('argree-change', ({ detail }) => update(detail.annotation), { signal: listening.signal });
  // The store reports each change at once, where the annotator's own events wait for the selection to end.
  annotator.state.store.observe(refresh);
  refresh();
  return {
    get annotation() {
      return annotation;
    },
    link(premise, conclusion, kind, scheme) {
      const answer = validator.canLink(annotation, premise, conclusion, kind);
      const link = {
        id: `${premise} ${kind} ${conclusion} ${Date.now()}`,
        premises: [premise],
        conclusion,
        kind,
        scheme,
      };
      if (answer.allowed) update({ ...annotation, arguments: [...(annotation.arguments ?? []), link] });
      return answer;
    },
    update,
    disconnect() {
      listening.abort();
      annotator.state.store.unobserve(refresh);
    },
  };
}
