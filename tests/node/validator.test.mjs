import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import * as small from '../../pkg/check.js';
import * as whole from '../../pkg/index.js';
import { annotation, corpusOf, random } from '../support/inputs.mjs';
import { GROUPS, TEXT, UNITS } from '../support/rule-cases.mjs';

await Promise.all([small.init(), whole.init()]);
const { Validator } = small;
const scientific = new Validator(TEXT, { profile: 'scientific' });
const severities = ({ diagnostics }) => diagnostics.map(({ rule, severity }) => `${rule} ${severity}`);

test('argree/check has three names, and is at most 150 KB gzipped', () => {
  assert.deepEqual(Object.keys(small), ['Validator', 'check', 'init']);
  const size = (name) => gzipSync(readFileSync(new URL(`../../pkg/${name}`, import.meta.url))).length;
  assert.ok(size('check.js') + size('check.wasm') <= 150_000, `${size('check.js') + size('check.wasm')} bytes`);
});

test('a validator finds what check finds, and each fix removes its finding', () => {
  let fixes = 0;
  for (const { profile, cases } of GROUPS) {
    const validator = new Validator(TEXT, { profile });
    for (const [name, units, links] of cases) {
      const work = annotation(TEXT, units, links);
      const { diagnostics } = validator.check(work);
      assert.deepEqual(
        diagnostics,
        whole.check(corpusOf(TEXT, work), { profile }).diagnostics.map((found) => ({ ...found, document: '' })),
        name,
      );
      for (const { rule, fix } of diagnostics.filter((found) => found.fix)) {
        const count = (found) => found.filter((other) => other.rule === rule).length;
        assert.ok(
          count(validator.check(validator.applyFix(work, fix)).diagnostics) < count(diagnostics),
          `${name}: ${fix.title}`,
        );
        fixes++;
      }
    }
  }
  assert.ok(fixes > 25);
});

test('after any edits in place, and any refused ones, a validator answers as a new one does', () => {
  const attempt = (call) => {
    try {
      return call();
    } catch (error) {
      return error.message;
    }
  };
  for (let seed = 0; seed < 30; seed++) {
    const { below, pick } = random(seed);
    const options = { profile: pick(['essay', 'scientific']), offsets: pick(['utf16', 'codepoints']) };
    const [live, work] = [new Validator(TEXT, options), annotation(TEXT, UNITS, ['b > a', 'c > b', 'd ! a'])];
    const [id, unit, link] = [() => pick([...'abcde']), () => pick(work.units) ?? {}, () => pick(work.arguments) ?? {}];
    const insert = (list, item) => list.splice(below(list.length + 1), 0, item);
    const edits = [
      () => insert(work.units, { id: id(), start: below(20), end: 20 + below(20) }),
      () => insert(work.units, { ...unit(), id: id() }),
      () => insert(work.arguments, { id: `s${below(99)}`, premises: [id()], conclusion: id(), kind: 'support' }),
      () => pick([work.units, work.arguments]).splice(below(4), 1),
      () => pick([work.units, work.arguments]).reverse(),
      () => (unit().end = below(50)),
      () => (unit().label = pick(['Claim', 'MajorClaim', undefined])),
      () => delete unit().label,
      () => ((unit().attributes ??= {}).Stance = pick(['For', 'Against'])),
      () => link().premises?.push(id()),
      () => link().premises?.fill(id(), 0, 1),
      () => Object.assign(link(), { kind: 'other', label: pick(['supports', 'attacks']) }),
      () => attempt(() => live.check({ ...work, units: [...work.units, { id: 7 }] })),
      () => attempt(() => live.check({ ...work, arguments: pick([undefined, 'none']) })),
    ];
    for (let step = 0; step < 40; step++) {
      pick(edits)();
      const [fresh, premise, conclusion] = [new Validator(TEXT, options), id(), id()];
      const answers = (validator) =>
        attempt(() => [validator.check(work), validator.canLink(work, premise, conclusion)]);
      assert.deepEqual(answers(live), answers(fresh), `seed ${seed}, step ${step}`);
      fresh.dispose();
    }
  }
});

test('in a draft, what is not done yet is a hint, and what is wrong is still an error', () => {
  const { units, arguments: links } = annotation(TEXT, UNITS, ['b > a', 'c > c']);
  const unfinished = { units, arguments: links };
  assert.deepEqual(severities(scientific.check(unfinished, { stage: 'draft' })), [
    'self-link error',
    'unreachable hint',
    'missing-scheme hint',
    'missing-scheme hint',
  ]);
  assert.deepEqual(severities(scientific.check(unfinished)).slice(0, 3), [
    'self-link error',
    'unreachable error',
    'missing-scheme warning',
  ]);
  assert.deepEqual(severities(scientific.check({ units }, { stage: 'draft' })), ['no-main hint']);
});

test('canLink answers before a link is drawn', () => {
  const essay = new Validator(TEXT, { profile: 'essay' });
  const work = annotation(TEXT, { ...UNITS, e: 'life' }, ['c > b', 'd > c']);
  work.units.forEach((unit, index) => (unit.label = ['MajorClaim', 'Claim'][index] ?? 'Premise'));
  const answer = (validator, ...args) => validator.canLink(work, ...args).rule;
  assert.deepEqual(
    [essay.canLink(work, 'e', 'd'), essay.canLink(work, 'b', 'a', 'attacks').allowed],
    [{ allowed: true }, true],
  );
  assert.deepEqual(
    [
      ['e', 'a'],
      ['e', 'b', 'cites'],
      ['d', 'b'],
      ['e', 'e'],
      ['e', 'x'],
      ['d', 'c'],
      ['d', 'c', 'support'],
      ['d', 'c', 'attack'],
    ].map((args) => answer(essay, ...args)),
    [
      'illegal-link',
      'illegal-link',
      'multiple-conclusions',
      'self-link',
      'dangling-reference',
      'duplicate-link',
      'duplicate-link',
      'conflicting-links',
    ],
  );
  const { allowed, reason } = scientific.canLink(work, 'b', 'd');
  assert.deepEqual(
    [allowed, /circle/.test(reason), new Validator(TEXT).canLink(work, 'b', 'd').allowed],
    [false, true, true],
  );
});

test('an accepted warning survives other edits, and an error cannot be accepted', () => {
  const work = annotation(TEXT, { a: UNITS.a, g: 'Seven eight' }, [['g > a', { scheme: 'Analogy' }]]);
  const [long] = scientific.check(work).diagnostics;
  const accepted = scientific.accept(work, long, 'The summary restates it.');
  assert.deepEqual(accepted.accepted, [{ rule: 'long-link', units: ['g', 'a'], note: 'The summary restates it.' }]);
  const edited = {
    ...annotation(TEXT, { f: 'Seven', g: 'eight', a: 'Cars' }, [
      ['f > a', { scheme: 'Analogy' }],
      ['g > a', { scheme: 'Analogy' }],
    ]),
    accepted: accepted.accepted,
  };
  const report = scientific.check(edited);
  assert.deepEqual(
    [
      report.accepted.map(({ units }) => units),
      report.diagnostics.filter(({ rule }) => rule === 'long-link').map(({ units }) => units),
    ],
    [[['g', 'a']], [['f', 'a']]],
  );

  const loose = annotation(TEXT, UNITS);
  assert.throws(() => scientific.accept(loose, scientific.check(loose, { stage: 'draft' }).diagnostics[0], 'No.'), {
    code: 'invalid-argument',
  });
  assert.deepEqual(severities(scientific.check({ ...loose, accepted: [{ rule: 'no-main', units: [], note: '' }] })), [
    'no-main error',
  ]);
});

test('a host that counts code points gets its own offsets back', () => {
  const validator = new Validator('🙂🙂 Cars go.', { offsets: 'codepoints' });
  const work = { units: [{ id: 'u', start: 2, end: 7, text: ' Cars' }] };
  const [{ span, fix }, ...others] = validator.check(work).diagnostics;
  assert.deepEqual([span, fix.safety, fix.edits[0].span, others], [[2, 7], 'safe', [3, 7], []]);
  assert.deepEqual(validator.applyFix(work, fix).units, [{ id: 'u', start: 3, end: 7, text: 'Cars' }]);
});

test('past 10 findings of a rule, the rest are one', () => {
  const { diagnostics } = new Validator(TEXT).check({
    units: Array.from({ length: 40 }, (_, index) => ({ id: `u${index}`, start: 1, end: 1 })),
  });
  assert.deepEqual([diagnostics.length, diagnostics[10].units.length, diagnostics[10].severity], [11, 30, 'error']);
});

test('the scheme helper has a question for each group and scheme, in each language', () => {
  for (const [locale, end] of [
    ['en', '?'],
    ['ru', '?'],
    ['ja', '？'],
  ]) {
    const groups = new Validator('', { locale }).schemes();
    assert.deepEqual(
      groups.map(({ name, schemes }) => `${name} ${schemes.length}`),
      ['Authority 3', 'Causal 2', 'Elaboration 5', 'Practical 4'],
    );
    assert.ok(groups.flatMap((group) => [group, ...group.schemes]).every(({ question }) => question.endsWith(end)));
  }
  assert.deepEqual(new Validator('', { profile: { schemes: { Own: ['Dilemma'] } } }).schemes(), [
    { name: 'Own', schemes: [{ name: 'Dilemma', confusedWith: [] }] },
  ]);
});

test('bad calls give coded errors, and the validator keeps working', () => {
  const validator = new Validator(TEXT);
  for (const call of [
    () => new Validator(7),
    () => validator.check(null),
    () => validator.check({ units: [{ id: 'u', start: NaN }] }),
    () => validator.check({ units: [] }, { stage: 'final' }),
    () => validator.canLink({ units: [] }, 1, 2),
  ]) {
    assert.throws(call, { code: 'invalid-argument' });
  }
  assert.deepEqual(validator.check({ units: [{ id: '\ud800', start: 0, end: 4, label: null }] }), { diagnostics: [] });
  validator.dispose();
  assert.throws(() => validator.check({ units: [] }), { message: /disposed/ });
});
