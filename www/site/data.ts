// What was understood of the files, and the settings with which to read and measure them.
import { type TemplateResult, html, nothing } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import type { Columns, Inspection, Level } from '../api/types.js';
import { card } from '../viewer/parts.js';
import { table } from '../viewer/table.js';
import { measureName } from '../viewer/terms.js';
import { say } from '../viewer/words.js';
import { type Named, chooser } from './dropped.js';
import type { Input, Opened } from './study/opening.js';
import type { Settings } from './study/saved.js';
import { tell } from './words.js';

export type Reopen = (changes: Partial<Input> | Promise<Partial<Input>>) => void;

const PROFILES = ['basic', 'scientific', 'essay', 'microtext', 'debate'];
const PARTS = ['item', 'annotator', 'label', 'gold'] as const;
/** A form with more of a kind would be of no use; `argree view` takes any number. */
const MOST_FIELDS = 300;

function select(label: string, name: string, options: [value: string, words: string][], chosen: string | undefined) {
  return html`<label
    >${label}
    <select name=${name}>
      ${options.map(([value, words]) => html`<option value=${value} ?selected=${value === chosen}>${words}</option>`)}
    </select>
  </label>`;
}

/** A name in `shown` is what `held` became, so a change to it applies to `held` as well. */
function remapped(held: Record<string, string>, changes: [string, string][]): Record<string, string> {
  const given = new Map(changes);
  const further = changes.filter(([name, target]) => target && !Object.hasOwn(held, name));
  const own = Object.keys(held).map((name): [string, string] => [name, given.get(name) ?? held[name]!]);
  return Object.fromEntries([
    ...own
      .filter(([, target]) => target)
      .map(([name, target]): [string, string] => [name, (!Object.hasOwn(held, target) && given.get(target)) || target]),
    ...further,
  ]);
}

function settingsOf(form: HTMLFormElement, before: Settings, headers: string[], people: string[]): Settings {
  const data = new FormData(form);
  const field = (name: string) => (data.get(name) as string | null)?.trim() || undefined;
  const parts = PARTS.map((part) => [part, headers.filter((_, at) => field(`column ${at}`) === part).join('+')]);
  const columns = Object.fromEntries(parts.filter(([, names]) => names)) as Columns;
  const changes = [...data.keys()]
    .filter((name) => name.startsWith('map '))
    .map((name): [string, string] => [name.slice(4), field(name) ?? '']);
  const alignment = field('alignment');
  return {
    ...before,
    profile: field('profile') ?? before.profile,
    alignment: alignment === 'half' ? 0.5 : (alignment as Settings['alignment']),
    level: field('level') as Level | undefined,
    encoding: field('encoding'),
    by: field('by'),
    columns: Object.keys(columns).length > 0 ? columns : undefined,
    map: remapped(before.map ?? {}, changes),
    exclude: people.filter((name) => !data.getAll('counted').includes(name)),
  };
}

function columnFields(headers: string[], { columns = {} }: Settings) {
  if (headers.length === 0) return nothing;
  const options = [['', '–'], ...PARTS.map((part) => [part, tell(part)])] as [string, string][];
  const partOf = (header: string) =>
    PARTS.find((part) => columns[part] === header || columns[part]?.split('+').includes(header));
  return html`<fieldset>
    <legend>${tell('columns')}</legend>
    <p class="quiet">${tell('columnsHelp')}</p>
    <div class="fields">
      ${headers.slice(0, MOST_FIELDS).map((header, at) => select(header || `#${at + 1}`, `column ${at}`, options, partOf(header)))}
    </div>
  </fieldset>`;
}

function nameFields(people: string[], { labels, relations }: Inspection, { map = {}, exclude }: Settings) {
  const named = Object.keys(relations).flatMap((name) => /^(.*) \((support|attack|other)\)$/s.exec(name)?.[1] ?? []);
  const names = [...new Set([...Object.keys(map), ...Object.keys(labels), ...named])].slice(0, MOST_FIELDS);
  const box = (name: string) =>
    html`<label
      ><input type="checkbox" name="counted" value=${name} ?checked=${!exclude?.includes(name)} /> ${name}</label
    >`;
  return html`<fieldset>
      <legend>${tell('counted')}</legend>
      <div class="row boxes">${people.map(box)}</div>
    </fieldset>
    <fieldset ?hidden=${names.length === 0}>
      <legend>${tell('mapping')}</legend>
      <p class="quiet">${tell('mappingHelp')}</p>
      <div class="fields">
        ${names.map((name) => html`<label>${name} →<input name="map ${name}" value=${Object.hasOwn(map, name) ? map[name] : ''} /></label>`)}
      </div>
    </fieldset>`;
}

/** Without an opened study, only what bears on reading. */
export function settingsForm(settings: Settings, headers: string[], reopen: Reopen, opened?: Opened): TemplateResult {
  const everyone = opened?.facts.inspection.annotators.filter(({ role }) => role === 'human') ?? [];
  const people = everyone.slice(0, MOST_FIELDS).map(({ name }) => name);
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    reopen({ settings: settingsOf(event.target as HTMLFormElement, settings, headers, people) });
  };
  const { profile = 'basic', alignment, level, encoding = '', by = '' } = settings;
  const profiles = PROFILES.map((name): [string, string] => [name, name]);
  const worded = (...keys: Parameters<typeof tell>[0][]) => keys.map((key): [string, string] => [key, tell(key)]);
  const ownProfile = ([file]: Named[]) =>
    reopen(opened!.remote.profile(file!).then((own) => ({ settings: { ...settings, profile: own } })));
  const earlier = (files: Named[]) => reopen({ earlier: files, settings: { ...settings, by: undefined } });
  const form = html`<form @submit=${submit}>
    <div class="fields">
      ${typeof profile === 'string' ? select(tell('profile'), 'profile', profiles, profile) : select(tell('profile'), 'profile', [['', profile.name ?? tell('ownProfile')], ...profiles], '')}
      ${opened ? html`<span class="end">${chooser(tell('ownProfile'), ownProfile)}</span>` : nothing}
      ${select(tell('alignment'), 'alignment', worded('containment', 'exact', 'half'), alignment === 0.5 ? 'half' : (alignment as string))}
      ${select(tell('scale'), 'level', [['', '–'], ...worded('nominal', 'ordinal', 'interval', 'ratio')], level)}
      <label>${tell('encoding')}<input name="encoding" value=${encoding} placeholder="windows-1251" /></label>
    </div>
    ${columnFields(headers, settings)}
    ${
      opened
        ? html`${nameFields(people, opened.facts.inspection, settings)}
            <fieldset>
              <legend>${tell('rounds')}</legend>
              <p class="row">
                ${chooser(tell('earlier'), earlier)} ${chooser(tell('earlierFolder'), earlier, { folder: true })}
                ${opened.saved.earlier ? html`<button type="button" @click=${() => reopen({ earlier: undefined })}>${tell('remove')}</button>` : nothing}
              </p>
              <div class="fields">
                <label>${tell('by')}<input name="by" value=${by} /></label>
              </div>
            </fieldset>`
        : nothing
    }
    <p><button class="primary">${tell('apply')}</button></p>
  </form>`;
  return card(tell('settings'), form);
}

export async function dataView(opened: Opened, reopen: Reopen): Promise<TemplateResult> {
  const { inspection, formats } = opened.facts;
  type Person = Inspection['annotators'][number];
  const counts = {
    documents: say('documents'),
    units: measureName('units.jaccard'),
    arguments: tell('links'),
    ratings: say('items'),
  };
  const columns = Object.entries(counts)
    .map(([name, title]) => ({ title, value: (person: Person) => person[name as keyof typeof counts] }))
    .filter(({ value }) => inspection.annotators.some((person) => value(person) > 0));
  const name = {
    title: tell('annotator'),
    value: ({ name, role }: Person) => (role === 'human' ? name : `${name} (${role})`),
  };
  const understood = html`<p>
      ${tell('facts', tell('files'), [...formats].map(([format, files]) => `${format} × ${files}`).join(', '))}
    </p>
    ${table(say('annotators'), inspection.annotators, [name, ...columns])}`;
  const notes = html`<ul lang="en">
    ${inspection.notes.map((note) => html`<li>${note}</li>`)}
  </ul>`;
  const headers = await opened.remote.columns(opened.saved.settings);
  return html`<div class="cards">
      ${card(tell('understood'), understood)}
      ${card(tell('leftOut'), inspection.notes.length > 0 ? notes : html`<p class="quiet">${say('nothing')}</p>`)}
    </div>
    ${keyed(opened, settingsForm(opened.saved.settings, headers, reopen, opened))}`;
}
