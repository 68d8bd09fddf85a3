// For each step: the pens to choose from, the pieces of the text, and what picking them does.
import type { Kind, Span } from '../../api/types.js';
import type { Choice, Piece } from './picker.js';
import type { Placed, Sheet } from './sheet.js';
import type { Words } from './words.js';

export interface Pen {
  name: string;
  look: string;
}

const KINDS: Kind[] = ['support', 'attack'];
const TONES = 6;

const isByWord = ({ step }: Sheet) => step === 'spans' || step === 'narrow';

export function lookOf(sheet: Sheet, { label }: Placed): string {
  const at = sheet.layout.labels.indexOf(label ?? '');
  return at < 0 ? 'marked' : `marked tone${at % TONES}`;
}

export function pensOf(sheet: Sheet, words: Words): Pen[] {
  if (sheet.step === 'links') return KINDS.map((kind) => ({ name: words.kinds[kind], look: `marked ${kind}` }));
  const labels = ['sentences', 'label', 'spans'].includes(sheet.step) ? sheet.labels : [];
  return labels.map((label) => ({ name: label, look: lookOf(sheet, { id: '', start: 0, end: 0, label }) }));
}

function linkPiece(sheet: Sheet, unit: Placed, words: Words): Omit<Piece, 'span'> {
  const [link, number] = [sheet.linkBetween(unit.id, sheet.target?.id), String(sheet.work.units.indexOf(unit) + 1)];
  if (unit === sheet.target) return { look: 'marked target', chip: `${number} ${words.statement}` };
  if (link) return { look: `marked ${link.kind}`, chip: `${number} ${words.kinds[link.kind]}` };
  const isLinked =
    sheet.work.arguments.some(({ premises }) => premises.includes(unit.id)) || unit.id === sheet.work.main?.id;
  return { chip: isLinked ? `${number} ✓` : number };
}

export function piecesOf(sheet: Sheet, words: Words): Piece[] {
  const { step, layout, work, given } = sheet;
  const unitAt = ([start, end]: Span, units = work.units) => units.find((unit) => unit.start < end && start < unit.end);
  const ofUnits = (piece: (unit: Placed) => Omit<Piece, 'span'>) =>
    work.units.map((unit): Piece => ({ span: [unit.start, unit.end], ...piece(unit) }));
  if (step === 'label')
    return ofUnits((unit) => ({ look: unit.label && lookOf(sheet, unit), chip: unit.label ?? '?' }));
  if (step === 'main')
    return ofUnits(({ id }) => (id === work.main?.id ? { look: 'marked target', chip: words.main } : {}));
  if (step === 'links') return ofUnits((unit) => linkPiece(sheet, unit, words));
  const spans =
    step === 'narrow'
      ? layout.words.filter((word) => unitAt(word, given))
      : step === 'spans'
        ? layout.words
        : layout.sentences;
  const units = spans.map((span) => unitAt(span));
  return spans.map((span, at) => {
    const [unit, goesOn] = [units[at], units[at] !== undefined && units[at] === units[at + 1]];
    return unit
      ? { span, look: lookOf(sheet, unit), goesOn, chip: goesOn ? undefined : (unit.label ?? '✓') }
      : { span };
  });
}

/** Whether the text around the pieces is only there to be read. */
export const hasContext = (sheet: Sheet) => ['label', 'narrow', 'main', 'links'].includes(sheet.step);

export const sentencesOf = (sheet: Sheet) => (isByWord(sheet) ? sheet.layout.sentences : undefined);

/** Makes the edit, or gives the reason why it is not allowed. Picking again what a pen has marked unmarks it. */
export function apply(
  sheet: Sheet,
  pieces: Piece[],
  { pieces: [first, last], digit }: Choice,
  pen: number,
): string | void {
  const span: Span = [pieces[first]?.span[0] ?? 0, pieces[last]?.span[1] ?? 0];
  const [label, kind, unit] = [sheet.labels[pen], KINDS[pen], sheet.work.units[first]];
  const under = sheet.work.units.find(({ start, end }) => start <= span[0] && span[0] < end);
  const clears = (isSame: boolean) => digit === 0 || (digit === undefined && isSame);
  switch (sheet.step) {
    case 'select':
      return clears(under !== undefined) ? sheet.unmark(span) : sheet.mark(span, undefined);
    case 'sentences':
      return clears(under !== undefined && under.label === label) ? sheet.unmark(span) : sheet.mark(span, label);
    case 'spans':
      if (digit && under && first === last) return sheet.relabel(under.id, label);
      return digit === 0 ? sheet.unmark(span) : sheet.mark(span, label);
    case 'narrow':
      return digit === 0 ? sheet.unmark(span) : sheet.narrow(span);
    case 'label':
      return unit && sheet.relabel(unit.id, digit === 0 ? undefined : label);
    case 'main':
      return unit && digit !== 0 ? sheet.chooseMain(unit) : undefined;
    case 'links': {
      const { target } = sheet;
      if (!unit || !target || !kind || unit === target) return;
      return clears(sheet.linkBetween(unit.id, target.id)?.kind === kind)
        ? sheet.unlink(unit.id, target.id)
        : sheet.link(unit.id, target.id, kind);
    }
  }
}
