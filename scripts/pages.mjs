// `npm run pages`: the site, the package's files and the API's reference, in target/pages/, for any static server.
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { Application } from 'typedoc';
import { fail, root } from './run.mjs';

const OUT = 'target/pages';

process.chdir(root);
rmSync(OUT, { recursive: true, force: true });
mkdirSync(OUT, { recursive: true });
for (const name of ['pkg', 'models', 'LICENSE-MIT', 'LICENSE-APACHE'])
  cpSync(name, `${OUT}/${name}`, { recursive: true });
writeFileSync(
  `${OUT}/index.html`,
  '<!doctype html><title>argree</title><meta http-equiv="refresh" content="0; pkg/site/index.html" />',
);

const entries = Object.entries(JSON.parse(readFileSync('package.json')).exports).filter(([, { types }]) => types);
const sources = entries.map(([, { types }]) => types.replace('./pkg/types', 'www').replace('.d.ts', '.ts'));
const typedoc = await Application.bootstrap({
  entryPoints: sources,
  readme: 'none',
  disableSources: true,
  excludeExternals: true,
  logLevel: 'Error',
});
const reference = (await typedoc.convert()) ?? fail('The reference could not be made.');
for (const module of reference.children)
  module.name = `argree${entries[sources.indexOf(`www/${module.name.replace(/^viewer$|^api$/, '$&/index')}.ts`)][0].slice(1)}`;
await typedoc.generateDocs(reference, `${OUT}/api`);
