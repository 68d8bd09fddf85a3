// The benchmark page: the encoder on this machine's CPU and GPU.
import { html, nothing, render } from 'lit';
import { messageOf } from '../api/errors.js';
import { type BackendChoice, type Parser, loadParser } from '../api/parser.js';
import { figure } from '../api/wording.js';
import { mountChrome } from './chrome.js';
import { loading, modelFolder } from './models.js';

/** The lengths of each job's sequences. */
const JOBS = { '16 tokens': [16], '128 tokens': [128], '512 tokens': [512], 'An essay': [80, 120, 120, 100, 60] };
const ROUNDS = 15;
/** A slow device gets fewer rounds. */
const MOST_MS = 1500;

interface Column {
  heading: string;
  cells: string[];
  remark: string;
}

const main = document.querySelector('main')!;
const columns: Column[] = [];

async function medianMs(parser: Parser, lengths: number[]): Promise<number> {
  const sequences = lengths.map((length) => Array.from({ length }, (_, index) => 1000 + index));
  const times: number[] = [];
  for (const until = performance.now() + MOST_MS; times.length < ROUNDS && performance.now() < until;) {
    const started = performance.now();
    await parser.encode(sequences);
    times.push(performance.now() - started);
  }
  return times.sort((a, b) => a - b)[(times.length - 1) >> 1]!;
}

async function measure(backend: BackendChoice, column: Column): Promise<void> {
  const parser = await loadParser({
    model: modelFolder('essay'),
    backend,
    onProgress: (progress) => draw(loading(progress)),
  });
  try {
    column.heading += ` (${parser.device})`;
    // The first run compiles what the others use.
    await medianMs(parser, [16]);
    for (const [name, lengths] of Object.entries(JOBS)) {
      draw(`${name}, on ${column.heading}…`);
      const ms = await medianMs(parser, lengths);
      if (parser.backend !== backend) throw new Error(parser.reason);
      column.cells.push(figure(ms, 1));
    }
    const pass = await parser.lastGpuPass();
    if (pass) {
      const clock =
        pass.milliseconds === null ? '' : `, and takes ${figure(pass.milliseconds, 2)} ms by the device's clock`;
      column.remark = `An essay is ${pass.dispatches} dispatches, moves ${figure((pass.bytesSent + pass.bytesRead) / 1e6, 1)} MB${clock}.`;
    }
  } finally {
    parser.dispose();
  }
}

async function run(): Promise<void> {
  columns.length = 0;
  for (const [backend, heading] of [
    ['cpu', 'CPU'],
    ['webgpu', 'WebGPU'],
  ] as const) {
    const column: Column = { heading, cells: [], remark: '' };
    columns.push(column);
    await measure(backend, column).catch((error: unknown) => (column.remark = messageOf(error)));
  }
  draw('Done.', false);
}

function draw(status: string, isBusy = true): void {
  const table = html`<div class="card scroll">
    <table>
      <caption class="quiet">
        Median milliseconds for one pass of the encoder, with its read-back
      </caption>
      <tr>
        <th scope="col">Job</th>
        ${columns.map(({ heading }) => html`<th scope="col">${heading}</th>`)}
      </tr>
      ${Object.keys(JOBS).map(
        (name, row) =>
          html`<tr>
            <th scope="row">${name}</th>
            ${columns.map(({ cells }) => html`<td>${cells[row] ?? '–'}</td>`)}
          </tr>`,
      )}
    </table>
    ${columns.map(({ remark }) => (remark ? html`<p class="quiet">${remark}</p>` : nothing))}
  </div>`;
  render(
    html`<h1>Speed on this machine</h1>
      <p class="lead">
        Times the essay parser's encoder on your processor and on your graphics card. It loads 25 MB, and the results
        stay on this page.
      </p>
      <div class="row">
        <button class="primary" ?disabled=${isBusy} @click=${run}>Run</button>
        <span role="status">${status}</span>
      </div>
      ${columns.length > 0 ? table : nothing}`,
    main,
  );
}

Object.assign(main, { className: 'benchmark', lang: 'en' });
mountChrome('benchmark.html', () => undefined);
draw('', false);
