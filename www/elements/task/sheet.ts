// One text of a task: the worker's annotation of it, its edits and their history.
import type { Argument, Document, Draft, Grade, Kind, LiveValidator, Span, Unit } from '../../api/types.js';
import type { Layout } from '../../generated/task.js';
import { Validator, grade, layout } from './engine.js';
import type { Settings, Step } from './settings.js';

export type Placed = Unit & { start: number; end: number };

/** Everything that undo restores and a draft keeps. */
export interface Work {
  units: Placed[];
  arguments: Argument[];
  step: number;
  /** The main thesis, and the label that it had before. */
  main?: { id: string; label: string | undefined };
  /** The unit whose premises are being chosen. */
  target?: string;
  /** The worker says that there is nothing to mark, or to change. */
  isNothing?: boolean;
}

export type Unfinished = 'unmarked' | 'unchanged' | 'unlabelled' | 'mainless' | 'unreviewed' | 'unpassed';

const overlaps = (unit: Placed, [start, end]: Span) => unit.start < end && start < unit.end;

function freeId(prefix: string, taken: { id: string }[]): string {
  const ids = new Set(taken.map(({ id }) => id));
  let number = taken.length + 1;
  while (ids.has(prefix + number)) number++;
  return prefix + number;
}

export class Sheet {
  readonly text: string;
  readonly validator: LiveValidator;
  readonly layout: Layout;
  readonly given: Placed[];
  readonly steps: Step[];
  /** To choose from. A main label that is the only one is given in its own step. */
  readonly labels: string[];
  /** Of a practice question. */
  readonly answer: Draft | undefined;
  work: Work;
  seconds = 0;
  grade: Grade | undefined;
  readonly past: Work[] = [];
  readonly future: Work[] = [];
  readonly document: Document;
  readonly settings: Settings;

  constructor(document: Document, settings: Settings, isPractice: boolean) {
    this.document = document;
    this.settings = settings;
    const { profile, locale, steps, mode } = settings;
    this.text = document.text ?? '';
    this.layout = layout(document, { profile });
    this.answer = isPractice ? document.annotations?.find(({ role }) => role === 'gold') : undefined;
    if (isPractice && !this.answer)
      throw new Error(`practice question “${document.id}” has no annotation in the role gold`);
    const source = document.annotations?.find(({ role }) => role !== 'gold');
    const given = ['label', 'narrow', 'graph'].includes(mode) ? (source?.units ?? []) : [];
    this.given = given
      .filter((unit): unit is Placed => unit.start !== undefined && unit.end !== undefined)
      .sort((a, b) => a.start - b.start);
    if (this.given.length === 0 && ['label', 'narrow'].includes(mode))
      throw new Error(`document “${document.id}” has no units to start from`);
    this.steps = mode === 'graph' && this.given.length > 0 ? steps.slice(1) : steps;
    const { labels, mainLabel } = this.layout;
    this.labels = mode === 'graph' && labels.length === 1 && mainLabel ? [] : labels;
    if (this.labels.length === 0 && this.steps.includes('label'))
      throw new Error('it needs labels, or a profile that has some');
    this.work = { units: this.given, arguments: [], step: 0 };
    this.validator = new Validator(this.text, { profile, locale });
  }

  get step(): Step {
    return this.steps[this.work.step] ?? 'sentences';
  }

  get isAtLastStep(): boolean {
    return this.work.step === this.steps.length - 1 || (this.work.units.length === 0 && this.work.isNothing === true);
  }

  get annotation(): Draft {
    return { units: this.work.units, arguments: this.work.arguments };
  }

  unit(id: string | undefined): Placed | undefined {
    return this.work.units.find((unit) => unit.id === id);
  }

  quote({ start, end }: Placed): string {
    return this.text.slice(start, end);
  }

  get isUntouched(): boolean {
    return JSON.stringify(this.work.units) === JSON.stringify(this.given);
  }

  /** What keeps the step at hand from being done. */
  get unfinishedStep(): Unfinished | undefined {
    const { units, isNothing, main } = this.work;
    if (this.step === 'narrow') return this.isUntouched && !isNothing ? 'unchanged' : undefined;
    if (units.length === 0) return isNothing ? undefined : 'unmarked';
    if (this.step === 'label') return units.some(({ label }) => label === undefined) ? 'unlabelled' : undefined;
    return this.step === 'main' && !this.unit(main?.id) ? 'mainless' : undefined;
  }

  /** What keeps the text from being handed in: something left to do, or a rule's message. */
  get problem(): { unfinished: Unfinished } | { message: string } | undefined {
    const unfinished = this.unfinishedStep ?? (this.isAtLastStep ? undefined : 'unreviewed');
    if (unfinished) return { unfinished };
    const { diagnostics } = this.validator.check(this.annotation);
    return (
      diagnostics.find(({ severity }) => severity === 'error') ??
      (this.answer && !this.grade?.passed ? { unfinished: 'unpassed' } : undefined)
    );
  }

  check(): void {
    const { profile, mode, passMark } = this.settings;
    if (this.answer) this.grade = grade(this.document, this.answer, this.annotation, { profile, mode, passMark });
  }

  /** An edit that can be undone. */
  change(edit: Partial<Work>): void {
    this.past.push(this.work);
    this.future.length = 0;
    const changesUnits = edit.units !== undefined && edit.units !== this.work.units;
    this.work = { ...this.work, ...(changesUnits && { isNothing: false }), ...edit };
  }

  /** Moves one state from a history to the other. */
  travel(from: Work[], to: Work[]): void {
    const work = from.pop();
    if (!work) return;
    to.push(this.work);
    this.work = work;
  }

  #without(action: 'removeUnit' | 'removeArgument', parts: { id: string }[]): Pick<Work, 'units' | 'arguments'> {
    const edits = parts.map(({ id }) => ({ action, id }));
    const { units, arguments: links = [] } = this.validator.applyFix(this.annotation, {
      title: '',
      safety: 'unsafe',
      edits,
    });
    return { units: units as Placed[], arguments: links };
  }

  unmark(span: Span): void {
    const gone = this.work.units.filter((unit) => overlaps(unit, span));
    if (gone.length > 0) this.change(this.#without('removeUnit', gone));
  }

  /** Marks a span, in place of the units that it overlaps. The first of those lends it its id, and so its links. */
  mark([start, end]: Span, label: string | undefined): void {
    const [first, ...others] = this.work.units.filter((unit) => overlaps(unit, [start, end]));
    const rest = this.#without('removeUnit', others);
    const unit = { id: first?.id ?? freeId('u', this.work.units), start, end, label };
    this.change({
      ...rest,
      units: [...rest.units.filter(({ id }) => id !== unit.id), unit].sort((a, b) => a.start - b.start),
    });
  }

  /** Marks a phrase within one of the given units, with that unit's label. */
  narrow([start, end]: Span): void {
    const whole = this.given.find((unit) => overlaps(unit, [start, start + 1]));
    if (whole) this.mark([start, Math.min(end, whole.end)], whole.label);
  }

  #relabelled(labels: Map<string | undefined, string | undefined>): Placed[] {
    return this.work.units.map((unit) => (labels.has(unit.id) ? { ...unit, label: labels.get(unit.id) } : unit));
  }

  relabel(id: string, label: string | undefined): void {
    this.change({ units: this.#relabelled(new Map([[id, label]])) });
  }

  chooseMain({ id, label }: Placed): void {
    const [{ main }, { mainLabel }] = [this.work, this.layout];
    if (main?.id === id && label === (mainLabel ?? label)) return;
    const units = mainLabel
      ? this.#relabelled(
          new Map([
            [main?.id, main?.label],
            [id, mainLabel],
          ]),
        )
      : this.work.units;
    this.change({ units, arguments: this.#detached(id), main: { id, label }, target: id });
  }

  /** The arguments without a premise's links: all of them, or those to one conclusion. */
  #detached(premise: string, conclusion?: string): Argument[] {
    const rest = (link: Argument) =>
      link.premises.filter((id) => id !== premise || link.conclusion !== (conclusion ?? link.conclusion));
    return this.work.arguments
      .map((link) => ({ ...link, premises: rest(link) }))
      .filter(({ premises }) => premises.length > 0);
  }

  linkBetween(premise: string, conclusion: string | undefined): Argument | undefined {
    return this.work.arguments.find((link) => link.conclusion === conclusion && link.premises.includes(premise));
  }

  unlink(premise: string, conclusion: string): void {
    this.change({ arguments: this.#detached(premise, conclusion) });
  }

  /** Gives the reason if the profile forbids it. A premise that may have only one conclusion moves. */
  link(premise: string, conclusion: string, kind: Kind): string | undefined {
    const attempt = (links: Argument[]) => {
      const answer = this.validator.canLink({ units: this.work.units, arguments: links }, premise, conclusion, kind);
      const link = { id: freeId('r', this.work.arguments), premises: [premise], conclusion, kind };
      if (answer.allowed) this.change({ arguments: [...links, link] });
      return answer;
    };
    let answer = attempt(this.#detached(premise, conclusion));
    if (!answer.allowed && answer.rule === 'multiple-conclusions') answer = attempt(this.#detached(premise));
    return answer.allowed ? undefined : answer.reason;
  }

  amend(id: string, fields: Partial<Argument>): void {
    this.change({ arguments: this.work.arguments.map((link) => (link.id === id ? { ...link, ...fields } : link)) });
  }

  /** Makes a premise part of another argument for the same conclusion or, without one, an argument of its own. */
  join(premise: string, { conclusion, kind, scheme }: Argument, other: Argument | undefined): void {
    const rest = this.#detached(premise, conclusion);
    const joined = rest.map((link) =>
      link.id === other?.id ? { ...link, premises: [...link.premises, premise] } : link,
    );
    const own = { id: freeId('r', this.work.arguments), premises: [premise], conclusion, kind, scheme };
    this.change({ arguments: other ? joined : [...rest, own] });
  }

  /** The units outward from the main thesis, level by level; then those that do not lead to it. */
  get outward(): Placed[] {
    const reached = new Set(this.unit(this.work.main?.id) ? [this.work.main?.id] : []);
    for (const id of reached)
      for (const unit of this.work.units) if (this.linkBetween(unit.id, id)) reached.add(unit.id);
    return [...new Set([...reached, ...this.work.units.map(({ id }) => id)])].flatMap((id) => this.unit(id) ?? []);
  }

  get target(): Placed | undefined {
    return this.unit(this.work.target) ?? this.unit(this.work.main?.id) ?? this.work.units[0];
  }
}
