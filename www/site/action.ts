// `<argree-action>`: buttons that start something slow, and say how it went.
import { type TemplateResult, html, nothing } from 'lit';
import { messageOf } from '../api/errors.js';
import { download } from '../viewer/saving.js';
import { View, define } from '../viewer/view.js';
import { say } from '../viewer/words.js';
import type { Download } from './downloads.js';

/** It may `report` its progress, and gives any remarks on its result. */
export type Act = (report: (words: string) => void) => Promise<string[] | void>;

class Action extends View {
  static properties = { buttons: {}, lines: { state: true }, problem: { state: true } };

  declare buttons: [label: string, act: Act][];
  declare private lines: string[] | undefined;
  declare private problem: string | undefined;
  #isBusy = false;

  async #run(act: Act): Promise<void> {
    if (this.#isBusy) return;
    [this.#isBusy, this.lines, this.problem] = [true, [say('working')], undefined];
    try {
      this.lines = (await act((words) => (this.lines = [words]))) ?? [];
    } catch (error) {
      [this.lines, this.problem] = [[], messageOf(error)];
    }
    this.#isBusy = false;
  }

  protected render(): TemplateResult {
    return html`<div class="row">
        <slot></slot
        >${this.buttons.map(([label, act]) => html`<button @click=${() => this.#run(act)}>${label}</button>`)}
      </div>
      <div role="status">${this.lines?.map((line) => html`<p class="quiet">${line}</p>`)}</div>
      ${this.problem === undefined ? nothing : html`<p class="problem" role="alert">${this.problem}</p>`}`;
  }
}

define('argree-action', Action);

export function actions(buttons: Action['buttons'], before: unknown = nothing): TemplateResult {
  return html`<argree-action .buttons=${buttons}>${before}</argree-action>`;
}

export function saving(make: () => Promise<Download>): Act {
  return async () => {
    const { name, bytes, notes } = await make();
    download(name, bytes);
    return notes;
  };
}
