// One annotation as a drawing: conclusions on the left, and a dot for each argument.
import dagre from '@dagrejs/dagre';
import { type TemplateResult, html, svg } from 'lit';
import { counted } from '../api/wording.js';
import type { Annotation, Document } from '../api/worker.js';

const UNIT = { width: 230, height: 76 };
/** Laying out more would hold up the page. */
const MOST_NODES = 600;

interface Point {
  x: number;
  y: number;
}

/** A line through points, level at each of them. */
function curve(points: Point[]): string {
  const steps = points.map(({ x, y }, index) => {
    const from = points[index - 1];
    return from ? `C${(from.x + x) / 2},${from.y} ${(from.x + x) / 2},${y} ${x},${y}` : `M${x},${y}`;
  });
  return steps.join('');
}

function drawing(
  { text }: Document,
  { units, arguments: links = [] }: Annotation,
  flagged: Set<string>,
): TemplateResult {
  // Nodes are named by number, as ids may be repeated or be anything at all.
  const numbers = new Map([...units, ...links].map(({ id }, index) => [id, String(index)] as const).reverse());
  const layout = new dagre.graphlib.Graph();
  layout.setGraph({ rankdir: 'LR', nodesep: 12, ranksep: 30, marginx: 4, marginy: 8 });
  units.forEach((_, index) => layout.setNode(String(index), { ...UNIT }));
  const wires = links.map(({ kind, scheme, label, premises, conclusion }, index) => {
    const [dot, name] = [String(units.length + index), (scheme ?? (kind === 'other' ? label : '') ?? '').slice(0, 30)];
    layout.setNode(dot, name ? { width: 6.5 * name.length, height: 32 } : { width: 8, height: 8 });
    const target = numbers.get(conclusion);
    return {
      dot,
      name,
      kind,
      premises: premises.flatMap((id) => numbers.get(id) ?? []),
      target: target === dot ? undefined : target,
    };
  });
  // The layout stacks siblings from the bottom up.
  for (const { dot, premises, target } of wires.toReversed()) {
    if (target !== undefined) layout.setEdge(target, dot, {});
    premises.toReversed().forEach((premise) => layout.setEdge(dot, premise, {}));
  }
  dagre.layout(layout);
  const box = (node: string) => layout.node(node) as Point & typeof UNIT;

  /** The way from one node's side to another's. It runs leftwards, unless it closes a cycle. */
  function route(from: string, to: string) {
    const sign = Math.sign(box(to).x - box(from).x);
    const side = (node: string, sign: number) => ({ x: box(node).x + (sign * box(node).width) / 2, y: box(node).y });
    const bends = (layout.edge(to, from) as { points: Point[] }).points.slice(2, -2).reverse();
    return { sign, points: [side(from, sign), ...bends], end: side(to, -sign) };
  }

  const lines = wires.map(({ dot, name, kind, premises, target }) => {
    const { x, y, width } = box(dot);
    const inward = premises.map((premise) => route(premise, dot)).map(({ points, end }) => curve([...points, end]));
    const out = target === undefined ? undefined : route(dot, target);
    const base = out && { x: out.end.x - 8 * out.sign, y: out.end.y };
    return svg`<g class=${kind}>
      <path d="${inward.join('')}M${x - width / 2},${y}h${width}${base && curve([...out.points, base])}" />
      ${base && svg`<polygon points="${out.end.x},${base.y} ${base.x},${base.y - 4} ${base.x},${base.y + 4}" />`}
      <circle cx=${x} cy=${y} r="4" /><text x=${x} y=${y - 8}>${name}</text>
    </g>`;
  });
  const boxes = units.map((unit, index) => {
    const { x, y } = box(String(index));
    const wording = (unit.start === undefined ? undefined : text?.slice(unit.start, unit.end)) ?? unit.text ?? '';
    const content = html`<div class="unit ${flagged.has(unit.id) ? 'flagged' : ''}" title=${wording}>
      <b>${unit.id} ${unit.label}</b><span>${wording}</span>
    </div>`;
    const { width, height } = UNIT;
    return svg`<foreignObject x=${x - width / 2} y=${y - height / 2} width=${width} height=${height}>${content}</foreignObject>`;
  });
  const { width, height } = layout.graph() as typeof UNIT;
  return html`<svg width=${width} height=${height}>${lines}${boxes}</svg>`;
}

/** `flagged` holds the ids of units that have findings. */
export function graphView(document: Document, annotation: Annotation, flagged = new Set<string>()): TemplateResult {
  const [units, links] = [annotation.units.length, annotation.arguments?.length ?? 0];
  const instead =
    units === 0 ? 'Nothing was marked.' : units + links > MOST_NODES ? 'This graph is too large to draw.' : '';
  return html`<div class="card">
    <h3>${annotation.annotator} <span class="quiet">${counted(units, 'unit')}, ${counted(links, 'argument')}</span></h3>
    ${
      instead
        ? html`<p class="quiet">${instead}</p>`
        : html`<div class="graph scroll" tabindex="0" role="group" aria-label="Graph by ${annotation.annotator}">
            ${drawing(document, annotation, flagged)}
          </div>`
    }
  </div>`;
}
