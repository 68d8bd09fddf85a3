// All that the viewer shows of a corpus, as plain data that needs no wasm.
import { type ItemTable, items } from '../generated/argree.js';
import { agree, check, crowd, overlay } from './calls.js';
import { messageOf } from './errors.js';
import { optionsOf } from './options.js';
import type { AgreeOptions, Agreement, Corpus, Crowd, Diagnostic, Measures, Overlay } from './types.js';

export interface SnapshotOptions extends AgreeOptions {
  title?: string;
  /** Of the findings. */
  locale?: string;
  /** `false` leaves out all that may quote the texts. */
  texts?: boolean;
}

export interface Summary {
  title: string;
  /** Without its list of disagreements, and with bare values for documents and pairs. */
  agreement: Agreement;
  /** Every document's id. */
  documents: string[];
  items: number;
  notes: string[];
}

export type CrowdSummary = Pick<
  Crowd,
  'method' | 'workers' | 'measures' | 'curve' | 'heatMaps' | 'lengthCorrelation' | 'warnings'
>;

export interface Snapshot {
  summary: Summary;
  overlays: Overlay[];
  findings: Diagnostic[];
  /** Or why there is none. */
  crowd: CrowdSummary | string;
  items: ItemTable;
}

/** What is shown for each document and pair. All measures of a thousand documents would hold up the page. */
const BRIEF = [
  'units.jaccard',
  'links.jaccard',
  'schemes.match',
  'labels.alpha',
  'labels.percent',
  'labels.cohen',
  'spans.u-alpha',
];

function brief(measures: Measures): Measures {
  const kept = Object.entries(measures).filter(([name]) => BRIEF.includes(name));
  return Object.fromEntries(kept.map(([name, { value, n }]) => [name, { value, n }]));
}

export function summarise(corpus: Corpus, whole: Agreement, title = ''): Summary {
  const agreement: Agreement = {
    ...whole,
    disagreements: [],
    annotators: whole.annotators.map((own) => ({ ...own, without: {} })),
    documents: whole.documents.map((own) => ({ ...own, measures: brief(own.measures) })),
    pairs: whole.pairs.map(({ annotators, measures }) => ({ annotators, measures: brief(measures), confusions: {} })),
  };
  const [ratings, documents, notes] = [corpus.ratings ?? [], Array.from(corpus.documents ?? []), corpus.notes ?? []];
  const items = Array.isArray(ratings) ? new Set(ratings.map(({ item }) => item)).size : ratings.itemNames.length;
  return { title, agreement, documents: documents.map(({ id }) => id), items, notes };
}

export function crowdSummary(merge: () => Crowd): CrowdSummary | string {
  try {
    const { method, workers, measures, curve, heatMaps, lengthCorrelation, warnings } = merge();
    return { method, workers, measures, curve, heatMaps, lengthCorrelation, warnings };
  } catch (error) {
    return messageOf(error);
  }
}

/** Names of documents, annotators and labels stay. Those of items and units go, as they may be their very texts. */
export function withoutTexts({ summary, overlays, findings, crowd, items }: Snapshot): Snapshot {
  const advice = summary.agreement.advice.map((own) => ({ ...own, examples: [] }));
  const numbers = new Map<string, string>();
  const number = (id: string) => numbers.get(id) ?? numbers.set(id, String(numbers.size)).get(id)!;
  const bare = ({ units, links, ...rest }: Overlay): Overlay => ({
    ...rest,
    title: undefined,
    text: undefined,
    units: units.map((row) => ({
      ...row,
      marks: row.marks.map((mark) => ({ ...mark, id: number(mark.id), text: undefined })),
    })),
    links: links.map((row) => ({
      ...row,
      marks: row.marks.map((mark) => ({ ...mark, arguments: mark.arguments.map(number) })),
    })),
  });
  return {
    summary: { ...summary, notes: [], agreement: { ...summary.agreement, advice } },
    overlays: overlays.map(bare),
    findings: findings.map((finding) => ({
      ...finding,
      units: finding.units.map(number),
      arguments: finding.arguments.map(number),
      message: '',
      fix: undefined,
    })),
    crowd,
    items: { ...items, names: items.names.map((_, index) => String(index + 1)) },
  };
}

export function snapshot(corpus: Corpus, options?: SnapshotOptions): Snapshot {
  const { title, locale, texts = true, against, ...own } = optionsOf(options);
  const { profile, exclude } = own;
  const whole = {
    summary: summarise(corpus, agree(corpus, { ...own, against }), title),
    overlays: overlay(corpus, own),
    findings: check(corpus, { profile, locale }).diagnostics,
    crowd: crowdSummary(() => crowd(corpus, { profile, exclude, assignments: false })),
    items: items({ ratings: corpus.ratings }, own),
  };
  return texts ? whole : withoutTexts(whole);
}
