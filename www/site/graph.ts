// One annotation as a drawing: conclusions on the left, and a dot for each argument.
import dagre from '@dagrejs/dagre';
import { type TemplateResult, html, svg } from 'lit';
import { counted } from '../api/wording.js';
import type { Annotation, Document } from '../api/worker.js';

const UNIT = { width: 230, height: 76 };
const DOT_HEIGHT = 8;
/** Laying out more would hold up the page. */
const MOST_NODES = 600;

interface Point {
  x: number;
  y: number;
}

/** A curve that leaves and arrives level. */
function curve(from: Point, to: Point): string {
  const reach = Math.max(18, Math.abs(from.x - to.x) / 2);
  return `M${from.x},${from.y} C${from.x - reach},${from.y} ${to.x + reach},${to.y} ${to.x},${to.y}`;
}

function drawing(
  { text }: Document,
  { units, arguments: links = [] }: Annotation,
  flagged: Set<string>,
): TemplateResult {
  // Nodes are named by number, as ids may be repeated or be anything at all.
  const numbers = new Map([...units, ...links].map(({ id }, index) => [id, String(index)] as const).reverse());
  const names = links.map((link) => (link.scheme ?? (link.kind === 'other' ? (link.label ?? '') : '')).slice(0, 30));
  const layout = new dagre.graphlib.Graph().setGraph({
    rankdir: 'LR',
    nodesep: 12,
    ranksep: 22,
    marginx: 20,
    marginy: 14,
  });
  units.forEach((_, index) => layout.setNode(String(index), { ...UNIT }));
  const wires = links.map((link, index) => {
    const dot = String(units.length + index);
    layout.setNode(dot, { width: Math.max(DOT_HEIGHT, 6 * (names[index]?.length ?? 0)), height: DOT_HEIGHT });
    return {
      dot,
      premises: link.premises.flatMap((id) => numbers.get(id) ?? []),
      conclusion: numbers.get(link.conclusion),
    };
  });
  for (const { dot, premises, conclusion } of wires) {
    if (conclusion !== undefined) layout.setEdge(conclusion, dot, {});
    premises.forEach((premise) => layout.setEdge(dot, premise, {}));
  }
  dagre.layout(layout);
  const box = (node: string) => layout.node(node) as Point & typeof UNIT;
  const side = (node: string, sign: number): Point => ({
    x: box(node).x + (sign * (Number(node) < units.length ? UNIT.width : DOT_HEIGHT)) / 2,
    y: box(node).y,
  });

  const lines = wires.map(({ dot, premises, conclusion }, index) => {
    const [{ x, y }, tip] = [box(dot), conclusion === undefined ? undefined : side(conclusion, 1)];
    const [left, right] = [
      { x: x - box(dot).width / 2, y },
      { x: x + box(dot).width / 2, y },
    ];
    const paths = [...premises.map((premise) => curve(side(premise, -1), right)), curve(right, left)];
    return svg`<g class=${links[index]?.kind}>
      <path d=${paths.join('') + (tip ? curve(left, { x: tip.x + 6, y: tip.y }) : '')} />
      ${tip && svg`<polygon points="${tip.x},${tip.y} ${tip.x + 8},${tip.y - 4} ${tip.x + 8},${tip.y + 4}" />`}
      <circle cx=${x} cy=${y} r=${DOT_HEIGHT / 2} /><text x=${x} y=${y - 8}>${names[index]}</text>
    </g>`;
  });
  const boxes = units.map((unit, index) => {
    const { x, y } = box(String(index));
    const wording = (unit.start === undefined ? undefined : text?.slice(unit.start, unit.end)) ?? unit.text ?? '';
    return svg`<foreignObject x=${x - UNIT.width / 2} y=${y - UNIT.height / 2} width=${UNIT.width} height=${UNIT.height}>
      ${html`<div class="unit ${flagged.has(unit.id) ? 'flagged' : ''}" title=${wording}><b>${unit.id} ${unit.label}</b><span>${wording}</span></div>`}
    </foreignObject>`;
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
