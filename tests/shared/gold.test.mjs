// Gold corpora under their own profiles, as they are and with faults planted in them.
// ARGREE_ESSAYS names a folder of the Argument Annotated Essays' brat files, which may not be passed on.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Validator, check, fix, init, read } from '../../pkg/index.js';
import { filesUnder } from '../support/inputs.mjs';
import { shared, tally } from '../support/shared.mjs';

await init();

const add = (work, premise, conclusion, more) =>
  work.arguments.push({ id: 'planted', premises: [premise.id], conclusion: conclusion.id, kind: 'support', ...more });

/** Each changes an annotation, in which `leaf` is linked to `parent` by `link`, and gives the units at fault. */
const FAULTS = {
  'duplicate-id': (work, { leaf }) => (work.units.push({ ...leaf }), [leaf]),
  'dangling-reference': (work, { leaf, link }) => ((link.conclusion = 'gone'), [leaf]),
  'span-out-of-range': (work, { leaf }) => ((leaf.end += 1e5), [leaf]),
  'span-text-mismatch': (work, { leaf }) => ((leaf.text = 'other words'), [leaf]),
  'self-link': (work, { leaf, link }) => ((link.conclusion = leaf.id), [leaf]),
  'duplicate-link': (work, { leaf, parent, link }) => (
    add(work, leaf, parent, { ...link, id: 'planted' }),
    [leaf, parent]
  ),
  'conflicting-links': (work, { leaf, parent, link }) => (
    add(work, leaf, parent, { kind: link.kind === 'attack' ? 'support' : 'attack' }),
    [leaf, parent]
  ),
  'span-boundary': (work, { leaf }, text) => (
    Object.assign(leaf, { start: leaf.start + text.slice(leaf.start).search(/\p{L}\p{L}/u) + 1, text: undefined }),
    [leaf]
  ),
  cycle: (work, { leaf, parent }) => (add(work, parent, leaf), [leaf, parent]),
  unreachable: (work) => (
    work.units.push({ id: 'loose', start: 0, end: 1, label: work.units.at(-1).label.replace('MajorClaim', 'Premise') }),
    work.units.slice(-1)
  ),
  'unknown-label': (work, { leaf }) => ((leaf.label += 'x'), [leaf]),
  'missing-label': (work, { leaf }) => (delete leaf.label, [leaf]),
  'illegal-link': (work, { leaf, parent, link }) => (
    Object.assign(link, { kind: 'other', label: 'cites' }),
    [leaf, parent]
  ),
  overlap: (work, { leaf }) => (work.units.push({ ...leaf, id: 'copy' }), [leaf, work.units.at(-1)]),
  'multiple-conclusions': (work, { leaf, parent }) => (
    add(
      work,
      leaf,
      work.units.find((unit) => unit !== leaf && unit !== parent),
    ),
    [leaf]
  ),
  'no-main': (work) => (
    Object.assign(work, { units: work.units.filter(({ label }) => label !== 'MajorClaim'), arguments: [] }),
    []
  ),
};
const MICROTEXT_FAULTS = {
  ...FAULTS,
  'multiple-main': (work) => (
    work.units.push({ id: 'x', text: 'x' }, { id: 'y', text: 'y' }),
    add(work, ...work.units.slice(-2)),
    work.units.slice(-1)
  ),
};
const ESSAY_FAULTS = { ...FAULTS, 'implicit-unit': (work, { leaf }) => ((leaf.implicit = true), [leaf]) };

function site(work) {
  const unit = (id) => work.units.find((unit) => unit.id === id);
  const isPlain = ({ premises, conclusion }) =>
    premises.length === 1 && unit(premises[0]).start >= 0 && !unit(premises[0]).fragments && unit(conclusion);
  const link = work.arguments.find(isPlain);
  return link && { link, leaf: unit(link.premises[0]), parent: unit(link.conclusion) };
}

for (const [name, path, profile, faults] of [
  ['microtexts, English', shared('corpora/microtexts/en'), 'microtext', MICROTEXT_FAULTS],
  ['microtexts, German', shared('corpora/microtexts/de'), 'microtext', MICROTEXT_FAULTS],
  ['microtexts, part 2', shared('corpora/microtexts-part2/corpus'), 'microtext', MICROTEXT_FAULTS],
  ['essays', process.env.ARGREE_ESSAYS, 'essay', ESSAY_FAULTS],
]) {
  test(`${name}: no error as they are, and every planted fault is found at its units`, { skip: !path }, (t) => {
    const corpus = read(filesUnder(path));
    const { diagnostics } = check(corpus, { profile });
    t.diagnostic(JSON.stringify(tally(diagnostics.map(({ rule }) => rule))));
    for (const state of [corpus, fix(corpus, { profile }).corpus])
      assert.deepEqual(
        check(state, { profile }).diagnostics.filter(({ severity }) => severity === 'error'),
        [],
      );
    let planted = 0;
    for (const {
      id,
      text,
      annotations: [gold],
    } of corpus.documents.filter(({ annotations }) => site(annotations[0]) && annotations[0].units.length > 2)) {
      const validator = new Validator(text, { profile });
      for (const [rule, plant] of Object.entries(faults)) {
        const work = structuredClone(gold);
        const expected = plant(work, site(work), text);
        const found = validator.check(work).diagnostics.filter((finding) => finding.rule === rule);
        assert.ok(
          found.some(({ units }) => expected.every((unit) => units.includes(unit.id))),
          `${rule} in ${id}`,
        );
        planted++;
      }
      validator.dispose();
    }
    t.diagnostic(`${planted} planted`);
    assert.ok(planted > 1500);
  });
}
