// Charts as SVG. Widths are percentages, so that they fit any screen while their text keeps its size.
import { type TemplateResult, html, nothing, svg } from 'lit';
import { card, svgButton } from './parts.js';

export interface Bar {
  label: string;
  note: string;
  value: number;
  href: string;
  tone?: string;
}

const BAR_HEIGHT = 38;

export function barChart(title: string, bars: Bar[]): TemplateResult | typeof nothing {
  if (bars.length === 0) return nothing;
  const most = Math.max(...bars.map(({ value }) => value)) || 1;
  const rows = bars.map(({ label, note, value, href, tone = '' }, at) => {
    const y = at * BAR_HEIGHT;
    return svg`<a href=${href} aria-label="${label}: ${note}">
      <rect class="hit" y=${y} width="100%" height=${BAR_HEIGHT} />
      <text y=${y + 16}>${label}</text>
      <text class="note" x="100%" y=${y + 16}>${note}</text>
      <rect class="track" y=${y + 23} width="100%" height="7" rx="3.5" />
      <rect class="bar ${tone}" y=${y + 23} width="${(100 * value) / most}%" height="7" rx="3.5" />
    </a>`;
  });
  return card(
    title,
    html`<svg class="chart" width="100%" height=${bars.length * BAR_HEIGHT}>${rows}</svg>`,
    svgButton(title),
  );
}

export interface Series {
  /** A named series is drawn as a line. */
  name?: string;
  points: { x: number; y: number; label: string; href?: string }[];
}

const PLOT = { left: 9, right: 97, top: 34, bottom: 234 };
const DASHES = ['none', '7 4', '2 3', '9 3 2 3'];

/** `x` counts something, and `y` is from 0 to 1. */
export function plot(
  title: string,
  axes: [string, string],
  series: Series[],
  caption: unknown = nothing,
): TemplateResult {
  const most = series.flatMap(({ points }) => points).reduce((most, { x }) => Math.max(most, x), 1);
  const step =
    [1, 2, 5, 10]
      .map((own) => own * 10 ** Math.floor(Math.log10(most / 10)))
      .find((own) => own >= Math.max(1, most / 10)) ?? 1;
  const ticks = Array.from({ length: Math.ceil(most / step) + 1 }, (_, at) => at * step);
  const across = (x: number) => `${PLOT.left + ((PLOT.right - PLOT.left) * x) / ticks.at(-1)!}%`;
  const down = (y: number) => PLOT.bottom - (PLOT.bottom - PLOT.top) * y;
  const grid = [0, 0.25, 0.5, 0.75, 1].map(
    (y) => svg`<line class="rule" x1=${across(0)} x2="${PLOT.right}%" y1=${down(y)} y2=${down(y)} />
      <text class="note" x="${PLOT.left - 1.5}%" y=${down(y) + 4}>${y}</text>`,
  );
  const drawn = series.map(({ name, points }, at) => {
    const dots = points.map(({ x, y, label, href }) => {
      const dot = svg`<circle cx=${across(x)} cy=${down(y)} r="4"><title>${label}</title></circle>`;
      // A table of documents leads to the same places by keyboard.
      return href === undefined ? dot : svg`<a href=${href} tabindex="-1" aria-label=${label}>${dot}</a>`;
    });
    if (name === undefined) return svg`<g class="series cloud">${dots}</g>`;
    const [dashes, key] = [DASHES[at % DASHES.length], 24 + (74 * at) / series.length];
    const lines = points
      .slice(1)
      .map(
        ({ x, y }, before) =>
          svg`<line x1=${across(points[before]!.x)} y1=${down(points[before]!.y)} x2=${across(x)} y2=${down(y)} />`,
      );
    return svg`<g class="series tone-${at % DASHES.length}" stroke-dasharray=${dashes}>
      ${lines}${dots}<line x1="${key}%" x2="${key + 4}%" y1="10" y2="10" /><text x="${key + 5}%" y="14">${name}</text>
    </g>`;
  });
  const drawing = html`<svg class="chart" width="100%" height=${PLOT.bottom + 44} role="group" aria-label=${title}>
    ${grid}${ticks.map((x) => svg`<text class="note middle" x=${across(x)} y=${PLOT.bottom + 18}>${x}</text>`)}${drawn}
    <text class="middle" x="53%" y=${PLOT.bottom + 38}>${axes[0]}</text>
    <text y="14">${axes[1]}</text>
  </svg>`;
  return card(title, [drawing, caption], svgButton(title));
}
