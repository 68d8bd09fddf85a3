// The script of the one-file report.
import { html, render } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import type { Snapshot } from '../api/snapshot.js';
import { language } from '../viewer/language.js';
import '../viewer/viewer.js';
import { mountChrome } from './chrome.js';

const snapshot = JSON.parse(document.getElementById('snapshot')!.textContent) as Snapshot;
const title = snapshot.summary.title || 'argree';

document.title = title;
mountChrome(undefined, () =>
  render(
    html`<h1>${title}</h1>
      ${keyed(language(), html`<argree-viewer .snapshot=${snapshot}></argree-viewer>`)}`,
    document.querySelector('main')!,
  ),
);
