// The built-in example. Its texts and both annotators are made up, and the second annotator's faults are planted.
import type { Annotation, Corpus, Document, InputFile, Kind } from '../api/worker.js';

export const ESSAY = `Should towns close their centres to cars?

Many towns are arguing about who their streets are for. Some shopkeepers fear any change, while residents ask for quiet. In my opinion, town centres should be closed to private cars.
First of all, streets without cars are better for our health. Exhaust fumes damage the lungs of children who walk to school. Moreover, people exercise more when walking and cycling feel safe.
Admittedly, a ban makes some journeys less convenient. For example, older people may have to carry their shopping to a bus stop.
However, local shops gain more than they lose. People on foot stop at windows and come back more often than drivers do. Cafés can also put tables where cars used to park.
To conclude, I believe that giving the centre back to pedestrians is the right choice for most towns.`;

/** From sentence to sentence, by number. */
type Link = [premise: number, conclusion: number, scheme?: string, kind?: Kind];

/** `cuts` gives some sentences a start that is not their own. */
function annotate(
  annotator: string,
  sentences: string[],
  marked: number[],
  links: Link[],
  cuts: Record<number, number> = {},
): Annotation {
  const units = marked.map((number) => {
    const end = sentences.slice(0, number).join(' ').length;
    return { id: `u${number}`, start: end - (sentences[number - 1]?.length ?? 0) + (cuts[number] ?? 0), end };
  });
  const linked = links.map(([premise, conclusion, scheme, kind = 'support'], index) => {
    return { id: `r${index + 1}`, premises: [`u${premise}`], conclusion: `u${conclusion}`, kind, scheme };
  });
  return { annotator, units, arguments: linked };
}

function library(): Document {
  const sentences = [
    'The library should open on Sundays.',
    'Most students have no other free day.',
    'In our survey, two in three work on Saturdays.',
    'Longer hours would cost more.',
    'But self-service desks need only one person on duty.',
    'The building dates from the last century.',
  ];
  const shared: Link[] = [
    [2, 1, 'Practical Reasoning'],
    [4, 1, 'Negative Consequences', 'attack'],
  ];
  const annotations = [
    annotate(
      'made-up A',
      sentences,
      [1, 2, 3, 4, 5],
      [...shared, [3, 2, 'Sign'], [5, 4, 'Cause to Effect', 'attack']],
      { 5: 4 },
    ),
    annotate(
      'made-up B',
      sentences,
      [1, 2, 3, 4, 5, 6],
      [...shared, [3, 2, 'Example'], [5, 1, 'Practical Reasoning']],
      { 3: 9 },
    ),
  ];
  return { id: 'library', language: 'en', text: sentences.join(' '), annotations };
}

function hedges(): Document {
  const sentences = [
    'Hedges raise the yield of the orchards beside them.',
    'They shelter wild bees through the winter.',
    'Rows near a hedge set a fifth more fruit.',
    'Growers who cleared theirs report smaller crops.',
    'We sampled twelve farms over three springs.',
  ];
  const shared: Link[] = [[2, 1, 'Cause to Effect']];
  const annotations = [
    annotate(
      'made-up A',
      sentences,
      [1, 2, 3, 4, 5],
      [...shared, [3, 1, 'Correlation to Cause'], [4, 1, 'Position to Know'], [5, 3, 'Applied Method']],
    ),
    annotate(
      'made-up B',
      sentences,
      [1, 2, 3, 4],
      [...shared, [3, 1, 'Correlation to Cause'], [4, 3, 'Sign'], [3, 4, 'Example'], [7, 1]],
    ),
  ];
  return { id: 'hedges', language: 'en', text: sentences.join(' '), annotations };
}

export function exampleFiles(): InputFile[] {
  const corpus: Corpus = {
    format: 'argree/1',
    documents: [library(), hedges()],
    notes: ['This example is made up, and its faults are planted.'],
  };
  return [{ name: 'example.json', bytes: new TextEncoder().encode(JSON.stringify(corpus)) }];
}
