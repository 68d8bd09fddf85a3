// The bar above every page: where to go, the language, and light or dark.
import { html, nothing, render } from 'lit';
import { LANGUAGES, language } from '../viewer/language.js';
import { valueOf } from '../viewer/view.js';
import { tell } from './words.js';

const PAGES = ['index.html', 'playground.html', 'review.html', 'benchmark.html'] as const;

/** Reads a preference, or sets it. Without storage, it lasts as long as the page. */
function preference(name: string, value?: string): string | undefined {
  try {
    if (value !== undefined) localStorage.setItem(`argree-${name}`, value);
    return localStorage.getItem(`argree-${name}`) ?? undefined;
  } catch {
    return value;
  }
}

/** `page` is the one that this is, if it is one of the site's. `draw` is called now, and when the language changes. */
export function mountChrome(page: (typeof PAGES)[number] | undefined, draw: () => void): void {
  const root = document.documentElement;
  function show(tag: string): void {
    root.lang = tag;
    root.lang = language();
    const toggle = () => {
      const isDark = root.style.colorScheme
        ? root.style.colorScheme === 'dark'
        : matchMedia('(prefers-color-scheme: dark)').matches;
      root.style.colorScheme = preference('theme', isDark ? 'light' : 'dark') ?? '';
    };
    const links = PAGES.map(
      (own) => html`<a href=${own} aria-current=${own === page ? 'page' : 'false'}>${tell(own)}</a>`,
    );
    const bar = html`<span class="logo">ar<i>gree</i></span>
      ${page ? html`<nav aria-label=${tell('pages')}>${links}</nav>` : nothing}
      <span class="row">
        <select
          class="small"
          aria-label=${tell('language')}
          @change=${(event: Event) => show(preference('language', valueOf(event)) ?? '')}
        >
          ${Object.entries(LANGUAGES).map(([own, name]) => html`<option value=${own} lang=${own} .selected=${own === root.lang}>${name}</option>`)}
        </select>
        <button class="small" aria-label=${tell('theme')} title=${tell('theme')} @click=${toggle}>◐</button>
      </span>`;
    render(bar, document.querySelector('header')!);
    draw();
  }
  root.style.colorScheme = preference('theme') ?? '';
  show(preference('language') ?? navigator.language);
}
