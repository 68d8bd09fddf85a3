import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init, read } from '../../pkg/index.js';
import { csv } from '../support/exports.mjs';
import { files } from '../support/inputs.mjs';
import { asJson, ratingsOf } from '../support/reading.mjs';
import { workbook } from '../support/workbook.mjs';

await init();

const ratings = (content, options, name = 't.csv') => ratingsOf(read(files({ [name]: content }), options));

const LONG = 'item,annotator,label\ni1,p,2.5\ni1,q,3\ni2,p,1\ni2,q,\n';
const WIDE = 'item,p,q\ni1,2.5,3\ni2,1,\n';
const EXPECTED = ['i1 p 2.5', 'i1 q 3', 'i2 p 1'];

const SAVED = {
  plainly: (table) => table,
  'with semicolons and decimal commas': (table) => table.replaceAll(',', ';').replaceAll('.', ','),
  'with quoted decimal commas': (table) => table.replace('2.5', '"2,5"'),
  'with tabs, as UTF-16': (table) => Buffer.from(`\uFEFF${table.replaceAll(',', '\t')}`, 'utf16le'),
  'with a byte order mark and CRLF': (table) => `\uFEFF${table.replaceAll('\n', '\r\n')}`,
  'with bare CR': (table) => table.replaceAll('\n', '\r'),
  'with another case in its header': (table) => table.replace('item', 'Item ID').replace('label', 'LABEL'),
  'with spaces around values': (table) => table.replaceAll(',', ' , '),
  'with empty rows': (table) => `\n${table.replaceAll('\n', '\n,,\n\n')}`,
  'under a title': (table) => `Ratings, round 1\n\n${table}`,
  'under merged headings': (table) => `Texts,,Answers\n${table}`,
  'with full-width digits': (table) => table.replace('2.5', '２．５'),
  "with Excel's hint": (table) => `sep=;\n${table.replaceAll(',', ';')}`,
  'with short rows': (table) => table.replace(/,\n$/, ''),
  'with trailing separators': (table) => table.replaceAll('\n', ',,\n'),
  'with NA for what is missing': (table) => table.replace(/,\n$/, ',NA'),
  'as xlsx': workbook,
};

for (const [how, save] of Object.entries(SAVED)) {
  test(`long and wide tables, saved ${how}`, () => {
    for (const table of [LONG, WIDE])
      assert.deepEqual(ratings(save(table), {}, how === 'as xlsx' ? 't.xlsx' : 't.csv'), EXPECTED);
  });
}

test('other layouts', () => {
  assert.deepEqual(ratings('coder,i1,i2\np,2.5,1\nq,3,\n').sort(), EXPECTED);
  assert.deepEqual(ratings('rater1,rater2\na,b\nc,\n'), ['1 rater1 "a"', '1 rater2 "b"', '2 rater1 "c"']);
  assert.deepEqual(ratings('id,text,worker,answer,gold\n1,Go.,p,a,b\n2,Go.,q,b,b\n'), [
    'Go. p "a"',
    'Go. gold "b" gold',
    'Go. q "b"',
  ]);
  assert.deepEqual(ratings('doc,sentence_id,rater,label\nd,1,p,a\ne,1,p,b\n'), ['d/1 p "a"', 'e/1 p "b"']);
  assert.deepEqual(
    ratingsOf(read(files({ 'p.csv': 'item,label\ni1,2.5\ni2,1', 'q.csv': 'item,label\ni1,3' }))).sort(),
    EXPECTED,
  );
  assert.deepEqual(
    ratings(
      csv([
        ['item', 'rater p', 'rater q'],
        [1, 'a\nb', 'a'],
      ]),
    ),
    ['1 rater p ["a","b"]', '1 rater q ["a"]'],
  );
});

test('columns that cannot be told are listed, and can be named', () => {
  const table = 'a,b,c,d\nx,p,1,lo\nx,q,2,hi\n';
  assert.throws(() => ratings(table), {
    code: 'unknown-format',
    message: /a, b, c, d\. Name them with --columns item=/,
  });
  assert.throws(() => ratings('a,b,c\n1,1,2\n1,2,2\n2,1,1\n'), { code: 'unknown-format' });
  assert.deepEqual(ratings(table, { columns: { item: 'A', annotator: 'b', label: 'c' } }), ['x p 1', 'x q 2']);
  assert.deepEqual(ratings(table, { columns: { item: 'a+b', label: 'c+d' } }).slice(0, 2), ['x/p c "1"', 'x/p d "lo"']);
  assert.throws(() => ratings(table, { columns: { item: 'e' } }), { message: /unknown column "e"/ });
});

test('a broken or ambiguous table names the cause', () => {
  for (const [rows, expected] of [
    ['i1,p,1\ri1,q,"cut', { line: 3, message: /not closed/ }],
    ['i1,p,1\n\ni1,q,2,5\ni2,q,2', { line: 4, message: /4 cells/ }],
    ['i1,p,1\r\ni1,,2', { line: 3, message: /nothing under “annotator”/ }],
    ['i1,p,"1,250"', { message: /decimal comma or a thousands separator/ }],
    ['', { code: 'empty-input' }],
  ]) {
    assert.throws(() => ratings(`item,annotator,label\n${rows}`), expected);
  }
});

test('crowd platforms: unusable work is left out, and gold is kept apart', () => {
  const form = JSON.stringify([{ s1: { claim: true, none: false }, s2: 'none', comment: 'ok' }]);
  const mturk = csv([
    ['HITId', 'WorkerId', 'AssignmentStatus', 'Answer.taskAnswers', 'Approve'],
    ['h', 'p', 'Approved', form],
    ['h', 'q', 'Rejected', form],
  ]);
  assert.deepEqual(ratings(mturk), ['h/s1 p "claim"', 'h/s2 p "none"']);
  const toloka = [
    ['INPUT:text', 'OUTPUT:r', 'GOLDEN:r', 'ASSIGNMENT:task_id', 'ASSIGNMENT:worker_id', 'ASSIGNMENT:status'],
    ['a\nb', 1, 2, 't', 'p', 'APPROVED'],
    ['c', '', '', 'u', 'q', 'EXPIRED'],
  ];
  assert.deepEqual(ratings(csv(toloka, '\t')), ['t p 1', 't gold 2 gold']);
  const appen =
    '_unit_id,_worker_id,_tainted,_ip,_city,claim,stance\n7,p,false,192.0.2.7,Town,Go.,pro\n7,q,true,192.0.2.8,Town,Go.,con\n';
  assert.throws(() => ratings(appen), { message: /stance\. Name them with --columns label=/ });
  const corpus = read(files({ 'f.csv': appen }), { columns: { label: 'stance' } });
  assert.deepEqual(ratingsOf(corpus), ['7 p "pro"']);
  assert.doesNotMatch(JSON.stringify(asJson(corpus)), /192|Town/);
});

test('calls take ratings as columns or as rows, and refuse columns that do not fit', () => {
  const corpus = read(files({ 't.csv': LONG }));
  assert.ok(corpus.ratings.items instanceof Uint32Array);
  assert.deepEqual(asJson(structuredClone(corpus)).ratings[0], { item: 'i1', annotator: 'p', label: 2.5 });
  assert.deepEqual(asJson(asJson(corpus)), asJson(corpus));
  for (const values of [Uint32Array.of(0, 1, 9), Uint32Array.of(0), [0, 1, 2]]) {
    assert.throws(() => asJson({ ratings: { ...corpus.ratings, values } }), { code: 'invalid-argument' });
  }
});
