import assert from 'node:assert/strict';
import { test } from 'node:test';
import { check, init, read } from '../../pkg/index.js';
import { files } from '../support/inputs.mjs';

await init();

const edge = (id, src, trg, type) => `<edge id="${id}" src="${src}" trg="${trg}" type="${type}"/>`;
const ARGGRAPH = `<?xml version="1.0"?>
<arggraph id="m" stance="pro">
  <edu id="e1"><![CDATA[Trams are dear,]]></edu><edu id="e2">say some.</edu>
  <edu id="e3">But they last</edu><edu id="e4">&amp; run clean.</edu>
  <edu id="e5" implicit="true">Build trams.</edu>
  <joint id="j1"/><adu id="a1" type="opp"/><adu id="a2" type="pro"/><adu id="a3" type="pro"/><adu id="a4" type="pro"/>
  ${['e1 j1', 'e2 j1', 'j1 a1', 'e3 a2', 'e4 a3', 'e5 a4'].map((ends, index) => edge(`s${index}`, ...ends.split(' '), 'seg')).join('')}
  ${edge('c3', 'a3', 'c2', 'add')}${edge('c1', 'a1', 'a4', 'reb')}${edge('c2', 'a2', 'c1', 'und')}
</arggraph>`;

test('microtext XML: joints, implicit units, undercuts and added premises', () => {
  const [{ text, meta, annotations }] = read(files({ 'm.xml': ARGGRAPH })).documents;
  assert.deepEqual([text, meta], ['Trams are dear, say some. But they last & run clean.', { stance: 'pro' }]);
  assert.deepEqual(annotations[0].units, [
    { id: 'a1', start: 0, end: 25, label: 'opp' },
    { id: 'a2', start: 26, end: 39, label: 'pro' },
    { id: 'a3', start: 40, end: 52, label: 'pro' },
    { id: 'a4', label: 'pro', text: 'Build trams.', implicit: true },
  ]);
  assert.deepEqual(annotations[0].arguments, [
    { id: 'c1', premises: ['a1'], conclusion: 'a4', kind: 'attack', label: 'reb' },
    { id: 'c2', premises: ['a2', 'a3'], conclusion: 'c1', kind: 'attack', label: 'und' },
  ]);
});

test('microtext XML takes its offsets from the text beside it', () => {
  const { documents } = read(
    files({ 'm.xml': ARGGRAPH, 'm.txt': 'Trams are dear, say some.\n\nBut they last & run clean.' }),
  );
  assert.deepEqual([documents.length, documents[0].annotations[0].units[1].start], [1, 27]);
});

const nodeSet = (nodes, edges) => ({
  nodes: nodes.map(([nodeID, type, text, scheme]) => ({ nodeID, type, text, scheme })),
  edges: edges.map(([fromID, toID]) => ({ fromID, toID })),
});

test('AIF: linked premises, several conclusions, undercuts and dialogue', () => {
  const nodes = [
    [1, 'I', 'Build trams'],
    [2, 'I', 'they  LAST'],
    [3, 'I', 'Buses wear out'],
    [4, 'RA', 'RA', 'Sign'],
    [5, 'CA', 'Default Conflict'],
    [6, 'L', 'Chair: build trams'],
    [7, 'YA', 'Asserting'],
  ];
  const set = nodeSet(nodes, [
    [2, 4],
    [3, 4],
    [4, 1],
    [3, 5],
    [5, 4],
    [5, 2],
    [6, 7],
    [7, 1],
  ]);
  const corpus = read(files({ 'n.json': set, 'n.txt': 'Build trams: they last.' }));
  const { units, arguments: links, dialogue } = corpus.documents[0].annotations[0];
  assert.deepEqual(
    units.map(({ start, end }) => [start, end]),
    [
      [0, 11],
      [13, 22],
      [undefined, undefined],
    ],
  );
  assert.deepEqual(
    links.map(({ id, premises, conclusion, kind, scheme }) => [id, premises, conclusion, kind, scheme]),
    [
      ['4', ['2', '3'], '1', 'support', 'Sign'],
      ['5', ['3'], '4', 'attack', undefined],
      ['5.2', ['3'], '2', 'attack', undefined],
    ],
  );
  assert.deepEqual([dialogue.nodes.length, dialogue.edges.length], [2, 2]);
  assert.match(corpus.notes.join(), /not found in their text/);
  assert.deepEqual(check(corpus).diagnostics, []);
});

test('AIF: edges that lead nowhere are kept for the rules', () => {
  const set = nodeSet(
    [
      [1, 'I', 'Build trams'],
      [2, 'RA', 'RA'],
    ],
    [
      [1, 2],
      [1, 9],
    ],
  );
  assert.deepEqual(
    check(read(files({ 'n.json': set }))).diagnostics.map(({ rule }) => rule),
    ['dangling-reference', 'dangling-reference'],
  );
});

test('broken XML is named with its line, and the limits hold', () => {
  const refuses = (content, expected) =>
    assert.throws(() => read(files({ 'm.xml': content })), { file: 'm.xml', ...expected });
  refuses(ARGGRAPH.slice(0, 200), { code: 'malformed-file', message: /cut off/ });
  refuses(ARGGRAPH.replace('<joint id="j1"/>', '<joint id=j1/>'), { code: 'malformed-file', line: 6 });
  refuses(`<arggraph>${'<a b="/>">'.repeat(50_000)}`, { code: 'limit-exceeded', message: /128 levels/ });
  refuses('<!DOCTYPE a [<!ENTITY a "aaaa">]><arggraph>&a;</arggraph>', { code: 'limit-exceeded' });
});
