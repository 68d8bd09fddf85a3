// Adjudication as a part of a corpus, so that saved work is an `argree/1` file like any other.
import type { Annotation, Corpus, Document, Rating, RatingColumns } from '../../api/types.js';
import { type Decisions, type DocumentWork, entry } from './saved.js';

export const AGREED = { annotator: 'agreed', role: 'consensus' } as const;
const ROLES = ['human', 'gold', 'model', 'consensus'] as const;

/** The library adds a plus sign to the name for as long as a person has it. */
const isAgreed = ({ annotator = '', role }: Pick<Annotation, 'annotator' | 'role'>) =>
  role === AGREED.role && /^agreed\+*$/.test(annotator);

function rowsOf({ ratings }: Corpus): Rating[] {
  if (!ratings || Array.isArray(ratings)) return ratings ?? [];
  const { itemNames, annotatorNames, labels, items, annotators, values, roles, seconds }: RatingColumns = ratings;
  return Array.from(items, (item, row) => ({
    item: itemNames[item]!,
    annotator: annotatorNames[annotators[row]!]!,
    label: labels[values[row]!]!,
    role: ROLES[roles?.[row] ?? 0],
    seconds: Number.isFinite(seconds?.[row]) ? seconds?.[row] : undefined,
  }));
}

export function decisionsIn(corpus: Corpus): Decisions {
  const decisions: Decisions = new Map();
  for (const { id, annotations, meta } of corpus.documents ?? []) {
    const annotation = annotations?.find(isAgreed);
    const { decided, isSettled } = (meta?.adjudication ?? {}) as Partial<DocumentWork>;
    if (annotation)
      decisions.set(`document ${id}`, {
        annotation,
        decided: Array.isArray(decided) ? decided : [],
        isSettled: isSettled === true,
      });
  }
  if ((corpus.ratings as RatingColumns | undefined)?.annotatorNames.includes(AGREED.annotator))
    for (const { item, label } of rowsOf(corpus).filter(isAgreed)) decisions.set(`item ${item}`, label);
  return decisions;
}

/** Everyone's annotations, and the work so far. */
export function withDecisions(corpus: Corpus, decisions: Decisions): Corpus {
  const documents = corpus.documents?.map((document): Document => {
    const work = entry(decisions, 'document', document.id);
    if (!work) return document;
    const { annotation, ...adjudication } = work;
    const annotations = [...(document.annotations ?? []).filter((own) => !isAgreed(own)), annotation];
    return { ...document, annotations, meta: { ...document.meta, adjudication } };
  });
  const rows = rowsOf(corpus).filter((row) => !isAgreed(row));
  const agreed = [...decisions.keys()].filter((key) => key.startsWith('item ')).map((key) => key.slice('item '.length));
  const added = agreed.map((item) => ({ item, label: entry(decisions, 'item', item) ?? null, ...AGREED }));
  return { ...corpus, documents, ratings: [...rows, ...added.filter(({ label }) => label !== null)] };
}
