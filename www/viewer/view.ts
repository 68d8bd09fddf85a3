// What the viewer's elements have in common.
import { LitElement, unsafeCSS } from 'lit';
import base from './base.css';
import sheet from './sheet.css';
import views from './views.css';

export class View extends LitElement {
  static styles = [base, views, sheet].map((text) => unsafeCSS(text));

  #connection: AbortController | undefined;

  /** Aborts when the element leaves the page. */
  protected connect?(signal: AbortSignal): void;

  connectedCallback(): void {
    super.connectedCallback();
    this.#connection = new AbortController();
    this.connect?.(this.#connection.signal);
  }

  disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#connection?.abort();
  }

  protected emit(type: string, detail: unknown): void {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }
}

export function define(name: string, element: CustomElementConstructor): void {
  if (!customElements.get(name)) customElements.define(name, element);
}

/** The key of a shortcut, by its place on the keyboard so that any layout serves; nothing while the user types. */
export function shortcut(event: KeyboardEvent): string | undefined {
  const [target] = event.composedPath();
  const isTyping =
    target instanceof Element && target.matches('input:not([type=radio], [type=checkbox]), textarea, select');
  if (isTyping || event.altKey) return undefined;
  return `${event.ctrlKey || event.metaKey ? 'Control+' : ''}${event.shiftKey ? 'Shift+' : ''}${event.code}`;
}

export const valueOf = (event: Event) => (event.target as HTMLInputElement).value;
