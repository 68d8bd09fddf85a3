// One made-up annotation with emoji, Cyrillic, Japanese and CRLF, as each tool would export it.
import { zip } from './zip.mjs';
import { files } from './inputs.mjs';

export const TEXT = '🚋 Build trams.\r\nОни 🌿 тихие. 車は 高い。';
const QUOTES = ['Build trams', 'Они 🌿 тихие', '車は 高い'];
const LABELS = ['Claim', 'Premise', 'Premise'];

/** The units, links and tokens of a text that follows `copy` others like it, each with a line end. */
function partsOf(copy) {
  const [shift, pointShift] = [TEXT, [...TEXT]].map(({ length }) => copy * (length + 2));
  const points = (offset) => pointShift + [...TEXT.slice(0, offset)].length;
  const units = QUOTES.map((quote, index) => {
    const [start, end] = [TEXT.indexOf(quote), TEXT.indexOf(quote) + quote.length];
    return {
      id: 20 * copy + index + 1,
      quote,
      label: LABELS[index],
      start: shift + start,
      end: shift + end,
      from: points(start),
      to: points(end),
    };
  });
  const links = ['supports', 'attacks'].map((name, index) => [
    units[index + 1],
    units[0],
    name,
    20 * copy + index + 11,
  ]);
  const tokens = [...TEXT.matchAll(/[^\s.。]+|[.。]/gu)].map(({ 0: token, index: at }, index) => {
    const [start, line] = [shift + at, at < 15 ? 1 : 2];
    const unit = units.find((unit) => unit.start <= start && start < unit.end);
    return { token, start, unit, opens: unit?.start === start, line, id: `${2 * copy + line}-${index + 1}` };
  });
  return { units, links, tokens };
}

export const EXPECTED = {
  units: partsOf(0)
    .units.map(({ start, end, label }) => `${start}-${end} ${label}`)
    .sort(),
  links: partsOf(0)
    .links.map(([a, b, name]) => `${a.start}-${a.end} ${name.slice(0, -1)} ${b.start}-${b.end}`)
    .sort(),
};

export const csv = (rows, separator = ',') =>
  rows.map((row) => row.map((cell) => `"${String(cell).replaceAll('"', '""')}"`).join(separator)).join('\r\n');
const lines = (...parts) => parts.flat().join('\n') + '\n';

function webAnnoSentences({ links, tokens }) {
  const row = ({ id, start, token, unit, opens }) => {
    const inward = opens ? links.filter(([, target]) => target === unit) : [];
    const sources = inward.map(([from]) => `${tokens.find((other) => other.unit === from).id}[${from.id}_${unit.id}]`);
    const cells = [
      unit ? `${unit.label}[${unit.id}]` : '',
      inward.map(([, , name]) => name).join('|'),
      sources.join('|'),
    ];
    return [id, `${start}-${start + token.length}`, token, ...cells.map((cell) => cell || '_'), ''].join('\t');
  };
  return TEXT.split('\r\n').flatMap((sentence, index) => [
    '',
    `#Text=${sentence}`,
    ...tokens.filter(({ line }) => line === index + 1).map(row),
  ]);
}

const markup = ({ units }) =>
  units.reduce(
    (text, { id, quote }) => text.replace(quote, `<span class="highlighted" id="node${id}">${quote}</span>`),
    TEXT,
  );

/** By format: the files of one document that is so many copies of the text, and what the format has no place for. */
export function exportsOf(copies) {
  const parts = Array.from({ length: copies }, (_, copy) => partsOf(copy));
  const [text, units, tokens] = [
    Array(copies).fill(TEXT).join('\r\n'),
    parts.flatMap((own) => own.units),
    parts.flatMap((own) => own.tokens),
  ];
  const links = (make) => parts.flatMap((own) => own.links).map((link) => make(...link));
  const argree = {
    format: 'argree/1',
    documents: [
      {
        id: 'trams',
        text,
        annotations: [
          {
            annotator: 'p',
            units: units.map(({ id, start, end, label }) => ({ id: `u${id}`, start, end, label })),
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

  const result = [
    ...units.map(({ id, from, to, quote, label }) => ({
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

  const webAnno = lines(
    [
      '#FORMAT=WebAnno TSV 3.3',
      '#T_SP=webanno.custom.Unit|label',
      '#T_RL=webanno.custom.Link|label|BT_webanno.custom.Unit',
      '',
    ],
    parts.flatMap(webAnnoSentences),
  );

  const xmi = lines(
    '<xmi:XMI xmlns:xmi="http://www.omg.org/XMI" xmlns:cas="http:///uima/cas.ecore" xmlns:custom="http:///webanno/custom.ecore">',
    units.map(
      ({ id, start, end, label }) =>
        `<custom:Unit xmi:id="${id}" sofa="9" begin="${start}" end="${end}" label="${label}"/>`,
    ),
    links(
      (a, b, name, id) =>
        `<custom:Link xmi:id="${id}" sofa="9" begin="0" end="1" Governor="${a.id}" Dependent="${b.id}" label="${name}"/>`,
    ),
    `<cas:Sofa xmi:id="9" sofaID="_InitialView" sofaString="${text.replaceAll('\r\n', '&#13;&#10;')}"/></xmi:XMI>`,
  );

  const marked = parts.map(markup).join('\r\n').replaceAll('\n', '<br>');
  const nodes = [
    ...units.map(({ id, quote }) => [id, 'I', quote]),
    ...links((a, b, name, id) => [id, ...(name === 'supports' ? ['RA', 'RA'] : ['CA', 'CA'])]),
  ];
  const edges = links((a, b, name, id) => [
    [a.id, id],
    [id, b.id],
  ]).flat();
  const aif = {
    nodes: nodes.map(([nodeID, type, text]) => ({ nodeID, type, text })),
    edges: edges.map(([fromID, toID]) => ({ fromID, toID })),
  };
  const prodigySpan = ({ from, to, label }) => ({ start: from, end: to, label });

  return {
    argree: { files: { 'trams.json': argree } },
    brat: {
      files: {
        'trams.txt': text,
        'trams.ann': lines(
          units.map((u) => `T${u.id}\t${u.label} ${u.from} ${u.to}\t${u.quote}`),
          links((a, b, name, id) => `R${id}\t${name} Arg1:T${a.id} Arg2:T${b.id}`),
        ),
      },
    },
    'label-studio': {
      files: {
        'export.json': [
          {
            id: 1,
            data: { body: text, source: 'made up' },
            annotations: [{ completed_by: 1, result }],
          },
        ],
      },
    },
    doccano: {
      files: {
        'd.jsonl': {
          id: 1,
          text,
          entities: units.map(({ id, label, start, end }) => ({ id, label, start_offset: start, end_offset: end })),
          relations: links((a, b, type, id) => ({ id, from_id: a.id, to_id: b.id, type })),
        },
      },
    },
    prodigy: {
      files: {
        'y.jsonl': {
          text,
          _input_hash: -5,
          answer: 'accept',
          spans: units.map(prodigySpan),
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
        'w.txt': text,
        'w.json': [
          ...units.map(({ id, start, end, quote, label }) => ({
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
    'webanno-tsv': { files: { 'trams.tsv': webAnno } },
    'uima-xmi': { files: { 'trams.xmi': xmi } },
    'uima-json': {
      files: {
        'trams.json': {
          '%FEATURE_STRUCTURES': [
            { '%ID': 9, '%TYPE': 'uima.cas.Sofa', sofaString: text },
            ...units.map(({ id, start, end, label }) => ({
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
            'annotation/trams.txt/i.zip': zip(files({ 'i.xmi': xmi, 'TypeSystem.xml': '<x/>' })),
          }),
        ),
      },
    },
    nodes: {
      files: {
        'trams.txt': text,
        'nodes.csv': csv([
          ['Document', 'ID', 'Start', 'End', 'Label', 'Text'],
          ...units.map((u) => ['trams', u.id, u.from, u.to, u.label, u.quote]),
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
          ['h', 'W', JSON.stringify([{ work: JSON.stringify(argree), feedback: 'fine' }])],
        ]),
      },
    },
    aif: { lacks: ['labels'], files: { 'trams.json': aif, 'trams.txt': text } },
    xaif: { lacks: ['labels'], files: { 'trams.json': { AIF: aif, text: marked } } },
    ova2: {
      lacks: ['labels'],
      files: {
        'trams.json': {
          nodes: nodes.map(([id, type, text]) => ({ id, type, text, scheme: '0' })),
          edges: edges.map(([from, to]) => ({ from: { id: from }, to: { id: to } })),
          analysis: { txt: marked },
        },
      },
    },
    cdcp: {
      lacks: ['attacks'],
      files: {
        'trams.txt': text,
        'trams.ann.json': {
          prop_labels: units.map(({ label }) => label),
          prop_offsets: units.map(({ from, to }) => [from - 1, to]),
          reasons: parts.map((_, copy) => [[3 * copy + 1, 3 * copy + 1], 3 * copy]),
          evidences: null,
        },
      },
    },
    conll: {
      lacks: ['links'],
      files: {
        'trams.conll': lines(
          tokens.map(({ token, unit, opens }) => `${token} ${unit ? `${opens ? 'B' : 'I'}-${unit.label}` : 'O'}`),
        ),
      },
    },
  };
}

export const EXPORTS = exportsOf(1);
export const LABEL_STUDIO_RESULT = EXPORTS['label-studio'].files['export.json'][0].annotations[0].result;
export const WEBANNO = EXPORTS['webanno-tsv'].files['trams.tsv'];
export const XMI = EXPORTS['uima-xmi'].files['trams.xmi'];
