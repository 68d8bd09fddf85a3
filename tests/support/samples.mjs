// Good files for every reader, for fuzzing to begin from and for benchmarks to time.
import { csv, exportsOf } from './exports.mjs';
import { files, fixture } from './inputs.mjs';
import { BIBTEX, CSL, SCISUMM, prose, s2orc, tei } from './papers.mjs';
import { workbook } from './workbook.mjs';

const repeated = (count, make) => Array.from({ length: count }, (_, at) => make(at));

function arggraph(count) {
  const unit = (at) =>
    `<edu id="e${at}">Trams last.</edu><adu id="a${at}" type="pro"/><edge id="s${at}" src="e${at}" trg="a${at}" type="seg"/>`;
  const link = (at) => `<edge id="c${at}" src="a${at + 1}" trg="a${at >> 1}" type="${at % 2 ? 'sup' : 'reb'}"/>`;
  return `<arggraph id="m">${repeated(count, unit).join('')}${repeated(count - 1, link).join('')}</arggraph>`;
}

/** By format, the files of one document with about so many units, or of a table with so many ratings. */
export function annotationFiles(count) {
  const long = ['item,annotator,label', ...repeated(count, (at) => `i${at >> 1},w${at % 7},${at % 3}`)].join('\n');
  const sentence = (at) => ['d', at + 1, 'Trams last.', 'proposal', at ? 'support' : 'none', (at + 1) >> 1];
  const contents = {
    ...Object.fromEntries(Object.entries(exportsOf(Math.ceil(count / 3))).map(([name, own]) => [name, own.files])),
    arggraph: { 'm.xml': arggraph(count) },
    'sentence table': {
      's.csv': csv([['doc_id', 'adu_pos', 'text', 'aty', 'afu', 'parent_pos'], ...repeated(count, sentence)]),
    },
    'long table': { 't.csv': long },
    'wide table': {
      't.tsv': [
        'item\trater1\trater2\trater3',
        ...repeated(count / 3, (at) => `i${at}\tyes\tno\t${at % 2 ? 'no' : ''}`),
      ].join('\n'),
    },
    workbook: { 't.xlsx': workbook(long) },
  };
  return Object.fromEntries(Object.entries(contents).map(([name, own]) => [name, files(own)]));
}

const each = (contents) => files(contents).map((file) => [file]);
const page = prose()
  .replace(/^#+ /gm, '')
  .split('\n\n')
  .map((line, at) => [line, 72, 700 - 30 * at, 400, at ? 10 : 16]);

export const SAMPLES = {
  annotations: [
    ...Object.values(annotationFiles(6)),
    ...each({ 'c.json': fixture('tests/stored/corpus.json'), 'a.json': fixture('tests/stored/adjudication.json') }),
  ],
  profile: each({
    'p.json': fixture('tests/stored/profile.json'),
    'annotation.conf':
      '[entities]\nclaim\n\tpremise\n[relations]\n<U>=claim|premise\nbacks Arg1:premise, Arg2:<U>\n[attributes]\nStance Arg:claim',
    'view.xml':
      '<View><Labels><Label value="claim" alias="c"/></Labels><Relations><Relation value="backs"/></Relations></View>',
  }),
  papers: each({
    'p.md': prose(),
    'q.txt': prose((at) => `(Alder et al., 201${at}a; Birch и Cedar 2018)`).replace(/^#+ /gm, ''),
    's.json': s2orc(),
    't.xml': tei(),
    'c.xml': SCISUMM,
    'b.bib': `@string{ml = "Letters"}\n@misc{k, title = {Caf{\\'e} $x$}, journal = ml # "s"}\n${BIBTEX}`,
    'c.json': CSL,
    'p.pdf': { pdfPages: [page] },
  }),
};
