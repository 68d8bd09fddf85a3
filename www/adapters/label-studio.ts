// Live findings inside Label Studio's editor, through its global `Htx`.
import type { Argument, Draft, LiveValidator, ValidatorOptions } from '../api/types.js';
import '../elements/findings.js';

interface Region {
  id: string;
  type: string;
  to_name: string;
  value?: { start?: number; end?: number; text?: string; labels?: string[] };
}

interface Relation {
  type: 'relation';
  from_id: string;
  to_id: string;
  direction?: string;
  labels?: string[];
}

type Result = (Region | Relation)[];

interface Editing {
  serializeAnnotation(): Result;
  deleteAllRegions(options: { deleteReadOnly: boolean }): void;
  deserializeResults(result: Result): void;
  updateObjects(): void;
  regions: { cleanId: string; setHighlight(on: boolean): void }[];
  objects: { type: string; _value?: string }[];
}

interface Editor {
  annotationStore: { selected?: Editing | null };
  events: {
    on(name: 'beforeSaveAnnotation', listener: () => boolean): void;
    off(name: 'beforeSaveAnnotation', listener: () => boolean): void;
  };
}

/** Drawing a relation raises no event, so the editor is asked this often, in milliseconds. */
const POLL = 250;

const isRelation = (part: Result[number]): part is Relation => part.type === 'relation';

/** The validator tells a relation's kind from its name. */
function annotationOf(result: Result): Draft {
  const regions = result.filter((part): part is Region => part.type === 'labels');
  const links = result.filter(isRelation).flatMap(({ from_id: from, to_id: to, direction, labels }) => {
    const ways = [
      ...(direction === 'left' ? [] : [[from, to]]),
      ...(direction === 'left' || direction === 'bi' ? [[to, from]] : []),
    ];
    return ways.flatMap(([premise = '', conclusion = '']) =>
      (labels?.length ? labels : [undefined]).map((label) => ({ premises: [premise], conclusion, label })),
    );
  });
  return {
    units: regions.map(({ id, value }) => ({ id, start: value?.start, end: value?.end, label: value?.labels?.[0] })),
    arguments: links.map((link, index): Argument => ({ id: `link ${index + 1}`, kind: 'other', ...link })),
  };
}

/** `result` with the units and links of a fixed annotation. Whatever else it holds stays. */
function resultOf(result: Result, { units, arguments: links = [] }: Draft, text: string): Result {
  const before = annotationOf(result).units;
  const parts = result.flatMap((part): Result => {
    if (isRelation(part)) return [];
    const unit = units.find(({ id }) => id === part.id);
    if (!unit) return before.some(({ id }) => id === part.id) ? [] : [part];
    const labels =
      part.type === 'labels' && unit.label !== undefined
        ? { labels: [unit.label, ...(part.value?.labels?.slice(1) ?? [])] }
        : {};
    return [
      {
        ...part,
        value: {
          ...part.value,
          start: unit.start,
          end: unit.end,
          text: [...text].slice(unit.start, unit.end).join(''),
          ...labels,
        },
      },
    ];
  });
  const relations = new Map<string, Relation & { labels: string[] }>();
  for (const {
    premises: [from = ''],
    conclusion: to,
    label,
  } of links) {
    const relation = relations.get(`${from} ${to}`) ?? {
      type: 'relation',
      from_id: from,
      to_id: to,
      direction: 'right',
      labels: [],
    };
    relations.set(`${from} ${to}`, {
      ...relation,
      labels: label === undefined ? relation.labels : [...relation.labels, label],
    });
  }
  return [...parts, ...relations.values()];
}

/** Shows a panel of findings, and keeps an annotation with errors from being submitted. Gives a function that stops. */
export function watchLabelStudio(
  Validator: new (text: string, options: ValidatorOptions) => LiveValidator,
  options: ValidatorOptions,
): () => void {
  // A wrong profile is refused now, not at the first task.
  new Validator('', options).dispose();
  const findings = Object.assign(document.createElement('argree-findings'), {
    noAccept: true,
    hidden: true,
    lang: options.locale ?? 'en',
  });
  findings.style.cssText = `position: fixed; z-index: 1000; left: 16px; bottom: 72px; width: 26rem; max-height: 40vh; overflow: auto;
    padding: 0.6rem 0.9rem; border: 1px solid #888; border-radius: 8px; font: 14px/1.4 system-ui; color: CanvasText; background: Canvas`;
  document.body.append(findings);
  let editor: Editor | undefined;
  let seen = { editing: undefined as Editing | undefined, text: '', result: '' };

  function mayBeSaved(): boolean {
    poll();
    return findings.reportValidity();
  }

  function poll(): void {
    // Each task may get a new editor.
    const current = (globalThis as { Htx?: Editor }).Htx;
    if (current !== editor) current?.events.on('beforeSaveAnnotation', mayBeSaved);
    editor = current;
    const editing = editor?.annotationStore.selected ?? undefined;
    const text = editing?.objects.find(({ type }) => type === 'text')?._value ?? '';
    const result = editing?.serializeAnnotation() ?? [];
    findings.hidden = text === '';
    if (editing !== seen.editing) findings.stage = 'draft';
    if (text !== seen.text) {
      findings.validator?.dispose();
      findings.validator = new Validator(text, { ...options, offsets: 'codepoints' });
    }
    const json = JSON.stringify(result);
    if (json !== seen.result) findings.annotation = annotationOf(result);
    seen = { editing, text, result: json };
  }

  findings.addEventListener('argree-highlight', ({ detail }) => {
    seen.editing?.regions.forEach((region) => region.setHighlight(detail.units.includes(region.cleanId)));
  });
  findings.addEventListener('argree-change', ({ detail }) => {
    const { editing, text } = seen;
    if (!editing) return;
    const result = resultOf(editing.serializeAnnotation(), detail.annotation, text);
    editing.deleteAllRegions({ deleteReadOnly: true });
    editing.deserializeResults(result);
    editing.updateObjects();
    poll();
  });
  const timer = setInterval(poll, POLL);
  return () => {
    clearInterval(timer);
    editor?.events.off('beforeSaveAnnotation', mayBeSaved);
    findings.remove();
    findings.validator?.dispose();
  };
}
