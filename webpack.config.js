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
    rules: [{ test: /\.ts$/, loader: 'ts-loader', options: { transpileOnly: true } }],
  },
  performance: false,
  stats: 'errors-warnings',
  ...more,
});

const api = (...names) => Object.fromEntries(names.map((name) => [name, `./www/api/${name}.ts`]));

export default [
  bundle('pkg', api('index', 'parser', 'worker', 'worker-thread')),
  bundle('pkg/site', { site: './www/site/main.ts', ...api('worker-thread') }),
  bundle(
    'pkg',
    { cli: './www/cli/main.ts' },
    {
      target: 'node20',
      externals: { '../api/index.js': 'module ./index.js', '../api/parser.js': 'import ./parser.js' },
      plugins: [new webpack.BannerPlugin({ banner: '#!/usr/bin/env node', raw: true })],
    },
  ),
];
