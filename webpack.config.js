import { fileURLToPath } from 'node:url';
import webpack from 'webpack';

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));

const bundle = (folder, entry, more = {}) => ({
  mode: 'production',
  target: ['web', 'es2022'],
  entry,
  output: { path: path(folder), filename: '[name].js', module: true, library: { type: 'module' } },
  experiments: { outputModule: true },
  resolve: { extensionAlias: { '.js': ['.ts', '.js'] } },
  module: {
    // `new URL(…, import.meta.url)` must reach the output as written, for Node, plain pages and users' bundlers.
    parser: { javascript: { url: false, worker: false, importMeta: false } },
    rules: [
      { test: /\.css$/, type: 'asset/source' },
      { test: /\.wasm$/, type: 'asset/bytes' },
      // As bare base64, which `atob` decodes sooner than webpack's own code.
      { test: /\.wasm\.gz$/, type: 'asset/inline', generator: { dataUrl: (bytes) => bytes.toString('base64') } },
    ],
  },
  performance: false,
  stats: 'errors-warnings',
  ...more,
});

/** A classic script with its wasm inside, for a page that is not ours. */
const classic = (entry, library) =>
  bundle('pkg', entry, {
    output: { path: path('pkg'), module: false, library },
    experiments: { outputModule: false },
    // Without a byte order mark, a browser would read the script in the page's encoding.
    plugins: [
      new webpack.BannerPlugin({ banner: '\uFEFF', raw: true, stage: webpack.Compilation.PROCESS_ASSETS_STAGE_REPORT }),
    ],
  });

/** wasm-bindgen's loader is always given bytes, and asking for these classes makes Node load its whole HTTP client. */
const withoutFetching = new webpack.DefinePlugin({ 'typeof Request': '"undefined"', 'typeof Response': '"undefined"' });

const api = (...names) => Object.fromEntries(names.map((name) => [name, `./www/api/${name}.ts`]));

export default [
  bundle(
    'pkg',
    {
      ...api('index', 'check', 'parser', 'review', 'worker', 'worker-thread'),
      elements: './www/elements/findings.ts',
      viewer: './www/viewer/index.ts',
      recogito: './www/adapters/recogito.ts',
    },
    { plugins: [withoutFetching] },
  ),
  classic(
    { 'argree-label-studio': './www/adapters/label-studio-script.ts' },
    { type: 'window', name: 'argreeLabelStudio' },
  ),
  classic({ 'argree-task': './www/elements/task/script.ts' }),
  bundle('pkg/site/examples', { recogito: './www/examples/recogito.ts' }),
  bundle('pkg/site', {
    index: './www/site/main.ts',
    study: './www/site/study/worker.ts',
    review: './www/site/review/page.ts',
    library: './www/site/review/worker.ts',
    ...Object.fromEntries(['playground', 'benchmark', 'report'].map((name) => [name, `./www/site/${name}.ts`])),
    ...api('worker-thread'),
  }),
  bundle(
    'pkg',
    { cli: './www/cli/main.ts' },
    {
      target: 'node26',
      externals: {
        '../api/index.js': 'module ./index.js',
        '../api/parser.js': 'import ./parser.js',
        '../api/review.js': 'import ./review.js',
      },
      plugins: [new webpack.BannerPlugin({ banner: '#!/usr/bin/env node', raw: true })],
    },
  ),
];
