import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { linkSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { agree, init, read } from '../../pkg/index.js';
import { root } from '../../scripts/run.mjs';
import { argree, filesUnder, fixture, folder } from '../support/inputs.mjs';

await init();

const TEXT = 'Cars should go. They pollute.';
const CLAIM = 'T1\tClaim 0 15\tCars should go.\n';
const study = folder({
  'p/cars.txt': TEXT,
  'p/cars.ann': `${CLAIM}T2\tPremise 16 29\tThey pollute.\nR1\tsupports Arg1:T2 Arg2:T1\n`,
  'q/cars.txt': TEXT,
  'q/cars.ann': CLAIM,
});

test('agree prints a table, or what the API returns', () => {
  assert.match(argree('agree', study).stdout, /units\.jaccard +0\.500/);
  assert.deepEqual(JSON.parse(argree('agree', study, '--json').stdout), agree(read(filesUnder(study))));
});

test('check exits 0 when fine and 1 on an error', () => {
  assert.equal(argree('check', join(study, 'p/cars.ann'), '--profile', 'scientific').status, 0);
  const { status, stdout } = argree('check', study, '--profile', 'scientific');
  assert.equal(status, 1);
  assert.match(stdout, /cars, by q\n {2}error no-main/);
});

test('unusable input exits 2 with its cause on standard error', () => {
  const bad = folder({ 'cut.json': '{"documents": [', 'plain.txt': TEXT });
  for (const [args, message] of [
    [['check', join(bad, 'nowhere')], /nowhere: there is no such file.*missing-file/],
    [['agree', join(bad, 'cut.json')], /cut\.json:1: .*cut off/],
    [['check', join(bad, 'plain.txt')], /no annotations/],
    [['check', folder({})], /holds no files/],
    [['check', study, '--method', 'vote'], /no option --method/],
    [['parse', study, '--model', bad], /manifest\.json/],
    [['check'], /at least one/],
    [['frobnicate'], /unknown command/],
  ]) {
    const { status, stdout, stderr } = argree(...args);
    assert.deepEqual([status, stdout], [2, ''], args.join(' '));
    assert.match(stderr, message);
  }
});

test("parse prints a corpus with the parser's annotations only, and evaluate scores them", () => {
  const path = join(root, 'tests/fixtures/homework.json');
  const gold = fixture('tests/fixtures/homework.json').documents[0].annotations[0].units;
  const [{ annotations }] = JSON.parse(argree('parse', path, '--given-units', '--json').stdout).documents;
  assert.deepEqual(
    annotations.map(({ role, units }) => [role, units.length]),
    [['model', gold.length]],
  );

  const f1 = (label) => {
    const [meant, given] = [gold, annotations[0].units].map((units) =>
      units.filter((unit) => unit.label === label).map(({ id }) => id),
    );
    return (2 * meant.filter((id) => given.includes(id)).length) / (meant.length + given.length);
  };
  const { unitType } = JSON.parse(argree('evaluate', path, '--json').stdout);
  assert.equal(unitType.toFixed(9), ((f1('MajorClaim') + f1('Claim') + f1('Premise')) / 3).toFixed(9));
});

test('view serves the site and the models, and nothing else', async (t) => {
  const server = spawn(process.execPath, [join(root, 'pkg/cli.js'), 'view', '--port', '0']);
  t.after(() => server.kill());
  const [address] = /http:\/\/127\.0\.0\.1:\d+/.exec(await once(server.stdout, 'data'));
  const statuses = ['/', '/models/essay/manifest.json', '/cli.js', '/..%2Fcli.js'].map(
    async (path) => (await fetch(address + path)).status,
  );
  assert.deepEqual(await Promise.all(statuses), [200, 200, 404, 404]);
});

test('inspect shows what was understood, and reading options reach the readers', () => {
  const table = folder({ 't.csv': 'a;b;c\n1;p;yes\n1;q;no\n' });
  assert.match(argree('inspect', table).stderr, /a, b, c\. Name them with --columns item=/);
  const { stdout } = argree(
    'inspect',
    study,
    table,
    '--columns',
    'item=a,annotator=b,label=c',
    '--map',
    'supports=attack,yes=no',
  );
  assert.match(
    stdout,
    /1 document, 1 with several annotators; 1 rated item.*brat +2.*\nno +2\n.*supports \(attack\) +1/s,
  );
});

test('convert prints one file, writes several, and never overwrites its input', () => {
  const printed = JSON.parse(argree('convert', study, '--to', 'argree').stdout);
  assert.deepEqual(printed, read(filesUnder(study)));
  const out = join(folder({}), 'tables');
  assert.equal(argree('convert', study, '--to', 'csv', '--out', out).status, 0);
  assert.deepEqual(read(filesUnder(out)).documents, printed.documents);
  assert.match(argree('convert', study, '--to', 'brat').stderr, /4 files; name a folder/);
  assert.match(argree('convert', study, '--to', 'brat', '--out', study).stderr, /one of the inputs/);
});

test('no command overwrites any of its inputs, under any name', () => {
  const own = folder({
    'profile.json': { extends: 'basic' },
    'gold.json': fixture('tests/fixtures/homework.json'),
    't.csv': 'item,annotator,label\n1,p,a\n1,q,a',
  });
  const [profile, gold, table, alias] = ['profile.json', 'gold.json', 't.csv', 'alias.csv'].map((name) =>
    join(own, name),
  );
  linkSync(table, alias);
  const before = filesUnder(own);
  for (const args of [
    ['check', gold, '--fix', '--profile', profile, '--out', profile],
    ['agree', study, '--profile', profile, '--html', profile],
    ['agree', study, '--against', gold, '--html', gold],
    ['agree', table, '--out', alias],
    ['crowd', table, '--gold', table, '--consensus', alias],
    ['crowd', study, '--profile', profile, '--consensus', profile],
    ['tasks', study, '--practice', gold, '--mode', 'graph', '--out', gold],
  ])
    assert.match(argree(...args).stderr, /one of the inputs/, args.join(' '));
  assert.deepEqual(filesUnder(own), before);
});

test('if one file cannot be written, none is', () => {
  const out = folder({ q: 'A file where a folder is needed.' });
  mkdirSync(join(out, 'p'));
  assert.equal(argree('convert', study, '--to', 'brat', '--out', out).status, 2);
  assert.deepEqual(
    filesUnder(out).map(({ name }) => name),
    ['q'],
  );
});

test('progress is shown on a terminal only, and is cleared', () => {
  const args = [join(root, 'pkg/cli.js'), 'parse', study, '--model', join(root, 'tests/stored/model')];
  const run = (...options) => String(spawnSync(process.execPath, [...options, ...args]).stderr);
  const shown = run('--import', 'data:text/javascript,process.stderr.isTTY = true').split('\r\x1b[K');
  assert.deepEqual([shown, run()], [['', 'Reading 4 files…', 'Parsing document 1 of 1…', ''], '']);
});
