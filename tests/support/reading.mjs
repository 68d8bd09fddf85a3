// Views of what was read.
import { write } from '../../pkg/index.js';

/** A corpus as its JSON file has it, with ratings as rows. */
export function asJson(corpus) {
  return JSON.parse(Buffer.from(write(corpus, { format: 'argree' }).files[0].bytes));
}

/** Each rating as `item annotator label`, with a role that is not human after it. Decoded as a caller would. */
export function ratingsOf({ ratings }) {
  const { itemNames, annotatorNames, labels, items, annotators, values, roles } = ratings;
  const row = (item, index) =>
    `${itemNames[item]} ${annotatorNames[annotators[index]]} ${JSON.stringify(labels[values[index]])}`;
  return Array.from(
    items,
    (item, index) => row(item, index) + ['', ' gold', ' model', ' consensus'][roles?.[index] ?? 0],
  );
}

/** An annotation without its ids: units as `start-end label`, and links between those places. */
export function shapeOf({ units, arguments: links }) {
  const place = (id) => units.filter((unit) => unit.id === id).map(({ start, end }) => `${start}-${end}`);
  return {
    units: units.map(({ start, end, label }) => `${start}-${end} ${label}`).sort(),
    links: links.map(({ premises, kind, conclusion }) => `${premises.map(place)} ${kind} ${place(conclusion)}`).sort(),
  };
}
