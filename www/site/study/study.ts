// An opened study. It lives in a worker, and gives the page only what it draws.
import { Validator, adjudicate, crowd, init, overlay, readProfile, report, write } from '../../api/calls.js';
import { argreeError } from '../../api/errors.js';
import { withoutTexts } from '../../api/snapshot.js';
import type * as types from '../../api/types.js';
import { readInspected, tableColumns } from '../../generated/argree.js';
import { reportPage } from '../../viewer/report-page.js';
import type { Route } from '../../viewer/route.js';
import { Shelf } from '../../viewer/shelf.js';
import { type Download, oneFile } from '../downloads.js';
import type { Named } from '../dropped.js';
import { AGREED, decisionsIn, withDecisions } from './agreed.js';
import { LiveSnapshot, lazy } from './live.js';
import { type Decisions, type Pack, type Settings, entry } from './saved.js';

export interface Change {
  decision?: types.Decision;
  edits?: types.Edit[];
}

type File = { name: string; bytes: Uint8Array<ArrayBuffer> };

export class Study extends Shelf {
  declare protected snapshot: LiveSnapshot;
  readonly #files: Record<'files' | 'earlier', File[]> = { files: [], earlier: [] };
  readonly #ready = init();

  constructor() {
    super(undefined as never);
  }

  async add(round: 'files' | 'earlier', files: Named[] | Pack): Promise<void> {
    const load = async (blob: Blob) => new Uint8Array(await blob.arrayBuffer());
    if (Array.isArray(files)) {
      const loadNamed = async ([name, blob]: Named) => ({
        name,
        bytes: await load(blob).catch(() => Promise.reject(argreeError('missing-file', 'it could not be read', name))),
      });
      this.#files[round].push(...(await Promise.all(files.map(loadNamed))));
    } else {
      const whole = await load(files.blob);
      let at = 0;
      this.#files[round] = files.index.map(([name, size]) => ({ name, bytes: whole.subarray(at, (at += size)) }));
    }
    await this.#ready;
  }

  pack(round: 'files' | 'earlier'): Pack {
    const files = this.#files[round];
    return {
      blob: new Blob(files.map(({ bytes }) => bytes)),
      index: files.map(({ name, bytes }) => [name, bytes.length]),
    };
  }

  columns({ encoding }: Settings): string[] {
    return tableColumns(this.#files.files, { encoding });
  }

  async profile([name, blob]: Named): Promise<types.Profile> {
    return readProfile({ name, bytes: await blob.arrayBuffer() });
  }

  read(title: string, { columns, map, encoding, ...options }: Settings) {
    const reading = { columns, map, encoding, by: options.by, skipBroken: true };
    const { corpus, inspection, checksum } = readInspected(this.#files.files, reading);
    const against = this.#files.earlier.length > 0 ? readInspected(this.#files.earlier, reading).corpus : undefined;
    corpus.notes = [...new Set([...(corpus.notes ?? []), ...(against?.notes ?? [])])];
    this.snapshot = new LiveSnapshot(corpus, title, { ...options, against });
    const formats = new Map<string, number>();
    for (const { format } of inspection.files) formats.set(format, (formats.get(format) ?? 0) + 1);
    return {
      checksum,
      formats,
      inspection: { ...inspection, files: [], notes: corpus.notes },
      decisions: decisionsIn(corpus),
    };
  }

  measure(): void {
    this.snapshot.agreement();
  }

  setLocale(locale: string): void {
    this.snapshot.locale = locale;
  }

  original(id: string): types.Document | undefined {
    return this.snapshot.corpus.documents?.find((own) => own.id === id);
  }

  override document(id: string) {
    const documents = [this.original(id)].filter((own) => own !== undefined);
    const [laid] = overlay({ documents }, this.snapshot.options);
    return laid && { overlay: laid, findings: this.snapshot.findingsIn({ documents }) };
  }

  readonly #consensus = lazy(() => {
    const { corpus, crowdOptions } = this.snapshot;
    const counts = ({ annotator = '', role = 'human' }: types.Annotation) =>
      role === 'human' && !crowdOptions.exclude?.includes(annotator);
    const isDone = corpus.documents?.some(({ annotations }) =>
      annotations?.some((work) => counts(work) && work.units.length > 0),
    );
    const merged = isDone ? this.snapshot.merged().consensus.documents : [];
    return new Map(merged?.map(({ id, annotations }) => [id, annotations?.[0]]));
  });

  readonly #itemConsensus = lazy(() => {
    const { corpus, crowdOptions, items } = this.snapshot;
    const labels =
      items.by.length > 0 ? crowd(corpus, { ...crowdOptions, items: 'ratings', assignments: false }).labels : [];
    return new Map(labels.map((own) => [own.item, own]));
  });

  #start(id: string): types.Annotation {
    const { units = [], arguments: links = [] } = this.#consensus().get(id) ?? {};
    const sure = <T extends { confidence?: number }>(part: T): T => ({ ...part, confidence: undefined });
    return { ...AGREED, units: units.map(sure), arguments: links.map(sure) };
  }

  /** Without an annotation, it starts from the consensus. */
  settle(id: string, annotation = this.#start(id), { decision, edits }: Change = {}) {
    const [document, { options }] = [this.original(id)!, this.snapshot];
    const validator = new Validator(document.text ?? '', { profile: options.profile });
    try {
      const edited = edits ? validator.applyFix(annotation, { title: '', safety: 'unsafe', edits }) : annotation;
      const result = adjudicate(document, edited, { ...options, decision });
      const findings = this.snapshot.findingsIn({ documents: [{ ...document, annotations: [result.annotation] }] });
      return {
        ...result,
        findings,
        schemes: validator.schemes().flatMap(({ schemes }) => schemes.map(({ name }) => name)),
      };
    } finally {
      validator.dispose();
    }
  }

  itemsToSettle(query: Route) {
    const page = this.items(query);
    return { ...page, rows: page.rows.map((item) => ({ ...item, consensus: this.#itemConsensus().get(item.name) })) };
  }

  saveWork(decisions: Decisions): Download {
    return oneFile(write(withDecisions(this.snapshot.corpus, decisions), { format: 'argree' }), 'adjudication');
  }

  /** What has not been decided is the consensus. */
  exportAgreed(decisions: Decisions, format: string): Download {
    const { corpus, items } = this.snapshot;
    const documents = corpus.documents?.map((document) => {
      const meta = Object.fromEntries(Object.entries(document.meta ?? {}).filter(([name]) => name !== 'adjudication'));
      const own = entry(decisions, 'document', document.id)?.annotation;
      return {
        ...document,
        meta,
        annotations: own ? [own] : this.#consensus().has(document.id) ? [this.#start(document.id)] : [],
      };
    });
    const ratings = items.names.map((item) => ({
      item,
      label: entry(decisions, 'item', item) ?? this.#itemConsensus().get(item)?.label ?? null,
      ...AGREED,
    }));
    return oneFile(write({ documents, ratings }, { format }), 'agreed');
  }

  tables(of: 'agreement' | 'crowd', format: types.ReportFormat): Download {
    return oneFile(report(of === 'crowd' ? this.snapshot.merged() : this.snapshot.agreement(), { format }), of);
  }

  page(template: string, texts: boolean): Download {
    const { summary, overlays, findings, crowd, items } = this.snapshot;
    const whole = { summary, overlays, findings, crowd, items };
    return { name: 'agreement.html', bytes: reportPage(template, texts ? whole : withoutTexts(whole)), notes: [] };
  }
}
