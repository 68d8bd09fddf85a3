// The packed package, as its users meet it.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import ts from 'typescript';
import { createServer } from 'vite';
import { fixture } from '../support/inputs.mjs';
import { RESULT, inProject, project, tarball, tool } from '../support/installed.mjs';
import { browser } from '../support/page.mjs';
import { serve } from '../support/server.mjs';

const origin = await serve(project);

async function resultAt(url) {
  const page = await browser.newPage();
  const said = page.waitForEvent('console', {
    predicate: (message) => message.text().startsWith('RESULT'),
    timeout: 120_000,
  });
  await page.goto(url);
  return (await said.finally(() => page.close())).text();
}

test('in Node, by import and by npx', () => {
  assert.equal(inProject('node', 'main.js').trim(), RESULT);
  const npx = (...args) => inProject('npx', '--offline', 'argree', ...args, 'corpus.json');
  assert.match(npx('check'), /3 annotations: 0 errors/);
  assert.match(npx('agree'), /units\.jaccard +0\.667/);
  assert.match(npx('parse', '--given-units'), /They pollute/);
});

test('in a plain page', async () => assert.equal(await resultAt(`${origin}/plain.html`), RESULT));

test('with webpack', async () => {
  inProject(tool('webpack'), '--mode', 'production', '--entry', './main.js', '--output-path', 'webpack');
  assert.equal(await resultAt(`${origin}/webpack.html`), RESULT);
});

test('with Vite, built and in development', async (t) => {
  inProject(tool('vite'), 'build', '--base', './');
  assert.equal(await resultAt(`${origin}/dist/index.html`), RESULT);
  const server = await createServer({
    root: project,
    logLevel: 'silent',
    server: { host: '127.0.0.1' },
    optimizeDeps: { entries: 'index.html' },
  });
  t.after(() => server.close());
  assert.equal(await resultAt((await server.listen()).resolvedUrls.local[0]), RESULT);
});

test('publint and arethetypeswrong find nothing', () => {
  assert.match(inProject(tool('publint'), tarball, '--strict'), /All good/);
  assert.match(
    inProject(tool('attw'), tarball, '--profile', 'esm-only', '--exclude-entrypoints', 'argree-task.js'),
    /argree\/review/,
  );
});

test('the types need no other package, and none is `any`', () => {
  const entries = Object.values(fixture('package.json').exports).flatMap(({ types }) =>
    types ? join(project, 'node_modules/argree', types) : [],
  );
  const program = ts.createProgram(entries, {
    strict: true,
    target: ts.ScriptTarget.ES2022,
    types: [],
    module: ts.ModuleKind.NodeNext,
  });
  assert.deepEqual(
    ts
      .getPreEmitDiagnostics(program)
      .map(({ file, messageText }) => `${file?.fileName}: ${ts.flattenDiagnosticMessageText(messageText)}`),
    [],
  );
  const [checker, seen, loose] = [program.getTypeChecker(), new Set(), []];
  function follow(symbol) {
    const own = symbol && (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
    own?.declarations
      ?.filter((node) => !ts.isSourceFile(node) && node.getSourceFile().fileName.includes('/argree/pkg/'))
      .forEach(visit);
  }
  function visit(node) {
    if (seen.has(node)) return;
    seen.add(node);
    if (node.kind === ts.SyntaxKind.AnyKeyword) loose.push(node.parent.getText());
    if (ts.isIdentifier(node)) follow(checker.getSymbolAtLocation(node));
    ts.forEachChild(node, visit);
  }
  for (const entry of entries)
    checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry))).forEach(follow);
  assert.ok(seen.size > 5000);
  assert.deepEqual(loose, []);
});
