// Hands out a snapshot in pieces that are small enough to draw at once.
import type { Snapshot } from '../api/snapshot.js';
import type { Cause, Diagnostic, LinkMark, Overlay, RatingLabel } from '../api/types.js';
import type { Route } from './route.js';
import { type Takes, placeOf, spotAt, takesOn } from './takes.js';

export const PAGE = 25;

export interface Page<T> {
  total: number;
  from: number;
  rows: T[];
}

export interface Example extends Takes {
  document: string;
  language?: string | undefined;
  place?: string | undefined;
  cause?: Cause | undefined;
  finding?: Diagnostic;
}

export interface Item {
  name: string;
  votes: { label: string; given: RatingLabel; by: string[] }[];
  gold?: string | undefined;
}

const FACETS: Record<string, (mark: LinkMark) => string | undefined> = {
  kinds: (mark) => mark.kind,
  relations: (mark) => mark.relation ?? mark.kind,
  schemes: (mark) => mark.scheme,
  groups: (mark) => mark.group,
};

/** Whether an earlier answer is the query's `a`, and a later one its `b`; without those, whether any two differ. */
function holdsCell(answers: (string | undefined)[], { a, b, either }: Route): boolean {
  if (a === undefined) return new Set(answers).size > 1;
  const holds = (first?: string, second?: string) =>
    answers.includes(first) && answers.includes(second, answers.indexOf(first) + 1);
  return holds(a, b) || (either !== undefined && holds(b, a));
}

function placesIn(overlay: Overlay, query: Route): string[] {
  const { facet, distance, causes, first, second } = query;
  const where = <T>(letter: string, rows: T[], test: (row: T) => boolean) =>
    rows.flatMap((row, at) => (test(row) ? [letter + at] : []));
  const counted = <T extends { by: number }>(marks: T[]) => marks.filter(({ by }) => overlay.annotators[by]?.counts);
  if (facet === 'labels')
    return where('u', overlay.units, ({ marks }) =>
      holdsCell(
        counted(marks).map(({ label }) => label),
        query,
      ),
    );
  if (facet !== undefined)
    return where('l', overlay.links, ({ marks }) =>
      holdsCell(
        counted(marks).map((mark) => FACETS[facet]?.(mark)),
        query,
      ),
    );
  if (distance !== undefined) return where('l', overlay.links, (link) => link.distance === distance);
  const isPair = (pair: number[]) =>
    [first, second].every((name) => name === undefined || pair.some((by) => overlay.annotators[by]?.name === name));
  return where('d', overlay.disputes, ({ cause, pairs }) => (causes?.includes(cause) ?? true) && pairs.some(isPair));
}

function page<T, Row>(all: T[], query: Route, row: (own: T) => Row): Page<Row> {
  const from = Math.max(0, Math.min(Number(query.from) || 0, all.length - 1));
  return { total: all.length, from, rows: all.slice(from, from + PAGE).map(row) };
}

export class Shelf {
  protected snapshot: Snapshot;

  constructor(snapshot: Snapshot) {
    this.snapshot = snapshot;
  }

  summary() {
    return this.snapshot.summary;
  }

  crowd() {
    return this.snapshot.crowd;
  }

  /** How often each rule found something. */
  tally() {
    const rules = new Map<string, Pick<Diagnostic, 'rule' | 'severity'> & { count: number }>();
    for (const { rule, severity } of this.snapshot.findings)
      rules.set(rule, { rule, severity, count: (rules.get(rule)?.count ?? 0) + 1 });
    return [...rules.values()].sort((a, b) => b.count - a.count);
  }

  document(id: string): { overlay: Overlay; findings: Diagnostic[] } | undefined {
    const overlay = this.snapshot.overlays.find((own) => own.id === id);
    return overlay && { overlay, findings: this.snapshot.findings.filter((finding) => finding.document === id) };
  }

  /** By `causes`, a pair (`first`, `second`), a cell (`facet`, `a`, `b`), a `distance` or a `rule`. */
  examples(query: Route): Page<Example> {
    const example = (overlay: Overlay, place?: string, only?: string): Example => {
      const spot = spotAt(overlay, place) ?? { units: [], links: [], annotators: [] };
      const names = [only, query.second && query.first, query.second].filter((name) => name !== undefined);
      const shown = spot.annotators.filter((by) => names.length === 0 || names.includes(overlay.annotators[by]!.name));
      // A cell of labels is about the unit alone.
      const takes = takesOn(overlay, query.facet === 'labels' ? { ...spot, links: [] } : spot, shown);
      return { document: overlay.id, language: overlay.language, place, cause: spot.cause, ...takes };
    };
    if (query.rule !== undefined) {
      const found = this.snapshot.findings.filter(({ rule }) => rule === query.rule);
      return page(found, query, (finding) => {
        const { overlay } = this.document(finding.document)!;
        return { ...example(overlay, placeOf(overlay, finding), finding.annotator), finding };
      });
    }
    const all = this.snapshot.overlays.flatMap((overlay) =>
      placesIn(overlay, query).map((place) => ({ overlay, place })),
    );
    return page(all, query, ({ overlay, place }) => example(overlay, place));
  }

  /** By a cell (`a`, `b`), by one who rated them (`first`) or by two who differ on them. */
  items(query: Route): Page<Item> {
    const { names, annotators, labels, given, starts, by, values, gold } = this.snapshot.items;
    const part = (column: number[], item: number) => column.slice(starts[item], starts[item + 1]);
    const people = [query.first, query.second].flatMap((name) =>
      name === undefined ? [] : [annotators.indexOf(name)],
    );
    const fits = (item: number) => {
      if (query.a !== undefined)
        return holdsCell(
          part(values, item).map((value) => labels[value]),
          query,
        );
      const said = people.map((person) => part(values, item)[part(by, item).indexOf(person)]);
      return !said.includes(undefined) && (said.length < 2 || said[0] !== said[1]);
    };
    return page([...names.keys()].filter(fits), query, (item) => {
      const [said, who] = [part(values, item), part(by, item)];
      const votes = [...new Set(said)].map((value) => ({
        label: labels[value]!,
        given: given[value]!,
        by: who.filter((_, at) => said[at] === value).map((person) => annotators[person]!),
      }));
      return { name: names[item]!, votes, gold: labels[gold[item]!] };
    });
  }
}

/** A shelf, which may be in a worker. */
export type Source = {
  [Name in keyof Shelf]: (
    ...args: Parameters<Shelf[Name]>
  ) => ReturnType<Shelf[Name]> | Promise<ReturnType<Shelf[Name]>>;
};
