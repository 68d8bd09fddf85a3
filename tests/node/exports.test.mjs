import assert from 'node:assert/strict';
import { test } from 'node:test';
import { agree, check, init, inspect, read, write } from '../../pkg/index.js';
import { EXPECTED, EXPORTS, LABEL_STUDIO_RESULT, TEXT, WEBANNO, XMI } from '../support/exports.mjs';
import { files, random } from '../support/inputs.mjs';
import { asJson, ratingsOf, shapeOf } from '../support/reading.mjs';

await init();

const names = ({ documents }) =>
  documents.map(({ annotations }) => annotations.map(({ annotator, role }) => annotator + (role ? ` ${role}` : '')));

for (const [format, { files: contents, lacks = [] }] of Object.entries(EXPORTS)) {
  test(`${format} gives the same model`, () => {
    // Formats of tokens lose the spacing, which the text beside them restores.
    const input = files(['conll', 'webanno-tsv'].includes(format) ? { ...contents, 'source.txt': TEXT } : contents);
    const corpus = read(input);
    const [{ text, annotations }, ...others] = corpus.documents;
    const units = EXPECTED.units.map((unit) => (lacks.includes('labels') ? unit.replace(/ .*/, ' undefined') : unit));
    const links = EXPECTED.links.filter(
      (link) => !lacks.includes('links') && !(lacks.includes('attacks') && link.includes('attack')),
    );
    assert.deepEqual([text, others, annotations.map(shapeOf)], [TEXT, [], [{ units, links }]]);
    assert.deepEqual(check(corpus).diagnostics, []);
    assert.ok(inspect(input).files.some((file) => file.format === format));
  });
}

test('exports of one text from different tools join, and agree', () => {
  const chosen = ['brat', 'label-studio', 'doccano', 'prodigy', 'webanno-tsv', 'uima-xmi', 'xaif'];
  const input = chosen.flatMap((format) =>
    files(EXPORTS[format].files).map((file) => ({ ...file, name: `${format}/${file.name}` })),
  );
  const { documents, measures } = agree(read(input), { alignment: 'exact' });
  assert.deepEqual(
    documents.map(({ annotators }) => annotators.length),
    [chosen.length],
  );
  assert.deepEqual(
    ['units.jaccard', 'links.jaccard', 'kinds.match'].map((name) => measures[name].value),
    [1, 1, 1],
  );
});

const task = (annotations, more) => ({ id: 1, data: { text: TEXT }, annotations, ...more });
const by = (completed_by, more) => ({ completed_by, result: LABEL_STUDIO_RESULT, ...more });

test('Label Studio: skips, drafts, predictions and earlier tries are left out and counted', () => {
  const works = [
    by(1, { result: [], updated_at: '2027-02' }),
    by(1, { updated_at: '2027-01' }),
    by(2, { was_cancelled: true }),
  ];
  const corpus = read(
    files({ 'e.json': [task(works, { drafts: [{ user: 'p@example.invalid' }], predictions: [7] })] }),
  );
  assert.deepEqual([names(corpus), corpus.documents[0].annotations[0].units], [[['1']], []]);
  for (const what of ['Drafts', 'Earlier', 'Predictions', 'Skipped'])
    assert.match(corpus.notes.join('\n'), new RegExp(`${what}.*: 1,`));
});

test('Label Studio: separate installations, equal texts in one file, choices and JSON-MIN', () => {
  const other = { ...task([by(1, { result: [] })]), data: { text: 'Another.' } };
  const separate = read(
    files({ 'p.json': [task([by(1)])], 'q.json': [other, task([by(1, { result: [] })], { id: 2 })] }),
  );
  assert.deepEqual(names(separate), [['p', 'q'], ['q']]);
  assert.deepEqual(names(read(files({ 'e.json': [task([by(1)]), task([by(2)], { id: 2 })] }))), [['1'], ['2']]);
  const choice = { result: [{ type: 'choices', from_name: 'stance', value: { choices: ['pro'] } }] };
  const chosen = read(files({ 'e.json': [task([by(3, choice)])] }));
  assert.deepEqual([ratingsOf(chosen), names(chosen)], [['1/stance 3 "pro"'], [[]]]);
  const reduced = [
    { id: 1, text: TEXT },
    { id: 2, text: TEXT, label: [], annotator: 1, annotation_id: 1, lead_time: 2 },
  ];
  assert.throws(() => read(files({ 'e.json': reduced })), { message: /JSON-MIN.*“JSON”/ });
});

test('doccano: an untouched document is no disagreement, and the unit of offsets can be stated', () => {
  const input = files({
    'p.jsonl': { id: 1, text: TEXT, label: [[2, 13, 'Claim']] },
    'q.jsonl': { id: 1, text: TEXT, label: [] },
  });
  const corpus = read(input, { offsets: 'codepoints' });
  assert.deepEqual([names(corpus), shapeOf(corpus.documents[0].annotations[0]).units], [[['p']], ['3-14 Claim']]);
  assert.match(corpus.notes.join(), /never opened them: 1/);
});

test('Prodigy: rejected and ignored tasks are left out', () => {
  const line = (answer, _annotator_id) =>
    JSON.stringify({ text: TEXT, _input_hash: 1, spans: [], answer, _annotator_id });
  assert.deepEqual(
    names(read(files({ 'db.jsonl': [line('accept', 'p'), line('reject', 'q'), line('ignore', 'r')].join('\n') }))),
    [['p']],
  );
});

test('INCEpTION: only finished work counts, and curation is the consensus', () => {
  const states = [
    ['p', 'FINISHED'],
    ['q', 'IGNORE'],
    ['r', 'INPROGRESS'],
  ].map(([user, state]) => ({ name: 'trams.txt', user, state }));
  const users = [
    'annotation/trams.txt/p',
    'annotation/trams.txt/q',
    'annotation/trams.txt/r',
    'annotation/trams.txt/INITIAL_CAS',
    'curation/trams.txt/CURATION_USER',
  ];
  const project = {
    'exportedproject.json': { annotation_documents: states },
    'source/trams.txt': TEXT,
    'annotation_ser/trams.txt/p.ser': '\0\x01',
  };
  const corpus = read(files({ ...project, ...Object.fromEntries(users.map((user) => [`${user}.tsv`, WEBANNO])) }));
  assert.deepEqual(
    [names(corpus), corpus.documents[0].id, corpus.documents[0].text],
    [[['p', 'CURATION_USER consensus']], 'trams', TEXT],
  );
  assert.throws(() => read(files(project)), { message: /secondary format/ });
});

test('UIMA: a layer is chosen, or asked for', () => {
  const layered = XMI.replace(
    '<cas:Sofa',
    '<custom:Zone xmi:id="20" sofa="9" begin="0" end="2" a="x" b="y"/><cas:Sofa',
  );
  const units = (xmi, layer) => shapeOf(read(files({ 'd.xmi': xmi }), { layer }).documents[0].annotations[0]).units;
  assert.deepEqual([units(layered), units(layered, 'zone:b')], [EXPECTED.units, ['0-2 y']]);
  assert.throws(() => units(layered.replaceAll(/<custom:Link.*/g, '')), { message: /--layer: Unit, Zone/ });
  assert.throws(() => units(layered, 'Zones'), { message: /unknown layer/ });
});

test('a table of sentences with parents is a tree', () => {
  const table =
    'doc_id\tadu_pos\taty\tparent_pos\tafu\ttext\nd\t2\tresult\t1\tsupport\t" Works " well .\nd\t1\tproposal\t0\tnone\tWe build .\n';
  const [{ text, annotations }] = read(files({ 't.tsv': table })).documents;
  assert.deepEqual(
    [text, shapeOf(annotations[0])],
    ['We build . " Works " well .', { units: ['0-10 proposal', '11-27 result'], links: ['11-27 support 0-10'] }],
  );
});

test('names are mapped, and those left unknown are listed', () => {
  const input = files({
    ...EXPORTS.brat.files,
    'trams.ann': EXPORTS.brat.files['trams.ann'].replace('supports', 'backs').replace('attacks', 'cites'),
  });
  const mapped = (map) => read(input, { map });
  const links = (map) =>
    mapped(map).documents[0].annotations[0].arguments.map(({ label, kind, scheme = '' }) =>
      `${label} ${kind} ${scheme}`.trim(),
    );
  assert.match(mapped({ BACKS: 'support', backz: 'attack' }).notes.join('\n'), /--map\): cites\.\n.*nowhere: backz/);
  assert.deepEqual(links({ backs: 'support', cites: 'Expert Opinion' }), [
    'backs support',
    'cites support Expert Opinion',
  ]);
  assert.deepEqual(links({ backs: 'ignore', cites: 'rebuts' }), ['rebuts attack']);
  assert.deepEqual(shapeOf(mapped({ claim: 'ignore', premise: 'Reason' }).documents[0].annotations[0]), {
    units: EXPECTED.units.filter((unit) => unit.endsWith('Premise')).map((unit) => unit.replace('Premise', 'Reason')),
    links: [],
  });
});

test('e-mail and IP addresses in metadata are never shown or written', () => {
  const input = files({
    'ls.json': [
      task([by({ id: 4, email: 'a@example.invalid' }), by('b@example.invalid')], {
        data: { text: TEXT, from: 'c@example.invalid at 192.0.2.7' },
      }),
    ],
    'd@example.invalid.jsonl': EXPORTS.doccano.files['d.jsonl'],
    'form.csv': 'item,annotator,label\n1,e@example.invalid,x\n2,E@example.invalid,x\n1,2001:db8::7,y\n',
  });
  const corpus = read(input);
  const written = ['argree', 'brat', 'csv', 'label-studio', 'xaif', 'dot'].flatMap(
    (format) => write(corpus, { format }).files,
  );
  const shown = JSON.stringify([
    asJson(corpus),
    inspect(input),
    written.map(({ name, bytes }) => name + Buffer.from(bytes)),
  ]);
  assert.doesNotMatch(shown, /example\.invalid|192\.0\.2|db8/);
  assert.deepEqual([corpus.documents[0].annotations.length, corpus.ratings.annotatorNames.length], [3, 2]);
  assert.throws(() => read(files({ 'd@example.invalid.jsonl': '{' })), { message: /^person-/ });
});

test('mutated exports are read or refused, and never crash', () => {
  const rng = random(1);
  const pieces = [
    '',
    '0',
    '-1',
    '99999999999',
    '"',
    '\t',
    '\n',
    '[',
    '{}',
    'null',
    '|',
    '<',
    '🌿',
    '\\',
    ',',
    '_',
    ' ',
  ].map((piece) => Buffer.from(piece));
  const samples = [
    ...Object.values(EXPORTS).map((sample) => sample.files),
    { 'r.csv': 'item;p;q\n1;2,5;3\n2;"a\nb";\n' },
  ];
  let readable = 0;
  for (let round = 0; round < 6000; round++) {
    const input = files(rng.pick(samples));
    const file = rng.pick(input);
    for (let edits = 1 + rng.below(2); edits > 0; edits--) {
      const at = rng.below(file.bytes.length);
      file.bytes = Buffer.concat([
        file.bytes.subarray(0, at),
        rng.pick(pieces),
        file.bytes.subarray(at + rng.pick([0, 1, 1, 2, 9, 1e6])),
      ]);
    }
    try {
      const corpus = read([...input, ...files({ 'source.txt': TEXT })]);
      check(corpus, { profile: 'scientific' });
      write(corpus, { format: rng.pick(['brat', 'xaif', 'label-studio', 'csv', 'dot']) });
      readable++;
    } catch (error) {
      assert.equal(error.name, 'ArgreeError', `${error.stack}\n${file.bytes}`);
    }
  }
  assert.ok(readable > 500);
});
