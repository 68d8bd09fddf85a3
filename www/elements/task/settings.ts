// What a task is, from its element's attributes and its JSON.
import type { Document, Mode, Profile, ProfileChoice, Task } from '../../api/types.js';

export type Step = 'sentences' | 'select' | 'label' | 'narrow' | 'spans' | 'main' | 'links';

const STEPS: Record<Mode, Step[]> = {
  sentences: ['sentences'],
  split: ['select', 'label'],
  select: ['select'],
  label: ['label'],
  narrow: ['narrow'],
  spans: ['spans'],
  graph: ['spans', 'main', 'links'],
};

export interface Settings {
  mode: Mode;
  steps: Step[];
  profile: ProfileChoice;
  locale: 'en' | 'ru' | 'ja';
  passMark: number | undefined;
  hasSchemes: boolean;
  documents: Document[];
  practice: Document[];
}

/** The profile without the rules that a mode gives no way to meet. */
function fitted(choice: ProfileChoice, labels: string[] | undefined, mode: Mode): Profile {
  const profile: Profile = typeof choice === 'string' ? { extends: choice } : choice;
  const unmeetable = [
    ...(mode === 'graph' ? [] : ['no-main', 'multiple-main', 'unreachable', 'link-count']),
    ...(mode === 'select' ? ['missing-label', 'unit-count'] : []),
  ];
  const rules = { ...profile.rules, ...Object.fromEntries(unmeetable.map((rule) => [rule, 'off' as const])) };
  return { ...profile, ...(labels && { labels, priority: labels }), rules };
}

function taskOf(element: HTMLElement): Task {
  const [json, text] = [element.querySelector('script[type="application/json"]'), element.getAttribute('text')];
  if (json) return JSON.parse(json.textContent) as Task;
  return { documents: text === null ? [] : [{ id: element.getAttribute('document') ?? 'text', text }] };
}

export function localeOf(element: HTMLElement): Settings['locale'] {
  const language = element.closest('[lang]')?.getAttribute('lang')?.slice(0, 2);
  return language === 'ru' || language === 'ja' ? language : 'en';
}

/** Attributes overrule the task. Throws what a requester must mend. */
export function settingsOf(element: HTMLElement, task = taskOf(element)): Settings {
  const attribute = (name: string) => element.getAttribute(name) ?? undefined;
  const mode = (attribute('mode') ?? task.mode ?? 'sentences') as Mode;
  if (!Object.hasOwn(STEPS, mode))
    throw new Error(`there is no mode “${mode}”; choose from ${Object.keys(STEPS).join(', ')}`);
  const [documents, practice] = [task.documents, task.practice ?? []];
  if (!Array.isArray(documents) || [...documents, ...practice].some(({ text }) => !text?.trim()))
    throw new Error('its documents must be a list, each with a text');
  if (new Set(documents.map(({ id }) => id)).size < documents.length) throw new Error('two documents have one id');
  const labels = attribute('labels')
    ?.split(',')
    .map((label) => label.trim());
  const passMark = attribute('pass-mark');
  return {
    mode,
    steps: STEPS[mode],
    profile: fitted(attribute('profile') ?? task.profile ?? 'basic', labels, mode),
    locale: localeOf(element),
    passMark: passMark === undefined ? undefined : Number(passMark),
    hasSchemes: element.hasAttribute('schemes'),
    documents,
    practice,
  };
}
