// The built-in examples. Their annotators are simulated, and their slips are planted.
import type { Annotation, Argument, Corpus, Document, Rating, Unit } from '../../api/types.js';
import { type Sentence, TEXTS } from './texts.js';

const NOTES = ['This example is made up: its annotators are simulated, and their slips are planted.'];
const CONFUSED: Record<string, string> = {
  'Part to Whole': 'Verbal Classification',
  'Positive Consequences': 'Practical Reasoning',
  'Correlation to Cause': 'Sign',
  'Cause to Effect': 'Practical Reasoning',
  Sign: 'Example',
};

/** Whether something with this probability happens. Park and Miller's generator makes each visit the same. */
function chances(seed: number): (probability: number) => boolean {
  return (probability) => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647 < probability;
}

function documents(annotate: (sentences: Sentence[], units: Unit[], at: number) => Annotation[]): Document[] {
  return Object.entries(TEXTS).map(([id, sentences], at) => {
    const text = sentences
      .map(([words]) => words)
      .join(' ')
      .replaceAll(' \n', '\n');
    const units = sentences.map(([words, target], index) => {
      const start = text.indexOf(words.trim());
      const label = index === 1 ? 'thesis' : target === 2 ? 'claim' : target && 'premise';
      return { id: `u${index + 1}`, start, end: start + words.trim().length, label: label || undefined };
    });
    return { id, language: 'en', text, annotations: annotate(sentences, units, at) };
  });
}

function experts(): Corpus {
  const happens = chances(2027);
  const annotate = (sentences: Sentence[], all: Unit[], annotator: string, slips: number): Annotation => {
    const [units, links] = [[] as Unit[], [] as Argument[]];
    for (const [index, [words, meant, scheme = 'Sign', kind = 'support']] of sentences.entries()) {
      const [unit, isLeaf] = [all[index]!, sentences.every(([, target]) => target !== index + 1)];
      if (unit.label ? isLeaf && happens(slips) : !happens(2 * slips)) continue;
      const target = happens(slips) && index > 2 && units.at(-1) ? units.at(-1)!.id : `u${meant ?? 2}`;
      const opener = happens(2 * slips) ? (/^[A-Z][a-z ]{2,14}, /.exec(words.trim())?.[0].length ?? 0) : 0;
      units.push({
        ...unit,
        start: unit.start! + opener,
        label: index === 1 ? 'thesis' : target === 'u2' ? 'claim' : 'premise',
      });
      const named = (happens(3 * slips) && CONFUSED[scheme]) || scheme;
      if (index !== 1)
        links.push({ id: `r${index + 1}`, premises: [unit.id], conclusion: target, kind, scheme: named });
    }
    return { annotator, units, arguments: links };
  };
  const everyone = (sentences: Sentence[], units: Unit[]) =>
    Object.entries({ A: 0.05, B: 0.14, C: 0.22 }).map(([name, slips]) => annotate(sentences, units, name, slips));
  return { documents: documents(everyone), notes: NOTES };
}

function crowd(): Corpus {
  const happens = chances(67);
  const everyone = (_: Sentence[], all: Unit[], at: number) => {
    const right = all.map((unit, index) => ({
      ...unit,
      label: index === 0 ? 'topic-definition' : unit.label === 'thesis' ? 'claim' : unit.label,
    }));
    const workers = Array.from({ length: 9 }, (_, worker): Annotation => {
      const slips = worker === 8 ? 0.75 : 0.04 + 0.02 * worker + 0.012 * all.length;
      const label = (meant?: string) =>
        happens(slips) ? (happens(0.4) ? undefined : happens(0.5) ? 'claim' : 'premise') : meant;
      const units = right.map((unit) => ({ ...unit, label: label(unit.label) })).filter((unit) => unit.label);
      return { annotator: `worker ${worker + 1}`, seconds: worker === 8 ? 4 : 9 * all.length + 5 * worker, units };
    });
    const gold: Annotation = { annotator: 'gold', role: 'gold', units: right.filter((unit) => unit.label) };
    return at < 4 ? [...workers, gold] : workers;
  };
  return { documents: documents(everyone), notes: NOTES };
}

function ratings(): Corpus {
  const [happens, scale] = [chances(5), ['weak', 'fair', 'strong']];
  const premises = Object.values(TEXTS).flatMap((sentences) => sentences.filter(([, target]) => target));
  const rows = premises.flatMap(([words]) =>
    [...'ABCD'].map((annotator, at): Rating => {
      const meant = words.length % 3;
      const given = happens(0.1 + 0.07 * at) ? (meant === 1 ? (happens(0.5) ? 0 : 2) : 1) : meant;
      return { item: words.trim(), annotator, label: scale[given]! };
    }),
  );
  return { ratings: rows, notes: NOTES };
}

export const STUDIES = {
  experts: { corpus: experts, profile: 'scientific' },
  crowd: { corpus: crowd, profile: 'debate' },
  ratings: { corpus: ratings, profile: 'basic' },
};
