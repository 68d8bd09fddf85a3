// What is kept of a study, and of its adjudication.
import type { AgreeOptions, Annotation, RatingLabel, ReadOptions } from '../../api/types.js';

/** Files end to end, since a browser stores one large blob far sooner than thousands of small ones. */
export interface Pack {
  blob: Blob;
  index: [name: string, bytes: number][];
}

export type Settings = Pick<ReadOptions, 'columns' | 'map' | 'encoding' | 'by'> &
  Pick<AgreeOptions, 'profile' | 'exclude' | 'alignment' | 'level'>;

export interface SavedStudy {
  /** Of its files' contents. */
  checksum: string;
  title: string;
  files: Pack;
  earlier?: Pack | undefined;
  settings: Settings;
  /** When it was last opened, in milliseconds since 1970. */
  opened: number;
}

export interface DocumentWork {
  annotation: Annotation;
  /** Ids of questions. */
  decided: string[];
  isSettled: boolean;
}

export interface Entries {
  document: DocumentWork;
  /** `null` takes a decision back. */
  item: RatingLabel | null;
}

export type Decision = Entries[keyof Entries];
/** By a kind, a space and an id. */
export type Decisions = Map<string, Decision>;

export function entry<Kind extends keyof Entries>(decisions: Decisions, kind: Kind, id: string) {
  return decisions.get(`${kind} ${id}`) as Entries[Kind] | undefined;
}

export function countSettled(decisions: Decisions): number {
  return [...decisions].filter(([key, own]) =>
    key.startsWith('item') ? own !== null : (own as DocumentWork).isSettled,
  ).length;
}
