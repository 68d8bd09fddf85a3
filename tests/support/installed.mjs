// A user's project, outside the checkout, with the package installed and no Rust on its PATH.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { root } from '../../scripts/run.mjs';
import { fixture, folder } from './inputs.mjs';

const corpus = fixture('tests/stored/adjudication.json');

const PROGRAM = `
import { init, check, agree } from 'argree';
import * as small from 'argree/check';
import { loadParser } from 'argree/parser';
import * as review from 'argree/review';
import * as worker from 'argree/worker';

const corpus = ${JSON.stringify(corpus)};
async function main() {
  await Promise.all([init(), small.init(), review.init()]);
  const parsers = await Promise.all([loadParser({ backend: 'cpu' }), worker.loadParser({ backend: 'cpu' })]);
  const parsed = await Promise.all(parsers.map((parser) => parser.parse(corpus.documents[0], { givenUnits: true })));
  parsers.forEach((parser) => parser.dispose());
  return [
    ...[check, small.check].map((call) => call(corpus, { profile: 'debate' }).diagnostics[0].rule),
    ...[agree(corpus), await worker.agree(corpus)].map(({ measures }) => measures['units.jaccard'].value.toFixed(3)),
    ...parsed.map(({ role }) => role),
    review.rouge('a b', 'a c').rouge1.recall,
  ].join(' ');
}
main().catch(String).then((result) => console.log('RESULT', result));
`;

export const RESULT = 'RESULT missing-label missing-label 0.667 0.667 model model 0.5';

const page = (script, type = 'module') => `<!doctype html><script type="${type}" src="${script}"></script>`;
const fileOf = (_, entry = '/index') => `'./node_modules/argree/pkg${entry}.js'`;

export const project = folder({
  'package.json': { type: 'module' },
  'corpus.json': corpus,
  'main.js': PROGRAM,
  'index.html': page('./main.js'),
  'webpack.html': page('./webpack/main.js', 'text/javascript'),
  'plain.js': PROGRAM.replace(/'argree(\/\w+)?'/g, fileOf),
  'plain.html': page('./plain.js'),
});

const withoutRust = process.env.PATH.split(delimiter)
  .filter((own) => !existsSync(join(own, 'cargo')))
  .join(delimiter);

export function inProject(command, ...args) {
  return execFileSync(command, args, {
    cwd: project,
    encoding: 'utf8',
    stdio: 'pipe',
    env: { ...process.env, PATH: withoutRust },
  });
}

export const tool = (name) => join(root, 'node_modules/.bin', name);
export const tarball = join(
  project,
  JSON.parse(inProject('npm', 'pack', root, '--json', '--ignore-scripts'))[0].filename,
);

// `ARGREE_INSTALL` names another source, such as a git URL, which is built as it installs.
if (process.env.ARGREE_INSTALL)
  execFileSync('npm', ['install', process.env.ARGREE_INSTALL], { cwd: project, stdio: 'inherit' });
else inProject('npm', 'install', '--prefer-offline', '--no-audit', tarball);
