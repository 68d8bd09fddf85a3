// A text, cut wherever a unit begins or ends, beside a lane for each annotator.
import { type TemplateResult, html, nothing } from 'lit';
import type { Overlay, Span, UnitMark } from '../api/types.js';
import { SIGNS, quoteText } from './parts.js';
import { quoteOf } from './takes.js';
import { say } from './words.js';

/** What a sheet shows: some rows of an overlay, of which some are lit. */
export interface Scene {
  overlay: Overlay;
  rows: number[];
  lit: Set<number>;
  litLinks: Set<number>;
  /** An annotator whose lane comes first, and stands out. */
  lead: number | undefined;
}

interface Cover {
  row: number;
  mark: UnitMark;
}

interface Stretch {
  words: string;
  /** For each annotator, the innermost unit. */
  covers: (Cover | undefined)[];
  opensParagraph: boolean;
}

const WORD = /[\p{L}\p{N}]/u;
/** Of a longer stretch that no one marked, the middle is folded away. */
const LONGEST_GAP = 500;

export function laneOrder({ overlay, lead }: Scene): number[] {
  return [...overlay.annotators.keys()].sort((a, b) => Number(b === lead) - Number(a === lead));
}

function placed({ overlay, rows }: Scene): Stretch[] {
  const { text, paragraphs, units } = overlay;
  const pieces = rows.flatMap((row) =>
    units[row]!.marks.flatMap((mark) =>
      (mark.fragments ?? (mark.span ? [mark.span] : [])).map((span) => ({ row, mark, span })),
    ),
  );
  pieces.sort((a, b) => a.span[0] - b.span[0] || b.span[1] - a.span[1]);
  const edges = pieces.flatMap(({ span }) => span);
  if (text !== undefined && rows[0] === 0) edges.push(0);
  if (text !== undefined && rows.at(-1) === units.length - 1) edges.push(text.length);
  const cuts = [...new Set(edges)].filter((cut) => cut >= 0).sort((a, b) => a - b);
  const [stretches, openings] = [[] as Stretch[], new Set(paragraphs.map(([start]) => start))];
  let [open, next] = [[] as typeof pieces, 0];
  for (const [at, end] of cuts.slice(1).entries()) {
    const span: Span = [cuts[at]!, end];
    while (next < pieces.length && pieces[next]!.span[0] <= span[0]) open.push(pieces[next++]!);
    open = open.filter((piece) => piece.span[1] > span[0]);
    const covers = overlay.annotators.map((_, by) => open.findLast(({ mark }) => mark.by === by));
    const [words, last] = [text?.slice(...span), stretches.at(-1)];
    if (words === undefined) {
      if (open.length > 0)
        stretches.push({ words: say('characters', ...span), covers, opensParagraph: openings.has(span[0]) });
      continue;
    }
    // Punctuation stays with the words before it.
    const tail = last ? (WORD.test(words) ? /^[.,;:!?)\]»”。、]*/.exec(words)![0] : words) : '';
    if (last) last.words += tail;
    const opensParagraph =
      openings.has(span[0]) || /\n\s*$/.test(last?.words ?? '') || /^\s*\n/.test(words.slice(tail.length));
    if (tail !== words) stretches.push({ words: words.slice(tail.length), covers, opensParagraph });
  }
  return stretches;
}

function unplaced({ overlay, rows }: Scene): Stretch[] {
  const isLoose = ({ span, text }: UnitMark) => !span || (overlay.text !== undefined && text !== undefined);
  return rows.flatMap((row) => {
    const marks = overlay.units[row]!.marks.filter(isLoose);
    const covers = overlay.annotators.map(
      (_, by) => marks.flatMap((mark) => (mark.by === by ? [{ row, mark }] : []))[0],
    );
    return marks[0] ? [{ words: quoteText(quoteOf(overlay, row, marks[0])), covers, opensParagraph: false }] : [];
  });
}

function wordsView({ words, covers }: Stretch) {
  const own = words.trim();
  if (own.length <= LONGEST_GAP || covers.some(Boolean)) return own;
  const cut = own.indexOf(' ', LONGEST_GAP / 3) + 1 || LONGEST_GAP / 2;
  // prettier-ignore
  return html`<details><summary>${own.slice(0, cut)}…</summary>${own.slice(cut)}</details>`;
}

export function lanesView(scene: Scene): TemplateResult {
  const { overlay, lit, lead } = scene;
  const [stretches, order] = [[...placed(scene), ...unplaced(scene)], laneOrder(scene)];
  const targets = new Map<string, number[]>();
  for (const { premise, target, marks } of overlay.links)
    for (const { by } of marks)
      targets.set(`${premise} ${by}`, [...(targets.get(`${premise} ${by}`) ?? []), target + 1]);
  const cell = (at: number, by: number) => {
    const [before, own, after] = [-1, 0, 1].map((step) => stretches[at + step]?.covers[by]);
    if (!own) return html`<td></td>`;
    const { status } = overlay.units[own.row]!;
    const [opens, closes, to] = [before?.mark !== own.mark, after?.mark !== own.mark, targets.get(`${own.row} ${by}`)];
    const caption = html`<b>${SIGNS[status]} ${own.row + 1}${own.mark.main ? ' ★' : ''}</b>
      <span class="target">${to ? `→${to.join()}` : ''}</span> <span class="label">${own.mark.label}</span>`;
    return html`<td
      class="lane ${status} ${opens ? 'opens' : ''} ${closes ? 'closes' : ''} ${lit.has(own.row) ? 'lit' : ''}"
      data-row=${own.row}
      title="${say(status)} ${own.mark.label ?? ''}"
    >
      <div>${opens ? caption : nothing}</div>
    </td>`;
  };
  const rows = stretches.map((stretch, at) => {
    const own = stretch.covers.filter((cover) => cover !== undefined);
    const classes = [
      own.length === 0 && 'unmarked',
      own.some(({ row }) => lit.has(row)) && 'lit',
      stretch.opensParagraph && 'paragraph',
    ];
    // prettier-ignore
    return html`<tr class=${classes.filter(Boolean).join(' ')}>${order.map((by) => cell(at, by))}<td class="words" data-row=${own[0]?.row ?? nothing} lang=${overlay.language ?? ''}>${wordsView(stretch)}</td></tr>`;
  });
  return html`<table class="lanes ${order.length > 5 ? 'narrow' : ''}">
    <thead>
      <tr>
        ${order.map((by) => html`<th scope="col" class=${by === lead ? 'lead' : ''} title=${overlay.annotators[by]!.name}><span>${overlay.annotators[by]!.name}</span></th>`)}
        <th scope="col" class="words">${say('lanes')}</th>
      </tr>
    </thead>
    <tbody>
      ${rows}
    </tbody>
  </table>`;
}
