import assert from 'node:assert/strict';
import { test } from 'node:test';
import { check, fix, init, readProfile } from '../../pkg/index.js';
import { annotation, argree, corpusOf, files, fixture, folder, random } from '../support/inputs.mjs';
import { GROUPS, TEXT, UNITS } from '../support/rule-cases.mjs';

await init();

const diagnose = (work, options) => check(corpusOf(TEXT, work), options).diagnostics;
const brief = ({ rule, units, arguments: links }) => [rule, ...units, ...links].join(' ');

for (const { profile, errors, cases } of GROUPS) {
  for (const [name, units, links, expected] of cases) {
    test(`${typeof profile === 'string' ? profile : 'own profile'}: ${name}`, () => {
      const work = annotation(TEXT, units, links);
      assert.deepEqual(
        diagnose(work, { profile })
          .filter(({ severity }) => !errors || severity === 'error')
          .map(brief),
        expected,
      );
      for (const [locale, script] of Object.entries({
        en: /[a-z]\.$/,
        'ru-RU': /[а-я}:]|\.$/,
        ja: /[\p{sc=Hiragana}]/u,
      })) {
        for (const { message } of diagnose(work, { profile, locale }))
          assert.ok(script.test(message) && !/[{}]/.test(message), message);
      }
    });
  }
}

test('every rule has a fixture', () => {
  const tested = new Set(
    GROUPS.flatMap(({ cases }) => cases.flatMap((fixture) => fixture[3].map((found) => found.split(' ')[0]))),
  );
  assert.deepEqual([...tested].sort(), fixture('profile.schema.json').properties.rules.propertyNames.enum.sort());
});

test('a diagnostic says where, whose, and what to do', () => {
  const work = annotation(TEXT, UNITS, ['b > a', 'd > a']);
  const [{ message, ...rest }] = diagnose(work, { profile: 'scientific' });
  assert.deepEqual(rest, {
    document: 'd',
    annotator: 'a',
    rule: 'unreachable',
    severity: 'error',
    units: ['c'],
    arguments: [],
    span: [30, 42],
    acceptable: false,
  });
  assert.match(message, /“Воздух хуже\.”.*Link it/);
  assert.match(diagnose(work, { profile: 'scientific', locale: 'ru' })[0].message, /^«Воздух хуже\.» не ведёт/);
});

test('a long link names what could lie between, and a scheme its usual confusions', () => {
  const work = annotation(TEXT, { a: UNITS.a, e: 'One two', f: 'Three four', g: 'Seven eight' }, [
    ['g > a', { scheme: 'Sign' }],
    'f > a',
    'e > g',
  ]);
  const message = (name) => diagnose(work, { profile: 'scientific' }).find(({ rule }) => rule === name).message;
  assert.match(message('long-link'), /4 paragraphs.*through “Three four”;/);
  assert.match(
    message('confusable-scheme'),
    /confused with Correlation to Cause.*groups: Authority, Causal, Practical\./,
  );
});

test('a chain of 100,000 units is checked, and one more is refused', () => {
  const units = Array.from({ length: 100_000 }, (_, index) => ({ id: `u${index}`, start: 0, end: 4 }));
  const links = units
    .slice(1)
    .map(({ id }, index) => ({ id: `r${index}`, premises: [id], conclusion: `u${index}`, kind: 'attack' }));
  assert.deepEqual(diagnose({ units, arguments: links }, { profile: 'scientific' }).map(brief), [
    'unanswered-attack u99999 u99998 r99998',
  ]);
  assert.throws(() => diagnose({ units: [...units, { id: 'x' }] }), {
    code: 'limit-exceeded',
    message: /100,000 units/,
  });
});

test('a profile extends a built-in one, with its own severities, messages and names', () => {
  const profile = {
    extends: 'essay',
    labels: { Premise: { aliases: ['Evidence'] }, Aside: {} },
    map: { cites: 'ignore' },
    rules: { unreachable: { severity: 'warning', message: 'Tie {0} in.' }, overlap: 'off' },
  };
  const units = { a: { start: 0, end: 15, label: 'MajorClaim' }, b: { start: 5, end: 11, label: 'evidence' } };
  const found = diagnose(annotation(TEXT, units, [['b > a', { kind: 'other', label: 'cites' }]]), { profile });
  assert.deepEqual(
    found.map(({ severity, message }) => [severity, message]),
    [['warning', 'Tie “should” in.']],
  );
});

test('a misspelt name in a profile suggests the nearest', () => {
  for (const [profile, meant] of [
    ['scientfic', 'scientific'],
    [{ extends: 'esay' }, 'essay'],
    [{ rules: { cylce: 'error' } }, 'cycle'],
    [{ rules: { cycle: 'eror' } }, 'error'],
    [{ lables: [] }, 'labels'],
    [{ labels: { Claim: { alias: [] } } }, 'aliases'],
    [{ labels: ['Claim'], links: [{ from: ['Clam'] }] }, 'Claim'],
  ]) {
    assert.throws(() => check({}, { profile }), {
      code: 'invalid-argument',
      message: new RegExp(`did you mean "${meant}"`),
    });
  }
  assert.throws(() => check({}, { profile: 7 }), { code: 'invalid-argument' });
});

test("a profile is derived from brat's or Label Studio's configuration", () => {
  const conf =
    '[entities]\nClaim\n\tPremise\n[relations]\n<ANY-UNIT>=Claim|Premise\nbacks Arg1:Premise, Arg2:<ANY-UNIT>\n<OVERLAP> Arg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>\n[attributes]\nStance Arg:Claim';
  const xml =
    '<View><Labels><Label value="Claim"/><Label value="A premise" alias="Premise"/></Labels><Relations><Relation value="backs"/></Relations></View>';
  const [brat, studio] = files({ 'annotation.conf': conf, 'view.xml': xml }).map(readProfile);
  assert.deepEqual(
    [brat.labels, brat.links],
    [{ Claim: {}, Premise: {} }, [{ from: ['Premise'], to: ['Claim', 'Premise'], relations: ['backs'] }]],
  );
  assert.deepEqual([studio.labels, studio.links], [brat.labels, [{ relations: ['backs'] }]]);
  assert.throws(() => readProfile(files({ 'p.json': '{"rules":{"cylce":"off"}}' })[0]), {
    file: 'p.json',
    message: /cycle/,
  });

  const study = folder({
    'annotation.conf': conf,
    'd.txt': 'a b',
    'd.ann': 'T1\tClaim 0 1\ta\nT2\tPremise 2 3\tb\nR1\tbacks Arg1:T1 Arg2:T2\n',
  });
  assert.match(
    argree('check', study, '--profile', `${study}/annotation.conf`).stdout,
    /illegal-link.*\n.*\n {4}unsafe fix: Reverse the link/,
  );
  assert.deepEqual(JSON.parse(argree('profile', `${study}/annotation.conf`).stdout), brat);
});

test('safe fixes converge, keep the words, and never add an error', () => {
  let total = 0;
  for (let seed = 0; seed < 300; seed++) {
    const rng = random(seed);
    const ids = [...'abcde'];
    const span = () => [rng.below(30)].flatMap((start) => [start, start + rng.below(14)]);
    const links = rng.list(
      rng.below(9),
      () => `${rng.pick(ids.slice(2))} ${rng.pick('>>!')} ${rng.pick(['a', 'b', 'c', 'r1', 'r2'])}`,
    );
    const corpus = corpusOf(TEXT, annotation(TEXT, Object.fromEntries(ids.map((id) => [id, span()])), links));
    const options = { profile: rng.pick(['basic', 'scientific', 'essay', 'microtext']) };
    const { corpus: mended, fixed } = fix(corpus, options);
    const [before, after] = [corpus, mended].map((state) => check(state, options).diagnostics);
    const errors = (found) => found.filter(({ severity }) => severity === 'error').length;
    const words = ({ documents }) =>
      documents[0].annotations[0].units.map(({ start, end }) => TEXT.slice(start, end).trim());
    assert.ok(errors(after) <= errors(before), `seed ${seed}`);
    assert.deepEqual(
      [after.filter(({ fix }) => fix?.safety === 'safe'), words(mended), fix(mended, options).fixed],
      [[], words(corpus), 0],
      `seed ${seed}`,
    );
    total += fixed;
  }
  assert.ok(total > 300);
});

test('--fix mends a copy, in the format that it came in', () => {
  const ann = 'T1\tC 0 2\ta \nT2\tP 2 3\tb\nR1\tsupports Arg1:T2 Arg2:T1\nR2\tsupports Arg1:T2 Arg2:T1\n';
  const [study, out] = [folder({ 'p/d.txt': 'a b', 'p/d.ann': ann }), folder({})];
  assert.match(argree('check', study, '--fix').stderr, /--out/);
  assert.match(argree('check', study, '--fix', '--out', out).stderr, /2 findings fixed/);
  assert.deepEqual(
    [study, `${out}/p/d.ann`].map((path) => JSON.parse(argree('check', path, '--json').stdout).diagnostics.length),
    [2, 0],
  );
});
