import assert from 'node:assert/strict';
import { test } from 'node:test';
import { adjudicate, agree, check, init, overlay, snapshot } from '../../pkg/index.js';
import { annotation, corpusOf, random, rated } from '../support/inputs.mjs';
import { study } from '../support/simulation.mjs';
import { essence } from '../support/viewer.mjs';

await init();

const TEXT = 'Cars should go. They pollute. They are loud. Buses are slow. Lanes would help.';
const [go, pollute, loud, slow, lanes] = TEXT.split(/(?<=\.) /);
const link = (id, premises, conclusion, more) => ({ id, premises, conclusion, kind: 'support', ...more });
const work = (annotator, units, links) => ({ ...annotation(TEXT, units, [], annotator), arguments: links });
const agreedFrom = (own) => ({ ...own, annotator: 'agreed', role: 'consensus' });

/** Answers each question once, as one annotator does. */
function sideWith(document, start, annotator) {
  let state = adjudicate(document, start);
  const asked = new Set();
  for (;;) {
    const by = state.overlay.annotators.findIndex(({ name }) => name === annotator);
    const open = state.questions.find(
      ({ id, choices }) => !asked.has(id) && choices.some((choice) => choice.by.includes(by)),
    );
    if (!open) return state.annotation;
    asked.add(open.id);
    state = adjudicate(document, state.annotation, { decision: { question: open.id, annotator } });
  }
}

test('an overlay tells agreed, disputed and one-sided parts apart', () => {
  const a = work('a', { go, pollute, loud }, [link('1', ['pollute'], 'go'), link('2', ['loud'], 'go')]);
  const b = work('b', { go, pollute, loud, slow }, [
    link('1', ['pollute'], 'go'),
    link('2', ['loud'], 'pollute'),
    link('3', ['slow'], 'go'),
  ]);
  const gold = { ...work('g', { go, lanes }, []), role: 'gold' };
  const [{ units, links, disputes, annotators }] = overlay(corpusOf(TEXT, b, gold, a));
  assert.deepEqual(
    annotators.map(({ counts }) => counts),
    [true, true, false],
  );
  assert.deepEqual(
    units.map(({ status, marks }) => `${status} ${marks.map(({ by }) => by)}`),
    ['agreed 0,1,2', 'agreed 0,1', 'agreed 0,1', 'one-sided 1', 'one-sided 2'],
  );
  assert.deepEqual(
    links.map(({ premise, target, status }) => `${premise}→${target} ${status}`),
    ['1→0 agreed', '2→0 disputed', '2→1 disputed', '3→0 one-sided'],
  );
  assert.deepEqual(
    disputes.map(({ cause }) => cause),
    ['serial-vs-parallel', 'missed-leaf'],
  );
});

test('overlays hold the very disagreements that agree counts', () => {
  for (let seed = 0; seed < 30; seed++) {
    const corpus = study(random(seed), { documents: 3, size: 12, annotators: [...'pqr'], noise: 0.3 });
    const causes = overlay(corpus).flatMap(({ id, disputes }) =>
      disputes.flatMap(({ cause, pairs }) => pairs.map(() => `${id} ${cause}`)),
    );
    assert.deepEqual(
      causes.sort(),
      agree(corpus)
        .disagreements.map(({ document, cause }) => `${document} ${cause}`)
        .sort(),
    );
  }
});

test('siding with one annotator throughout gives their annotation, from anywhere', () => {
  for (let seed = 0; seed < 60; seed++) {
    const [document] = study(random(seed), { documents: 1, size: 10, annotators: [...'pq'], noise: 0.4 }).documents;
    const [p, q] = document.annotations;
    const result = sideWith(document, agreedFrom(q), 'p');
    const own = essence(document.text, p);
    const settled = essence(document.text, result);
    assert.deepEqual(settled, own, `seed ${seed}`);
    assert.deepEqual(
      check({ documents: [{ ...document, annotations: [result] }] }).diagnostics.filter(
        ({ severity }) => severity === 'error',
      ),
      [],
    );
  }
});

test('split units, linked premises, undercuts and schemes are taken over, in the order of the guidelines', () => {
  const a = work('a', { go, both: `${pollute} ${loud}`, slow }, [
    link('1', ['both'], 'go'),
    link('2', ['slow'], 'go', { kind: 'attack', scheme: 'Sign' }),
  ]);
  const b = work('b', { go, pollute, loud, slow, lanes }, [
    link('1', ['pollute', 'loud'], 'go'),
    link('2', ['slow'], 'go', { kind: 'attack', scheme: 'Example' }),
    link('3', ['lanes'], '2', { kind: 'attack' }),
  ]);
  const [document] = corpusOf(TEXT, a, b).documents;
  for (const [from, to] of [
    [a, b],
    [b, a],
  ])
    assert.deepEqual(essence(TEXT, sideWith(document, agreedFrom(from), to.annotator)), essence(TEXT, to));

  const c = work('c', { go, pollute, loud, lanes }, [
    link('1', ['go'], 'pollute'),
    link('2', ['loud'], 'go'),
    link('3', ['lanes'], 'loud'),
  ]);
  const { questions } = adjudicate(corpusOf(TEXT, a, b, c).documents[0], agreedFrom(b));
  assert.deepEqual([...new Set(questions.map(({ topic }) => topic))], ['main', 'inner', 'links', 'schemes', 'leaves']);
});

test('another main thesis turns the link between the two', () => {
  const [a, b] = [
    work('a', { go, pollute }, [link('1', ['pollute'], 'go')]),
    work('b', { go, pollute }, [link('1', ['go'], 'pollute')]),
  ];
  const decision = { question: 'main', annotator: 'b' };
  const result = adjudicate(corpusOf(TEXT, a, b).documents[0], agreedFrom(a), { decision }).annotation;
  assert.deepEqual(essence(TEXT, result), essence(TEXT, b));
});

test('a decision must name a question and someone who answers it; a person keeps their name', () => {
  const [a, b] = [work('agreed', { go }, []), work('b', { go, loud }, [])];
  const [document] = corpusOf(TEXT, a, b).documents;
  const { annotation: renamed, questions } = adjudicate(document, agreedFrom(a));
  assert.equal(renamed.annotator, 'agreed+');
  for (const decision of [{ question: 'none', annotator: 'b' }, { question: questions[0].id, annotator: 'c' }, 7])
    assert.throws(() => adjudicate(document, renamed, { decision }), { code: 'invalid-argument' });
});

test('a snapshot without texts quotes nothing, not even the names of items', () => {
  const faulty = work('b', { go, loud, loose: { text: 'Lanes unplaced' } }, [link('1', ['loud'], 'loud')]);
  const { ratings } = rated([
    ['x', 'y'],
    ['x', 'x'],
  ]);
  const corpus = {
    ...corpusOf(TEXT, work('a', { go, pollute }, []), faulty),
    ratings: ratings.map((row) => ({ ...row, item: `Buses ${row.item}` })),
  };
  corpus.documents[0].title = 'Cars';
  const quotes = /Cars|pollute|are loud|Buses|Lanes/g;
  assert.equal(new Set(JSON.stringify(snapshot(corpus)).match(quotes)).size, 5);
  assert.equal(JSON.stringify(snapshot(corpus, { texts: false })).match(quotes), null);
});
