import assert from 'node:assert/strict';
import { test } from 'node:test';
import { check, init, read } from '../../pkg/index.js';
import { files, fixture } from '../support/inputs.mjs';
import { asJson } from '../support/reading.mjs';
import { zip } from '../support/zip.mjs';

await init();

/** brat files, from paths without extensions and their texts. The unit is each text's last word. */
function bratFiles(texts) {
  const entries = Object.entries(texts).flatMap(([path, text]) => {
    const { 0: word, index } = /\S+(?=\s*$)/.exec(text);
    return [
      [`${path}.txt`, text],
      [`${path}.ann`, `T1\tClaim ${index} ${index + word.length}\t${word}\n`],
    ];
  });
  return files(Object.fromEntries(entries));
}

const outline = ({ documents }) =>
  documents.map(({ id, annotations }) => `${id}: ${annotations.map(({ annotator }) => annotator)}`);

test('argree JSON is read whole, however it was saved', () => {
  const corpus = {
    ...fixture('tests/fixtures/homework.json'),
    ratings: [{ item: 'i', annotator: 'a', label: ['x', 'y'] }],
  };
  corpus.documents[0].meta = { round: [1, { deep: null }] };
  const json = JSON.stringify(corpus, null, 2);
  for (const saved of [
    json,
    json.replace(/"start": \d+/g, '$&.0'),
    `\uFEFF${json.replaceAll('\n', '\r\n')}`,
    Buffer.from(`\uFEFF${json}`, 'utf16le'),
  ]) {
    assert.deepEqual(asJson(read(files({ 'export.dat': saved }))), corpus);
  }
});

test('a field that argree JSON does not have is noted', () => {
  assert.match(read(files({ 'c.json': { documents: [{ id: 'd', anotations: [] }] } })).notes.join(), /anotations/);
});

for (const [layout, texts, expected] of [
  ['a folder for each annotator', { 'x/p/one': 'A.', 'x/q/one': 'A.', 'x/q/two': 'B.' }, ['one: p,q', 'two: q']],
  [
    'a folder for each document',
    { 'one/p': 'A.', 'one/q': 'A.', 'two/p': 'B.', 'two/q': 'B.' },
    ['one: p,q', 'two: p,q'],
  ],
  [
    'annotators within batches',
    { '1/p/one': 'A.', '1/q/one': 'A.', '2/p/two': 'B.', '2/q/two': 'B.' },
    ['1/one: p,q', '2/two: p,q'],
  ],
  ['annotators in file names', { one_p: 'A.', one_q: 'A.', two_p: 'B.', two_q: 'B.' }, ['one: p,q', 'two: p,q']],
  ['file names, with a text that only one did', { one_p: 'A.', one_q: 'A.', two_q: 'B.' }, ['one: p,q', 'two: q']],
  ['a renamed file', { 'p/one': 'A.', 'q/uno': 'A.' }, ['one: p,q']],
  ['Windows paths', { 'p\\one': 'A.', 'q\\one': 'A.' }, ['one: p,q']],
  [
    'one folder with a repeated text',
    { 'p/1': 'A.', 'p/2': 'A.', 'p/3': 'B.', 'p/4': 'C.', 'p/5': 'D.' },
    [1, 2, 3, 4, 5].map((id) => `${id}: p`),
  ],
]) {
  test(`documents and annotators from ${layout}`, () => assert.deepEqual(outline(read(bratFiles(texts))), expected));
}

test('texts that differ in line ends or trailing space are aligned', () => {
  const [{ text, annotations }] = read(
    bratFiles({ 'p/d': 'One.\nTwo.\nEnd', 'q/d': 'One.  \r\nTwo.\r\nEnd\r\n' }),
  ).documents;
  assert.deepEqual(
    annotations.map(({ units: [{ start, end }] }) => text.slice(start, end)),
    ['End', 'End'],
  );
});

test('one name over two texts shows the first difference', () => {
  const input = bratFiles({ 'p/d': 'One.\nCars must go.', 'q/d': 'One.\nCars may go.' });
  assert.throws(() => read(input), {
    code: 'conflicting-input',
    file: 'q/d.ann',
    message: /p\/d\.ann: line 2 reads “may go\.” here, but “must go\.”/,
  });
});

test('a zip reads like its folder, without what systems add', () => {
  const plain = bratFiles({ 'study/p/тест': 'A.', 'study/q/тест': 'A.' });
  const junk = files({ '__MACOSX/study/._p': '\0', 'study/.DS_Store': '\0', 'study/Thumbs.db': '\0' });
  assert.deepEqual(read(files({ 'study.zip': zip([...junk, ...plain]) })), read(plain));
});

test('bad files give coded errors that name them, and the next call works', () => {
  const json = JSON.stringify(fixture('tests/fixtures/homework.json'), null, 2);
  for (const [name, content, code, message] of [
    ['a.json', '', 'empty-input', /empty/],
    ['a.json', json.slice(0, 2000), 'malformed-file', /^a\.json:\d+: .*cut off/],
    ['a.json', json.replace('"premises"', '"premise"'), 'malformed-file', /arguments\[0\].*premises/],
    ['a.json', json.replace('argree/1', 'argree/9'), 'malformed-file', /argree\/1/],
    [
      'a.json',
      `{"documents":[{"id":"d","meta":{"a":${'['.repeat(200)}${']'.repeat(200)}}}]}`,
      'limit-exceeded',
      /128 levels/,
    ],
    ['a.json', '{"hello": 1}', 'unknown-format', /brat/],
    ['a.png', Uint8Array.of(137, 80, 78, 71, 13, 10, 26, 10, 0), 'unknown-format', /brat/],
    ['a.txt', Buffer.from('One.\ncaf\xe9', 'latin1'), 'invalid-encoding', /^a\.txt:2: .*--encoding/],
    ['a.zip', zip(bratFiles({ d: 'A.' })).subarray(0, 60), 'malformed-file', /zip/],
  ]) {
    assert.throws(() => read(files({ [name]: content })), { code, file: name, message });
  }
  assert.throws(() => read([]), { code: 'empty-input' });
  assert.throws(() => read([{ name: 'a.txt', bytes: 'text' }]), { code: 'invalid-argument' });
  assert.deepEqual(outline(read(bratFiles({ 'p/d': 'A.' }))), ['d: p']);
});

test('every broken file is listed at once, or skipped on request', () => {
  const input = [
    ...bratFiles({ 'p/d': 'A.' }),
    ...files({ 'p/x.json': '{\n"documents": [', 'p/y.ann': 'T1', 'p/z.zip': 'PK\x03\x04' }),
  ];
  assert.throws(() => read(input), {
    file: 'p/x.json',
    line: 2,
    message: /^p\/x\.json:2: .*\np\/y\.ann: .*\np\/z\.zip: /,
  });
  const corpus = read(input, { skipBroken: true });
  assert.deepEqual([outline(corpus), corpus.notes.filter((note) => note.startsWith('Skipped')).length], [['d: p'], 3]);
});

test('another encoding is read when it is named', () => {
  const input = files({ 'd.txt': Uint8Array.of(0xc4, 0xe0) });
  assert.equal(read(input, { encoding: 'windows-1251' }).documents[0].text, 'Да');
  assert.throws(() => read(input, { encoding: 'klingon' }), { code: 'invalid-argument' });
});

test('a zip that unpacks past the limit is refused', () => {
  const bomb = zip(files({ 'a.txt': 'A.' }));
  bomb.writeUInt32LE(2 ** 30, bomb.indexOf('PK\x01\x02') + 24);
  assert.throws(() => read(files({ 'b.zip': bomb })), { code: 'limit-exceeded', file: 'b.zip', message: /256 MB/ });
});

test('a value that holds itself is refused', () => {
  const meta = {};
  meta.self = meta;
  assert.throws(() => check({ documents: [{ id: 'd', meta }] }), { code: 'invalid-argument', message: /holds itself/ });
});
