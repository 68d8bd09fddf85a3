// The interface's language, which is the page's.

export const LANGUAGES = { en: 'English', ru: 'Русский', ja: '日本語' };
export type Language = keyof typeof LANGUAGES;
/** In the order of `LANGUAGES`. `{0}` and so on stand for values. */
export type Phrase = readonly [string, string, string];

export function language(): Language {
  const tag = document.documentElement.lang.slice(0, 2);
  return tag === 'ru' || tag === 'ja' ? tag : 'en';
}

export function count(value: number): string {
  return value.toLocaleString(language());
}

/** A function from a phrase's key, and its values, to its words. */
export function phrasebook<Key extends string>(phrases: Record<Key, Phrase>) {
  const say = (key: Key, ...values: (string | number)[]): string =>
    phrases[key][Object.keys(LANGUAGES).indexOf(language())]!.replace(/\{(\d)\}/g, (_, at: string) => {
      const value = values[Number(at)] ?? '';
      return typeof value === 'number' ? count(value) : value;
    });
  return Object.assign(say, { has: (key: string): key is Key => Object.hasOwn(phrases, key) });
}
