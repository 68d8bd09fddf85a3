// Plain units, arguments and ratings enter wasm as numbers, in a third of the time of their JSON. Anything else stays JSON,
// which also says what is wrong with it.

type Fields = Record<string, unknown>;

const isUnitField = (name: string) =>
  name === 'id' || name === 'start' || name === 'end' || name === 'label' || name === 'text';
const isArgumentField = (name: string) =>
  name === 'id' ||
  name === 'premises' ||
  name === 'conclusion' ||
  name === 'kind' ||
  name === 'label' ||
  name === 'scheme';
const KINDS: unknown[] = ['support', 'attack', 'other'];

const isObject = (value: unknown): value is Fields => typeof value === 'object' && value !== null;
const isString = (value: unknown) => typeof value === 'string';
const isOptional = (value: unknown) => value === undefined || isString(value);
const isOffset = (value: unknown) => typeof value === 'number' && value >>> 0 === value;

function hasOnly(value: unknown, isKnown: (name: string) => boolean): value is Fields {
  if (!isObject(value) || value.toJSON !== undefined) return false;
  for (const field in value) if (!isKnown(field)) return false;
  return isString(value.id) && isOptional(value.label);
}

function isPlain({ units, arguments: links = [] }: Fields): boolean {
  if (!Array.isArray(units) || !Array.isArray(links)) return false;
  for (const unit of units)
    if (!(hasOnly(unit, isUnitField) && isOffset(unit.start) && isOffset(unit.end) && isOptional(unit.text)))
      return false;
  for (const link of links) {
    if (!(hasOnly(link, isArgumentField) && Array.isArray(link.premises) && isString(link.conclusion))) return false;
    for (const premise of link.premises) if (!isString(premise)) return false;
    if (!KINDS.includes(link.kind) || !isOptional(link.scheme)) return false;
  }
  return true;
}

/**
 * Called by the Rust bindings. Gives the documents with the plain annotations emptied; some names; and for each such
 * annotation its document, its place, its units and its arguments. A list is led by its length, and a name is 1 + its
 * index, or 0.
 */
export function packDocuments(documents: unknown): [unknown, string[], Uint32Array] {
  const names = new Map<unknown, number>();
  let [codes, length] = [new Uint32Array(1024), 0];
  function push(code: number): void {
    if (length === codes.length) {
      const full = codes;
      (codes = new Uint32Array(2 * length)).set(full);
    }
    codes[length++] = code;
  }
  const name = (text: unknown) =>
    push(text === undefined ? 0 : (names.get(text) ?? names.set(text, names.size + 1).size));

  function packed(work: unknown, document: number, place: number): unknown {
    if (!isObject(work) || work.toJSON !== undefined || !isPlain(work)) return work;
    const [units, links = []] = [work.units as Fields[], work.arguments as Fields[] | undefined];
    [document, place, units.length, links.length].forEach(push);
    for (const { id, start, end, label, text } of units) {
      name(id);
      push(start as number);
      push(end as number);
      name(label);
      name(text);
    }
    for (const { id, premises, conclusion, kind, label, scheme } of links) {
      name(id);
      push((premises as string[]).length);
      for (const premise of premises as string[]) name(premise);
      name(conclusion);
      push(KINDS.indexOf(kind));
      name(label);
      name(scheme);
    }
    return { ...work, units: [], arguments: [] };
  }

  const emptied = (document: unknown, index: number) =>
    isObject(document) && document.toJSON === undefined && Array.isArray(document.annotations)
      ? { ...document, annotations: document.annotations.map((work, place) => packed(work, index, place)) }
      : document;
  const rest = Array.isArray(documents) ? documents.map(emptied) : documents;
  return [rest, [...names.keys()] as string[], codes.subarray(0, length)];
}

/** Called by the Rust bindings. Rows of ratings as columns, if each is just an item, an annotator and a label. */
export function packRatings(rows: unknown[]): unknown {
  const dictionaries = [new Map<unknown, number>(), new Map<unknown, number>(), new Map<unknown, number>()] as const;
  const [items, annotators, values] = [
    new Uint32Array(rows.length),
    new Uint32Array(rows.length),
    new Uint32Array(rows.length),
  ];
  const code = (known: Map<unknown, number>, name: unknown) => known.get(name) ?? known.set(name, known.size).size - 1;
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at];
    if (!isObject(row) || (row.role ?? row.seconds ?? row.toJSON) !== undefined) return undefined;
    if (!isString(row.item) || !isString(row.annotator) || !(isString(row.label) || Number.isFinite(row.label)))
      return undefined;
    items[at] = code(dictionaries[0], row.item);
    annotators[at] = code(dictionaries[1], row.annotator);
    values[at] = code(dictionaries[2], row.label);
  }
  const [itemNames, annotatorNames, labels] = dictionaries.map((known) => [...known.keys()]);
  return { itemNames, annotatorNames, labels, items, annotators, values };
}
