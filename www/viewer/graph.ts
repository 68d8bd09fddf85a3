// Graphs with their units in text order, one to a row, and their links in the margin. The links to one unit share a
// trunk, so that a long link is as easy to follow as a short one.
import { type TemplateResult, html, nothing, svg } from 'lit';
import type { LinkRow, Overlay } from '../api/types.js';
import { type Scene, laneOrder } from './lanes.js';
import { SIGNS, linkWords, quoteText } from './parts.js';
import { quoteOf } from './takes.js';
import { say } from './words.js';

const ROW = 44;
const TOP = 30;
const NODE = 13;
const WORDS = 520;
const LONGEST_LINE = 150;
/** What is drawn later hides what shares its trunk. */
const LAYERS = ['one-sided', 'disputed', 'agreed'];

type Wire = LinkRow & { index: number };

/** Each target's trunk: the nearest to the units that no shorter one needs. */
function trunks(wires: Wire[]): Map<number, number> {
  const reaches = new Map<number, [number, number]>();
  for (const { premise, target } of wires) {
    const [low, high] = reaches.get(target) ?? [target, target];
    reaches.set(target, [Math.min(low, premise), Math.max(high, premise)]);
  }
  const [levels, taken] = [new Map<number, number>(), [] as [number, number][][]];
  for (const [target, [low, high]] of [...reaches].sort(([, a], [, b]) => a[1] - a[0] - (b[1] - b[0]))) {
    const free = taken.findIndex((level) => level.every(([from, to]) => to < low || from > high));
    const level = free < 0 ? taken.push([]) - 1 : free;
    taken[level]!.push([low, high]);
    levels.set(target, level);
  }
  return levels;
}

/** One annotator's graph, or everyone's. */
function margin({ overlay, rows, lit, litLinks }: Scene, by?: number) {
  const [first = 0, last = 0] = [rows[0], rows.at(-1)];
  const own = <T extends { by: number }>(marks: T[]) => marks.filter((mark) => by === undefined || mark.by === by);
  const wires = overlay.links
    .map((link, index) => ({ ...link, index, marks: own(link.marks) }))
    .filter(
      ({ premise, target, marks }) => marks.length > 0 && [premise, target].some((row) => row >= first && row <= last),
    );
  const levels = trunks(wires);
  const depth = Math.max(0, ...levels.values()) + 1;
  const gap = by === undefined ? Math.max(10, Math.min(26, 130 / depth)) : 11;
  const width = Math.max(64, gap * depth + 2 * NODE + 22);
  const [x, y] = [
    width - NODE - 4,
    (row: number) => TOP + ROW * (Math.max(-0.5, Math.min(row - first, rows.length - 0.5)) + 0.5),
  ];
  const layer = (wire: Wire) => (litLinks.has(wire.index) ? LAYERS.length : LAYERS.indexOf(wire.status));
  const lines = wires
    .toSorted((a, b) => layer(a) - layer(b))
    .map(({ premise, target, status, marks, index }) => {
      const [trunk, tip] = [x - NODE - 10 - gap * (levels.get(target)! + 1), x - NODE];
      const rank = wires.filter((wire) => wire.premise === premise && wire.index < index).length;
      const [from, to] = [y(premise) + 3 + 5 * Math.min(rank, 2), y(target) - 6];
      const turn = 5 * Math.sign(to - from);
      const isAttack = marks.some(({ kind }) => kind.includes('attack'));
      return svg`<g class="wire ${status} ${litLinks.has(index) ? 'lit' : ''}" data-link=${index}>
      <path d="M${tip + 1},${from}H${trunk + 5}q-5,0 -5,${turn}V${to - turn}q0,${turn} 5,${turn}H${tip - 5}" />
      ${target >= first && target <= last ? svg`<polygon points="${tip + 1},${to} ${tip - 6},${to - 3.5} ${tip - 6},${to + 3.5}" />` : nothing}
      ${isAttack ? svg`<path class="cross" d="M${tip - 13},${from - 3.5}l7,7m0,-7l-7,7" />` : nothing}
    </g>`;
    });
  const nodes = rows.map((row) => {
    const { status, marks } = overlay.units[row]!;
    if (own(marks).length === 0) return nothing;
    const isMain = own(marks).some(({ main }) => main);
    return svg`<g class="node ${status} ${lit.has(row) ? 'lit' : ''}" data-row=${row}>
      <rect x=${x - NODE} y=${y(row) - NODE} width=${2 * NODE} height=${2 * NODE} rx=${isMain ? 3 : NODE} />
      <text x=${x} y=${y(row) + 4}>${row + 1}</text>
    </g>`;
  });
  return { width, drawing: [lines, nodes] };
}

/** Each different thing that is said, with those who say it unless all do. */
function whoSays(overlay: Overlay, said: [by: number, words: string][]): string {
  const names = new Map<string, string[]>();
  for (const [by, words] of said) names.set(words, [...(names.get(words) ?? []), overlay.annotators[by]!.name]);
  const worded = [...names].map(([words, by]) =>
    by.length < overlay.annotators.length ? `${words} (${by.join(', ')})` : words,
  );
  return worded.join(' / ').trim();
}

function rowView({ overlay, lit }: Scene, row: number, at: number, left: number) {
  const { status, marks } = overlay.units[row]!;
  const y = TOP + ROW * at;
  const links = overlay.links
    .filter(({ premise }) => premise === row)
    .map(
      (link) =>
        svg`<tspan dx="14" class=${link.status}>${SIGNS[link.status]} → ${link.target + 1} ${whoSays(
          overlay,
          link.marks.map((mark) => [mark.by, linkWords(mark)]),
        )}</tspan>`,
    );
  const quote = quoteText(quoteOf(overlay, row, marks[0]!));
  return svg`<g class="row ${lit.has(row) ? 'lit' : ''}" data-row=${row}>
    <title>${quote}</title>
    <rect class="band ${at % 2 ? 'odd' : ''}" y=${y} width="100%" height=${ROW} />
    <text x=${left} y=${y + 19}>${[...quote].slice(0, LONGEST_LINE).join('')}</text>
    <text class="note" x=${left} y=${y + 35}><tspan class=${status}>${SIGNS[status]} ${whoSays(
      overlay,
      marks.map(({ by, label }) => [by, label ?? '']),
    )}</tspan>${links}</text>
  </g>`;
}

export function graphView(scene: Scene, isOverlaid: boolean): TemplateResult {
  let left = 0;
  const margins = (isOverlaid ? [undefined] : laneOrder(scene)).map((by) => {
    const { width, drawing } = margin(scene, by);
    return { width, drawing, x: (left += width) - width, name: scene.overlay.annotators[by ?? -1]?.name ?? '' };
  });
  const drawn = margins.map(
    ({ x, width, name, drawing }) => svg`<g transform="translate(${x})">
      <text class="name" x=${width - 4} y="18">${name.slice(0, width / 7.5)}</text>${drawing}
    </g>`,
  );
  // The drawing has the names for when it is saved. On the page, this strip keeps them in sight.
  const names = margins.map(({ width, name }) => html`<span title=${name} .style=${`width:${width}px`}>${name}</span>`);
  const width = `min-width:${left + WORDS}px`;
  return html`${isOverlaid ? nothing : html`<div class="names" .style=${width}>${names}</div>`}
    <svg class="graph" role="img" aria-label=${say('graph')} height=${TOP + ROW * scene.rows.length} .style=${width}>
      ${scene.rows.map((row, at) => rowView(scene, row, at, left + 8))}${drawn}
    </svg>`;
}
