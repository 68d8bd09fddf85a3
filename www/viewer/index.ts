// `argree/viewer`: the views, as custom elements. They draw plain results, and need no wasm.
import { ArgreeCrowd } from './crowd.js';
import { ArgreeDocument } from './document.js';
import { ArgreeOverview } from './overview.js';
import { ArgreeSheet } from './sheet.js';
import { ArgreeViewer } from './viewer.js';

export { ArgreeCrowd, ArgreeDocument, ArgreeOverview, ArgreeSheet, ArgreeViewer };

declare global {
  interface HTMLElementTagNameMap {
    'argree-crowd': ArgreeCrowd;
    'argree-document': ArgreeDocument;
    'argree-overview': ArgreeOverview;
    'argree-sheet': ArgreeSheet;
    'argree-viewer': ArgreeViewer;
  }
}
