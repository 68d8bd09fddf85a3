// One made-up annotation with emoji, Cyrillic, Japanese and CRLF, as each tool would export it.
import { zip } from './zip.mjs';
import { files } from './inputs.mjs';

export const TEXT = '🚋 Build trams.\r\nОни 🌿 тихие. 車は 高い。';
const QUOTES = ['Build trams', 'Они 🌿 тихие', '車は 高い'];
const LABELS = ['Claim', 'Premise', 'Premise'];
/** From unit to unit, by index. */
const LINKS = [
  [1, 0, 'supports'],
  [2, 0, 'attacks'],
];

const points = (offset) => [...TEXT.slice(0, offset)].length;
const UNITS = QUOTES.map((quote, index) => {
  const [start, end] = [TEXT.indexOf(quote), TEXT.indexOf(quote) + quote.length];
  return { id: index + 1, quote, label: LABELS[index], start, end, from: points(start), to: points(end) };
});

export const EXPECTED = {
  units: UNITS.map(({ start, end, label }) => `${start}-${end} ${label}`).sort(),
  links: LINKS.map(
    ([a, b, name]) => `${UNITS[a].start}-${UNITS[a].end} ${name.slice(0, -1)} ${UNITS[b].start}-${UNITS[b].end}`,
  ).sort(),
};

export const csv = (rows, separator = ',') =>
  rows.map((row) => row.map((cell) => `"${String(cell).replaceAll('"', '""')}"`).join(separator)).join('\r\n');
const lines = (...parts) => parts.flat().join('\n') + '\n';
const links = (make) => LINKS.map(([a, b, name], index) => make(UNITS[a], UNITS[b], name, index + 11));

const ARGREE = {
  format: 'argree/1',
  documents: [
    {
      id: 'trams',
      text: TEXT,
      annotations: [
        {
          annotator: 'p',
          units: UNITS.map(({ id, start, end, label }) => ({ id: `u${id}`, start, end, label })),
          arguments: links((a, b, name, id) => ({
            id: `r${id}`,
            premises: [`u${a.id}`],
            conclusion: `u${b.id}`,
            kind: name.slice(0, -1),
          })),
        },
      ],
    },
  ],
};

export const LABEL_STUDIO_RESULT = [
  ...UNITS.map(({ id, from, to, quote, label }) => ({
    id: `x${id}`,
    type: 'labels',
    to_name: 'text',
    value: { start: from, end: to, text: quote, labels: [label] },
  })),
  ...links((a, b, name) => ({
    type: 'relation',
    from_id: `x${b.id}`,
    to_id: `x${a.id}`,
    direction: 'left',
    labels: [name],
  })),
];

const TOKENS = [...TEXT.matchAll(/[^\s.。]+|[.。]/gu)].map(({ 0: token, index: start }, index) => {
  const unit = UNITS.find((unit) => unit.start <= start && start < unit.end);
  return { token, start, unit, opens: unit?.start === start, id: `${start < 15 ? 1 : 2}-${index + 1}` };
});

function webAnnoRow({ id, start, token, unit, opens }) {
  const inward = opens ? LINKS.filter(([, target]) => UNITS[target] === unit) : [];
  const sources = inward.map(
    ([from]) => `${TOKENS.find((other) => other.unit === UNITS[from]).id}[${from + 1}_${unit.id}]`,
  );
  const cells = [
    unit ? `${unit.label}[${unit.id}]` : '',
    inward.map(([, , name]) => name).join('|'),
    sources.join('|'),
  ];
  return [id, `${start}-${start + token.length}`, token, ...cells.map((cell) => cell || '_'), ''].join('\t');
}

export const WEBANNO = lines(
  [
    '#FORMAT=WebAnno TSV 3.3',
    '#T_SP=webanno.custom.Unit|label',
    '#T_RL=webanno.custom.Link|label|BT_webanno.custom.Unit',
    '',
  ],
  TEXT.split('\r\n').flatMap((sentence, index) => [
    '',
    `#Text=${sentence}`,
    ...TOKENS.filter(({ id }) => id.startsWith(index + 1)).map(webAnnoRow),
  ]),
);

export const XMI = lines(
  '<xmi:XMI xmlns:xmi="http://www.omg.org/XMI" xmlns:cas="http:///uima/cas.ecore" xmlns:custom="http:///webanno/custom.ecore">',
  UNITS.map(
    ({ id, start, end, label }) =>
      `<custom:Unit xmi:id="${id}" sofa="9" begin="${start}" end="${end}" label="${label}"/>`,
  ),
  links(
    (a, b, name, id) =>
      `<custom:Link xmi:id="${id}" sofa="9" begin="0" end="1" Governor="${a.id}" Dependent="${b.id}" label="${name}"/>`,
  ),
  `<cas:Sofa xmi:id="9" sofaID="_InitialView" sofaString="${TEXT.replace('\r\n', '&#13;&#10;')}"/></xmi:XMI>`,
);

const MARKUP = UNITS.reduce(
  (text, { id, quote }) => text.replace(quote, `<span class="highlighted" id="node${id}">${quote}</span>`),
  TEXT,
).replace('\n', '<br>');
const AIF_NODES = [
  ...UNITS.map(({ id, quote }) => [id, 'I', quote]),
  ...links((a, b, name, id) => [id, ...(name === 'supports' ? ['RA', 'RA'] : ['CA', 'CA'])]),
];
const AIF_EDGES = links((a, b, name, id) => [
  [a.id, id],
  [id, b.id],
]).flat();
const AIF = {
  nodes: AIF_NODES.map(([nodeID, type, text]) => ({ nodeID, type, text })),
  edges: AIF_EDGES.map(([fromID, toID]) => ({ fromID, toID })),
};
const prodigySpan = ({ from, to, label }) => ({ start: from, end: to, label });

/** By format: the files, and what the format has no place for. */
export const EXPORTS = {
  argree: { files: { 'trams.json': ARGREE } },
  brat: {
    files: {
      'trams.txt': TEXT,
      'trams.ann': lines(
        UNITS.map((u) => `T${u.id}\t${u.label} ${u.from} ${u.to}\t${u.quote}`),
        links((a, b, name, id) => `R${id}\t${name} Arg1:T${a.id} Arg2:T${b.id}`),
      ),
    },
  },
  'label-studio': {
    files: {
      'export.json': [
        {
          id: 1,
          data: { body: TEXT, source: 'made up' },
          annotations: [{ completed_by: 1, result: LABEL_STUDIO_RESULT }],
        },
      ],
    },
  },
  doccano: {
    files: {
      'd.jsonl': {
        id: 1,
        text: TEXT,
        entities: UNITS.map(({ id, label, start, end }) => ({ id, label, start_offset: start, end_offset: end })),
        relations: links((a, b, type, id) => ({ id, from_id: a.id, to_id: b.id, type })),
      },
    },
  },
  prodigy: {
    files: {
      'y.jsonl': {
        text: TEXT,
        _input_hash: -5,
        answer: 'accept',
        spans: UNITS.map(prodigySpan),
        relations: links((a, b, label) => ({
          head: 0,
          child: 0,
          head_span: prodigySpan(a),
          child_span: prodigySpan(b),
          label,
        })),
      },
    },
  },
  'web-annotation': {
    files: {
      'w.txt': TEXT,
      'w.json': [
        ...UNITS.map(({ id, start, end, quote, label }) => ({
          id: `#${id}`,
          body: { purpose: 'tagging', value: label },
          creator: { name: 'w' },
          target: {
            selector: [
              { type: 'TextQuoteSelector', exact: quote },
              { type: 'TextPositionSelector', start, end },
            ],
          },
        })),
        ...links((a, b, value) => ({
          motivation: 'linking',
          body: [{ purpose: 'tagging', value }],
          target: [{ id: `#${a.id}` }, { id: `#${b.id}` }],
        })),
      ],
    },
  },
  'webanno-tsv': { files: { 'trams.tsv': WEBANNO } },
  'uima-xmi': { files: { 'trams.xmi': XMI } },
  'uima-json': {
    files: {
      'trams.json': {
        '%FEATURE_STRUCTURES': [
          { '%ID': 9, '%TYPE': 'uima.cas.Sofa', sofaString: TEXT },
          ...UNITS.map(({ id, start, end, label }) => ({
            '%ID': id,
            '%TYPE': 'custom.Unit',
            '@sofa': 9,
            begin: start,
            end,
            label,
          })),
          ...links((a, b, label, id) => ({
            '%ID': id,
            '%TYPE': 'custom.Link',
            '@sofa': 9,
            '@Governor': a.id,
            '@Dependent': b.id,
            label,
          })),
        ],
      },
    },
  },
  inception: {
    files: {
      'project.zip': zip(
        files({
          'exportedproject.json': { source_documents: [] },
          'annotation/trams.txt/i.zip': zip(files({ 'i.xmi': XMI, 'TypeSystem.xml': '<x/>' })),
        }),
      ),
    },
  },
  nodes: {
    files: {
      'trams.txt': TEXT,
      'nodes.csv': csv([
        ['Document', 'ID', 'Start', 'End', 'Label', 'Text'],
        ...UNITS.map((u) => ['trams', u.id, u.from, u.to, u.label, u.quote]),
      ]),
      'edges.csv': csv(
        [['Document', 'Source', 'Target', 'Relation'], ...links((a, b, name) => ['trams', a.id, b.id, name])],
        ';',
      ),
    },
  },
  crowd: {
    files: {
      'batch.csv': csv([
        ['HITId', 'WorkerId', 'Answer.taskAnswers'],
        ['h', 'W', JSON.stringify([{ work: JSON.stringify(ARGREE), feedback: 'fine' }])],
      ]),
    },
  },
  aif: { lacks: ['labels'], files: { 'trams.json': AIF, 'trams.txt': TEXT } },
  xaif: { lacks: ['labels'], files: { 'trams.json': { AIF, text: MARKUP } } },
  ova2: {
    lacks: ['labels'],
    files: {
      'trams.json': {
        nodes: AIF_NODES.map(([id, type, text]) => ({ id, type, text, scheme: '0' })),
        edges: AIF_EDGES.map(([from, to]) => ({ from: { id: from }, to: { id: to } })),
        analysis: { txt: MARKUP },
      },
    },
  },
  cdcp: {
    lacks: ['attacks'],
    files: {
      'trams.txt': TEXT,
      'trams.ann.json': {
        prop_labels: LABELS,
        prop_offsets: UNITS.map(({ from, to }) => [from - 1, to]),
        reasons: [[[1, 1], 0]],
        evidences: null,
      },
    },
  },
  conll: {
    lacks: ['links'],
    files: {
      'trams.conll': lines(
        TOKENS.map(({ token, unit, opens }) => `${token} ${unit ? `${opens ? 'B' : 'I'}-${unit.label}` : 'O'}`),
      ),
    },
  },
};
