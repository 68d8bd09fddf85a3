// What each annotator says at one place of a document.
import type { Cause, LinkMark, Overlay, Span, UnitMark } from '../api/types.js';

/** Rows of an overlay. */
export interface Spot {
  units: number[];
  links: number[];
}

export interface Quote {
  /** Its row. */
  row: number;
  text?: string | undefined;
  span?: Span | undefined;
}

export interface Take {
  by: string[];
  units: (Quote & Pick<UnitMark, 'label' | 'main'>)[];
  links: (Omit<LinkMark, 'by' | 'arguments'> & { premise: number; target: number })[];
}

export interface Takes {
  /** The ends of the links. */
  ends: Quote[];
  takes: Take[];
  /** How many units and links were too many to list. */
  more: number;
}

const LONGEST_QUOTE = 400;
const MOST_PARTS = 20;

export function quoteOf({ text }: Overlay, row: number, { span, fragments, text: own }: UnitMark): Quote {
  const whole = own ?? (span && text && (fragments ?? [span]).map((piece) => text.slice(...piece)).join(' … '));
  // Both edges stay, as they are what annotators differ on.
  const edges = (long: string) => `${long.slice(0, LONGEST_QUOTE / 2)} … ${long.slice(-LONGEST_QUOTE / 3)}`;
  return { row, span, text: whole && whole.length > LONGEST_QUOTE ? edges(whole) : whole };
}

/** The rows of a spot's units, and of its links' ends. */
export function rowsOf({ links }: Overlay, spot: Spot): number[] {
  const ends = spot.links.flatMap((link) => [links[link]!.premise, links[link]!.target]);
  return [...new Set([...spot.units, ...ends])];
}

/** Annotators who say the same share a take. */
export function takesOn(overlay: Overlay, whole: Spot, annotators: number[]): Takes {
  const spot = { units: whole.units.slice(0, MOST_PARTS), links: whole.links.slice(0, MOST_PARTS) };
  const takes = new Map<string, Take>();
  for (const annotator of annotators) {
    const isOwn = ({ by }: { by: number }) => by === annotator;
    const units = spot.units.flatMap((row) =>
      overlay.units[row]!.marks.filter(isOwn).map((mark) => ({
        ...quoteOf(overlay, row, mark),
        label: mark.label,
        main: mark.main,
      })),
    );
    const links = spot.links.flatMap((row) => {
      const { premise, target, marks } = overlay.links[row]!;
      return marks.filter(isOwn).map(({ kind, relation, scheme, linked, undercut }) => ({
        premise,
        target,
        kind,
        relation,
        scheme,
        linked,
        undercut,
      }));
    });
    const key = JSON.stringify([units, links]);
    if (!takes.has(key)) takes.set(key, { by: [], units, links });
    takes.get(key)!.by.push(overlay.annotators[annotator]!.name);
  }
  const ends = rowsOf(overlay, { units: [], links: spot.links }).filter((row) => !spot.units.includes(row));
  return {
    ends: ends.sort((a, b) => a - b).map((row) => quoteOf(overlay, row, overlay.units[row]!.marks[0]!)),
    takes: [...takes.values()],
    more: whole.units.length + whole.links.length - spot.units.length - spot.links.length,
  };
}

/** A place is `d`, `u` or `l` and the index of a dispute, a unit or a link. A unit comes with its links. */
export function spotAt(overlay: Overlay, place = ''): (Spot & { cause?: Cause; annotators: number[] }) | undefined {
  const [at, annotators] = [Number(place.slice(1)), [...overlay.annotators.keys()]];
  if (place[0] === 'l') return overlay.links[at] && { units: [], links: [at], annotators };
  if (place[0] === 'u') {
    const links = overlay.links.flatMap(({ premise }, link) => (premise === at ? [link] : []));
    return overlay.units[at] && { units: [at], links, annotators };
  }
  const dispute = place[0] === 'd' ? overlay.disputes[at] : undefined;
  return dispute && { ...dispute, annotators: [...new Set(dispute.pairs.flat())].sort((a, b) => a - b) };
}

/** The place of what a finding names. */
export function placeOf(overlay: Overlay, finding: { annotator: string; units: string[]; arguments: string[] }) {
  const isOwn = ({ by }: { by: number }) => overlay.annotators[by]?.name === finding.annotator;
  const unit = overlay.units.findIndex(({ marks }) =>
    marks.some((mark) => isOwn(mark) && mark.id === finding.units[0]),
  );
  const link = overlay.links.findIndex(({ marks }) =>
    marks.some((mark) => isOwn(mark) && mark.arguments.includes(finding.arguments[0] ?? '')),
  );
  return unit >= 0 ? `u${unit}` : link >= 0 ? `l${link}` : undefined;
}
